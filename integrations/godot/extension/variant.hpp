#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include <gdextension_interface.h>

// The few of Godot's types that the extension needs, over GDExtension's C interface.

namespace isoglyph::godot {

/// Call this before anything else in this header.
void load_interface(GDExtensionInterfaceGetProcAddress get_address);
GDExtensionInterfaceFunctionPtr address_of(const char* name);

template <class Function>
Function function_named(const char* name) {
  return reinterpret_cast<Function>(address_of(name));
}

/// Shows in the editor's log, and on the terminal.
void warn(const std::string& message);

/// A StringName.
class Name {
 public:
  explicit Name(const char* text);
  Name(const Name&) = delete;
  Name(Name&&) = delete;
  Name& operator=(const Name&) = delete;
  Name& operator=(Name&&) = delete;
  ~Name();

  [[nodiscard]] void* pointer() { return static_cast<void*>(&opaque_); }

 private:
  void* opaque_ = nullptr;
};

/// Thrown when a Variant is read as a type that it is not.
class WrongType : public std::invalid_argument {
 public:
  WrongType() : std::invalid_argument("an argument has the wrong type") {}
};

/// Has the memory layout of Godot's Variant, in a single-precision build.
class Variant {
 public:
  Variant() = default;
  explicit Variant(bool value);
  explicit Variant(std::int64_t value);
  explicit Variant(std::string_view text);
  /// These three make packed arrays.
  explicit Variant(std::span<const std::uint8_t> bytes);
  explicit Variant(std::span<const float> numbers);
  explicit Variant(std::span<const std::int64_t> numbers);
  Variant(const Variant& other);
  Variant(Variant&& other) noexcept : opaque_(std::exchange(other.opaque_, {})) {}
  Variant& operator=(const Variant&) = delete;
  Variant& operator=(Variant&& other) noexcept {
    std::swap(opaque_, other.opaque_);
    return *this;
  }
  ~Variant();

  static Variant of_object(GDExtensionObjectPtr object);
  /// A Callable.
  static Variant of_function(GDExtensionClassLibraryPtr library,
                             GDExtensionCallableCustomCall call);
  static Variant singleton(const char* name);
  /// A PackedByteArray of zeros, for `writable_bytes`.
  static Variant byte_array(std::size_t size);

  [[nodiscard]] GDExtensionVariantType type() const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::int64_t integer() const;
  [[nodiscard]] double number() const;
  /// As UTF-8.
  [[nodiscard]] std::string text() const;
  /// The components of a Vector2, a Color or a Projection.
  [[nodiscard]] std::span<const float> components() const;
  /// The items of a packed array. They are valid for as long as the array is not changed.
  [[nodiscard]] std::span<const std::uint8_t> bytes() const;
  /// The items of a packed array of floats, or the components of a packed array of vectors.
  [[nodiscard]] std::span<const float> floats() const;
  [[nodiscard]] std::span<const std::int32_t> integers() const;
  [[nodiscard]] std::uint8_t* writable_bytes();

  /// Returns null if the call fails.
  Variant call(const char* method, std::initializer_list<const Variant*> arguments = {}) const;

 private:
  Variant(GDExtensionVariantType type, void* value);
  [[nodiscard]] void* contents(GDExtensionVariantType wanted) const;
  [[nodiscard]] void* pointer() const { return opaque_.data(); }

  // Godot's functions take pointers to non-const, even for Variants that they only read.
  mutable std::array<std::uint64_t, 3> opaque_{};
};

}  // namespace isoglyph::godot
