#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "isoglyph/host.hpp"

namespace isoglyph {

inline constexpr std::size_t kMaxJsonDepth = 500;
/// Side by side in one list.
inline constexpr std::size_t kMaxJsonObjects = 2'000'000;

/// A syntax error gives its line and column. Comments are allowed.
nlohmann::json parse_json(const SourceText& source);

/// With no ".0" on a whole one.
nlohmann::json tidy_number(double value);

/// As JSON text: a string with its quotes, and a number with a decimal point or an exponent.
std::string json_string(std::string_view text);
std::string json_number(double value);

struct JsonFile {
  using OnFile = std::function<void(const std::filesystem::path&)>;

  std::string name;
  std::filesystem::path folder;  ///< Which its paths are relative to.
  OnWarning on_warning;
  /// Told of each file that it names, before that is looked for. It may fail.
  OnFile on_file{};
  Host host{};                    ///< Where the fonts and images that it names are looked for.
  bool clamps_overshoot = false;  ///< A running program wrote the JSON, perhaps from a tween.
};

/// A value in a user's file. It knows its place, so a mistake names the file and the key.
class JsonValue {
 public:
  struct Key {
    std::string_view name;
    std::function<void(const JsonValue&)> read;
    std::string_view mistaken_as{};  ///< What other tools call it, with spaces between.
  };

  JsonValue(const nlohmann::json& value, const JsonFile& file, std::string path = "")
      : value_(&value), file_(&file), path_(std::move(path)) {}

  [[nodiscard]] const JsonFile& file() const { return *file_; }
  [[nodiscard]] const nlohmann::json& raw() const { return *value_; }
  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_object() const;
  [[nodiscard]] bool has(std::string_view key) const;

  [[nodiscard]] double number() const;
  /// A number of pixels, or a text with a unit of print, such as "9pt" or "3mm".
  [[nodiscard]] double length_pixels() const;
  [[nodiscard]] int integer(int least, int most) const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] const std::string& text() const;
  /// Tells the file's `on_file`, if it has one.
  void announce(const std::filesystem::path& path) const;
  /// A path from the file's own folder.
  [[nodiscard]] std::filesystem::path existing_file() const;
  /// Which of these texts it is.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;
  [[nodiscard]] std::size_t choice(std::initializer_list<std::string_view> names) const {
    return choice(std::span(names.begin(), names.size()));
  }
  [[nodiscard]] std::vector<JsonValue> items() const;
  /// The items of a list, or else the value itself. null has none.
  [[nodiscard]] std::vector<JsonValue> one_or_many() const;
  /// [x, y]
  [[nodiscard]] std::pair<double, double> point() const;
  [[nodiscard]] std::vector<std::pair<std::string, JsonValue>> members() const;
  /// A member that must be there.
  [[nodiscard]] JsonValue operator[](std::string_view key) const;

  /// Reads those members that are there, in the order of `keys`, and warns of any others.
  void read(const std::vector<Key>& keys) const;

  void warn_here(std::string_view message) const;
  [[noreturn]] void reject(std::string_view wanted) const;
  /// A bad value in a document is the document's mistake, so `invalid_argument` becomes
  /// `bad_document`.
  [[noreturn]] void fail_here(std::string_view message,
                              ErrorCode code = ErrorCode::bad_document) const;

  /// Puts this place before the message of an Error from `work`.
  template <class Work>
  auto blaming(const Work& work) const {  // NOLINT(*-nodiscard): some work is only a check.
    try {
      return work();
    } catch (const Error& error) {
      fail_here(error.what(), error.code());
    }
  }

 private:
  [[nodiscard]] std::string place() const;

  const nlohmann::json* value_;
  const JsonFile* file_;
  std::string path_;
};

/// Parsed JSON, for code that only reads it and so need not compile the JSON library.
class JsonDocument {
 public:
  explicit JsonDocument(const SourceText& source);

  /// This document and `file` must outlive the value.
  [[nodiscard]] JsonValue root(const JsonFile& file) const { return {*json_, file}; }

 private:
  std::shared_ptr<const nlohmann::json> json_;
};

/// The keys of the object that `text` holds, in the order in which they are written.
std::vector<std::string> keys_in_order(std::string_view text);

/// Refuses a "version" that is newer than this program's.
void require_known_version(const JsonValue& version, int newest);

}  // namespace isoglyph
