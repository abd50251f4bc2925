#include "variant.hpp"

#include <algorithm>
#include <vector>

namespace isoglyph::godot {
namespace {

/// The functions that a frame calls often, which are looked up once.
struct Interface {
  GDExtensionInterfaceGetProcAddress get_address = nullptr;
  GDExtensionInterfaceVariantGetType type_of = nullptr;
  GDExtensionInterfaceVariantDestroy destroy = nullptr;
  GDExtensionInterfaceVariantCall call = nullptr;
  GDExtensionInterfaceStringToUtf8Chars to_utf8 = nullptr;
  GDExtensionInterfaceStringNameNewWithUtf8Chars make_name = nullptr;
  GDExtensionPtrDestructor destroy_name = nullptr;
  std::array<GDExtensionVariantGetInternalPtrFunc, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX> contents{};
  std::array<GDExtensionVariantFromTypeConstructorFunc, GDEXTENSION_VARIANT_TYPE_VARIANT_MAX>
      wrap{};
};

// NOLINTNEXTLINE(*-avoid-non-const-global-variables): it is filled in when Godot loads the library.
constinit Interface loaded_functions;

Interface& interface() { return loaded_functions; }

GDExtensionPtrDestructor destructor_of(GDExtensionVariantType type) {
  return function_named<GDExtensionInterfaceVariantGetPtrDestructor>("variant_get_ptr_destructor")(
      type);
}

Variant packed_array(GDExtensionVariantType type, std::size_t size) {
  static const auto construct =
      function_named<GDExtensionInterfaceVariantConstruct>("variant_construct");
  Variant array;
  GDExtensionCallError error{};
  construct(type, &array, nullptr, 0, &error);
  const Variant count(static_cast<std::int64_t>(size));
  array.call("resize", {&count});
  if (array.call("size").integer() != count.integer()) throw std::bad_alloc();
  return array;
}

/// `accessor` names the function that gives the address of an item.
template <class Item>
Item* first_item(void* array, const char* accessor) {
  return function_named<Item* (*)(void*, GDExtensionInt)>(accessor)(array, 0);
}

template <class Item>
std::span<const Item> items_of(const Variant& array, void* contents, const char* accessor) {
  const auto size = static_cast<std::size_t>(array.call("size").integer());
  return {size > 0 ? first_item<const Item>(contents, accessor) : nullptr, size};
}

}  // namespace

GDExtensionInterfaceFunctionPtr address_of(const char* name) {
  return interface().get_address(name);
}

void load_interface(GDExtensionInterfaceGetProcAddress get_address) {
  Interface& own = interface();
  own.get_address = get_address;
  own.type_of = function_named<decltype(own.type_of)>("variant_get_type");
  own.destroy = function_named<decltype(own.destroy)>("variant_destroy");
  own.call = function_named<decltype(own.call)>("variant_call");
  own.to_utf8 = function_named<decltype(own.to_utf8)>("string_to_utf8_chars");
  own.make_name = function_named<decltype(own.make_name)>("string_name_new_with_utf8_chars");
  own.destroy_name = destructor_of(GDEXTENSION_VARIANT_TYPE_STRING_NAME);
  for (std::size_t i = 1; i < own.wrap.size(); ++i) {
    const auto type = static_cast<GDExtensionVariantType>(i);
    own.contents.at(i) = function_named<GDExtensionInterfaceGetVariantGetInternalPtrFunc>(
        "variant_get_ptr_internal_getter")(type);
    own.wrap.at(i) = function_named<GDExtensionInterfaceGetVariantFromTypeConstructor>(
        "get_variant_from_type_constructor")(type);
  }
}

void warn(const std::string& message) {
  function_named<GDExtensionInterfacePrintWarning>("print_warning")(
      ("isoglyph: " + message).c_str(), "isoglyph", "", 0, 0);
}

Name::Name(const char* text) { interface().make_name(pointer(), text); }
Name::~Name() { interface().destroy_name(pointer()); }

Variant::Variant(GDExtensionVariantType type, void* value) {
  interface().wrap.at(type)(pointer(), value);
}

Variant::Variant(bool value) : Variant(GDEXTENSION_VARIANT_TYPE_BOOL, &value) {}
Variant::Variant(std::int64_t value) : Variant(GDEXTENSION_VARIANT_TYPE_INT, &value) {}

Variant::Variant(std::string_view text) {
  void* string = nullptr;
  void* const address = static_cast<void*>(&string);
  function_named<GDExtensionInterfaceStringNewWithUtf8CharsAndLen2>(
      "string_new_with_utf8_chars_and_len2")(address, std::string(text).c_str(),
                                             static_cast<GDExtensionInt>(text.size()));
  *this = Variant(GDEXTENSION_VARIANT_TYPE_STRING, address);
  destructor_of(GDEXTENSION_VARIANT_TYPE_STRING)(address);
}

Variant::Variant(std::span<const std::uint8_t> bytes) : Variant(byte_array(bytes.size())) {
  if (!bytes.empty()) std::ranges::copy(bytes, writable_bytes());
}

Variant::Variant(std::span<const float> numbers)
    : Variant(packed_array(GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY, numbers.size())) {
  if (numbers.empty()) return;
  std::ranges::copy(numbers,
                    first_item<float>(contents(type()), "packed_float32_array_operator_index"));
}

Variant::Variant(std::span<const std::int64_t> numbers)
    : Variant(packed_array(GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY, numbers.size())) {
  if (numbers.empty()) return;
  std::ranges::copy(
      numbers, first_item<std::int64_t>(contents(type()), "packed_int64_array_operator_index"));
}

Variant::Variant(const Variant& other) {
  function_named<GDExtensionInterfaceVariantNewCopy>("variant_new_copy")(pointer(),
                                                                         other.pointer());
}

Variant::~Variant() {
  if (opaque_[0] != 0) interface().destroy(pointer());
}

Variant Variant::of_object(GDExtensionObjectPtr object) {
  return {GDEXTENSION_VARIANT_TYPE_OBJECT, static_cast<void*>(&object)};
}

Variant Variant::of_function(GDExtensionClassLibraryPtr library,
                             GDExtensionCallableCustomCall call) {
  GDExtensionCallableCustomInfo2 info{.token = library, .call_func = call};
  std::array<std::uint64_t, 2> callable{};
  function_named<GDExtensionInterfaceCallableCustomCreate2>("callable_custom_create2")(
      callable.data(), &info);
  Variant result(GDEXTENSION_VARIANT_TYPE_CALLABLE, callable.data());
  destructor_of(GDEXTENSION_VARIANT_TYPE_CALLABLE)(callable.data());
  return result;
}

Variant Variant::singleton(const char* name) {
  return of_object(function_named<GDExtensionInterfaceGlobalGetSingleton>("global_get_singleton")(
      Name(name).pointer()));
}

Variant Variant::byte_array(std::size_t size) {
  return packed_array(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY, size);
}

GDExtensionVariantType Variant::type() const { return interface().type_of(pointer()); }

void* Variant::contents(GDExtensionVariantType wanted) const {
  if (type() != wanted) throw WrongType();
  return interface().contents.at(wanted)(pointer());
}

bool Variant::boolean() const {
  return *static_cast<const bool*>(contents(GDEXTENSION_VARIANT_TYPE_BOOL));
}

std::int64_t Variant::integer() const {
  return *static_cast<const std::int64_t*>(contents(GDEXTENSION_VARIANT_TYPE_INT));
}

double Variant::number() const {
  if (type() == GDEXTENSION_VARIANT_TYPE_INT) return static_cast<double>(integer());
  return *static_cast<const double*>(contents(GDEXTENSION_VARIANT_TYPE_FLOAT));
}

std::string Variant::text() const {
  const void* string = contents(GDEXTENSION_VARIANT_TYPE_STRING);
  const GDExtensionInt size = interface().to_utf8(string, nullptr, 0);
  std::string utf8(static_cast<std::size_t>(size), '\0');
  interface().to_utf8(string, utf8.data(), size);
  return utf8;
}

std::span<const float> Variant::components() const {
  const GDExtensionVariantType own = type();
  std::size_t count = 0;
  if (own == GDEXTENSION_VARIANT_TYPE_VECTOR2) count = 2;
  if (own == GDEXTENSION_VARIANT_TYPE_COLOR) count = 4;
  if (own == GDEXTENSION_VARIANT_TYPE_PROJECTION) count = 16;
  if (count == 0) throw WrongType();
  return {static_cast<const float*>(contents(own)), count};
}

std::span<const std::uint8_t> Variant::bytes() const {
  return items_of<std::uint8_t>(*this, contents(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY),
                                "packed_byte_array_operator_index_const");
}

std::span<const float> Variant::floats() const {
  const auto of_items = [&](const char* accessor, std::size_t floats_in_item) {
    const std::span<const float> items = items_of<float>(*this, contents(type()), accessor);
    return std::span(items.data(), floats_in_item * items.size());
  };
  if (type() == GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY)
    return of_items("packed_float32_array_operator_index_const", 1);
  if (type() == GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR2_ARRAY)
    return of_items("packed_vector2_array_operator_index_const", 2);
  if (type() == GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY)
    return of_items("packed_vector3_array_operator_index_const", 3);
  throw WrongType();
}

std::span<const std::int32_t> Variant::integers() const {
  return items_of<std::int32_t>(*this, contents(GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY),
                                "packed_int32_array_operator_index_const");
}

std::uint8_t* Variant::writable_bytes() {
  return first_item<std::uint8_t>(contents(GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY),
                                  "packed_byte_array_operator_index");
}

Variant Variant::call(const char* method, std::initializer_list<const Variant*> arguments) const {
  const std::vector<GDExtensionConstVariantPtr> pointers(arguments.begin(), arguments.end());
  Variant result;
  GDExtensionCallError error{};
  interface().call(pointer(), Name(method).pointer(), pointers.data(),
                   static_cast<GDExtensionInt>(pointers.size()), result.pointer(), &error);
  return result;
}

}  // namespace isoglyph::godot
