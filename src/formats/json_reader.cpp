#include "formats/json_reader.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/paths.hpp"
#include "base/services.hpp"

namespace isoglyph {
namespace {

/// The last byte of the string or comment that starts at `at`, or else `at`.
std::size_t end_of_token(std::string_view text, std::size_t at) {
  if (text[at] == '"') {
    for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1U : 0U;
    return at;
  }
  if (text.substr(at).starts_with("//"))
    return std::min(text.find_first_of("\r\n", at), text.size());
  if (text.substr(at).starts_with("/*")) return std::min(text.find("*/", at + 2), text.size()) + 1;
  return at;
}

/// From the text, since the parsed values take up to 80 times its memory. The library also copies
/// and compares them by recursion.
void require_within_limits(const SourceText& source) {
  std::vector<std::size_t> objects_within{0};
  for (std::size_t at = 0; at < source.text.size(); ++at) {
    const char c = source.text[at];
    if (c == '"' || c == '/') at = end_of_token(source.text, at);
    if (c == '{' && ++objects_within.back() > kMaxJsonObjects) {
      fail_at(source, at,
              fmt::format("this list is over the limit of {} features, labels or other objects",
                          kMaxJsonObjects),
              ErrorCode::over_limit);
    }
    if (c == '{' || c == '[') objects_within.push_back(0);
    if ((c == '}' || c == ']') && objects_within.size() > 1) objects_within.pop_back();
    if (objects_within.size() > kMaxJsonDepth + 1)
      fail_at(source, at, fmt::format("this is nested over the limit of {} deep", kMaxJsonDepth),
              ErrorCode::over_limit);
  }
}

std::string cause_of(const nlohmann::json::parse_error& error, std::string_view text,
                     std::size_t at) {
  // The library's own preamble counts bytes, and what it last read may be half a character.
  std::string_view cause = error.what();
  cause.remove_prefix(std::min(cause.find(" - "), cause.size() - 3) + 3);
  cause = cause.substr(0, cause.find("; last read"));
  const std::size_t before = text.substr(0, at).find_last_not_of(" \t\r\n");
  if (before == std::string_view::npos && at >= text.size()) return "it is empty";
  if (before != std::string_view::npos && text[before] == ',' &&
      (cause.starts_with("unexpected '}'") || cause.starts_with("unexpected ']'")))
    return "no comma goes after the last item; remove it";
  const std::string_view start = trimmed(text);
  if (start.starts_with('<')) return "it is XML, such as KML, SVG or a web page";
  if (start.starts_with("var ") || start.starts_with("const ") || start.starts_with("let "))
    return "it is JavaScript; remove all that is before its first brace and after its last";
  if (cause == "unexpected '{'; expected end of input")
    return "a second object starts here, as in JSON by lines";
  if (const std::string_view rest = text.substr(std::min(at, text.size()));
      rest.starts_with("NaN") || rest.starts_with("Infinity"))
    return "this is no number, since JSON has no NaN or Infinity; write a number, or null";
  if (cause == "invalid literal")
    return "this is no number, true, false or null, and text needs straight double quotes";
  return std::string(cause);
}

}  // namespace

nlohmann::json parse_json(const SourceText& source) {
  require_within_limits(source);
  try {
    return nlohmann::json::parse(source.text, nullptr, true, true);
  } catch (const nlohmann::json::parse_error& error) {
    const std::size_t at = std::max<std::size_t>(error.byte, 1) - 1;
    fail_at(source, at, "this is not JSON: " + cause_of(error, source.text, at));
  } catch (const nlohmann::json::out_of_range&) {
    fail(ErrorCode::bad_document, "{}: a number is too large to read", source.name);
  }
}

JsonDocument::JsonDocument(const SourceText& source)
    : json_(std::make_shared<const nlohmann::json>(parse_json(source))) {}

std::vector<std::string> keys_in_order(std::string_view text) {
  using Event = nlohmann::json::parse_event_t;
  std::vector<std::string> keys;
  const auto note_key = [&](int depth, Event event, const nlohmann::json& value) {
    if (depth == 1 && event == Event::key) keys.push_back(value);
    return true;
  };
  const nlohmann::json parsed = nlohmann::json::parse(std::string(text), note_key);
  return keys;
}

std::string json_string(std::string_view text) { return nlohmann::json(text).dump(); }
std::string json_number(double value) { return nlohmann::json(value).dump(); }

nlohmann::json tidy_number(double value) {
  if (value == std::floor(value) && std::abs(value) < 1e15) return static_cast<std::int64_t>(value);
  return value;
}

bool JsonValue::is_null() const { return value_->is_null(); }
bool JsonValue::is_text() const { return value_->is_string(); }
bool JsonValue::is_list() const { return value_->is_array(); }
bool JsonValue::is_object() const { return value_->is_object(); }
bool JsonValue::has(std::string_view key) const { return value_->contains(std::string(key)); }

double JsonValue::number() const {
  if (!value_->is_number()) reject(is_text() ? "a number with no quotes or unit" : "a number");
  return value_->get<double>();
}

double JsonValue::length_pixels() const {
  if (is_text() && text().ends_with("px"))
    reject("a number with no quotes or unit if it is in pixels");
  const bool has_unit = is_text() && !parse_real(text());
  const std::optional<double> pixels = has_unit ? parse_length_pixels(text()) : std::nullopt;
  if (has_unit && !pixels) reject(R"(a number with no quotes, or a length such as "9pt" or "3mm")");
  return pixels ? *pixels : number();
}

int JsonValue::integer(int least, int most) const {
  const double value = number();
  if (value != std::floor(value) || value < least || value > most) {
    reject(fmt::format("a whole number from {} to {}", least, most));
  }
  return static_cast<int>(value);
}

bool JsonValue::boolean() const {
  if (!value_->is_boolean()) reject("true or false");
  return value_->get<bool>();
}

const std::string& JsonValue::text() const {
  if (!is_text()) reject("text in quotes");
  return value_->get_ref<const std::string&>();
}

void JsonValue::announce(const std::filesystem::path& path) const {
  if (file_->on_file) blaming([&] { file_->on_file(path); });
}

std::filesystem::path JsonValue::existing_file() const {
  std::filesystem::path path = file_->folder / to_path(text());
  announce(path);
  if (!Services::of(file_->host).has(path)) {
    fail_here(fmt::format("there is no file {}; its path starts from this file's folder",
                          path_text(path)),
              ErrorCode::not_found);
  }
  return path;
}

std::size_t JsonValue::choice(std::span<const std::string_view> names) const {
  const auto found = std::ranges::find(names, is_text() ? text() : "");
  if (found == names.end()) reject(fmt::format("\"{}\"", fmt::join(names, "\" or \"")));
  return static_cast<std::size_t>(found - names.begin());
}

std::vector<JsonValue> JsonValue::items() const {
  if (!is_list()) reject("a list in [ ]");
  std::vector<JsonValue> all;
  all.reserve(value_->size());
  for (const nlohmann::json& item : *value_) {
    all.emplace_back(item, *file_, fmt::format("{}[{}]", path_, all.size()));
  }
  return all;
}

std::vector<JsonValue> JsonValue::one_or_many() const {
  if (is_null()) return {};
  return is_list() ? items() : std::vector{*this};
}

std::pair<double, double> JsonValue::point() const {
  if (!is_list() || value_->size() != 2) reject("two numbers, as in [10, 20]");
  const std::vector<JsonValue> both = items();
  return {both[0].number(), both[1].number()};
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
  if (!is_object()) reject("an object in { }");
  std::vector<std::pair<std::string, JsonValue>> all;
  for (const auto& member : value_->items()) all.emplace_back(member.key(), (*this)[member.key()]);
  return all;
}

JsonValue JsonValue::operator[](std::string_view key) const {
  if (!is_object()) reject("an object in { }");
  const auto found = value_->find(std::string(key));
  if (found == value_->end()) fail_here(fmt::format("the key \"{}\" is missing; add it", key));
  return {*found, *file_, fmt::format("{}{}{}", path_, path_.empty() ? "" : ".", key)};
}

void JsonValue::read(const std::vector<Key>& keys) const {
  const auto all = members();
  for (const auto& [name, value] : all) {
    if (std::ranges::count(keys, name, &Key::name) > 0 || !file_->on_warning) continue;
    std::vector<std::string_view> names(keys.size());
    std::ranges::transform(keys, names.begin(), &Key::name);
    const auto meant = std::ranges::find_if(keys, [word = to_lower(name)](const Key& key) {
      return std::ranges::count(split(key.mistaken_as, ' '), word) > 0;
    });
    warn_here(fmt::format("the unknown key {} is passed over{}", nlohmann::json(name).dump(),
                          suggest(meant != keys.end() ? meant->name : name, names)));
  }
  for (const Key& key : keys) {
    const auto found = std::ranges::find(all, key.name, &decltype(all)::value_type::first);
    if (found != all.end() && key.read) key.read(found->second);
  }
}

void JsonValue::reject(std::string_view wanted) const {
  std::string given = is_list() ? fmt::format("a list of {}", value_->size()) : "an object";
  if (value_->is_primitive()) given = value_->dump();
  fail_here(fmt::format("this needs {}, not {}", wanted, given));
}

void JsonValue::fail_here(std::string_view message, ErrorCode code) const {
  fail(code == ErrorCode::invalid_argument ? ErrorCode::bad_document : code, "{}: {}", place(),
       message);
}

void JsonValue::warn_here(std::string_view message) const {
  if (file_->on_warning) file_->on_warning(fmt::format("{}: {}", place(), message));
}

std::string JsonValue::place() const {
  return path_.empty() ? file_->name : fmt::format("{}: {}", file_->name, path_);
}

void require_known_version(const JsonValue& version, int newest) {
  const int given = version.integer(1, std::numeric_limits<int>::max());
  if (given > newest) {
    version.fail_here(fmt::format(
        "version {} is newer than this isoglyph reads ({}); update isoglyph", given, newest));
  }
}

}  // namespace isoglyph
