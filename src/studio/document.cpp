#include "studio/document.hpp"

#include <numeric>

#include <zlib.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace isoglyph {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostHistoryBytes = std::size_t{256} << 20U;
/// The first line of the file of unsaved text, which is otherwise the scene itself.
constexpr std::string_view kHeading = "// Unsaved work of isoglyph studio. It began from: ";

std::string checksum_of(const std::string& text) {
  return fmt::format("{} bytes, CRC {:08x}", text.size(),
                     crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

}  // namespace

fs::path Document::unsaved_path(const fs::path& path) {
  return path.parent_path() / fmt::format(".{}.unsaved", path.filename().string());
}

Document::Document(fs::path path, std::string blank)
    : path_(std::move(path)), text_(std::move(blank)) {
  const bool has_unsaved = fs::exists(unsaved_path(path_));
  try {
    if (fs::exists(path_)) base_ = checksum_of(text_ = read_source_text(path_).text);
  } catch (const Error&) {
    if (!has_unsaved) throw;
  }
  saved_ = text_;
  if (!has_unsaved) return;
  const std::string kept = read_source_text(unsaved_path(path_)).text;
  const std::size_t line_end = kept.find('\n');
  if (!kept.starts_with(kHeading) || line_end == std::string::npos)
    fail("{} is not the studio's; move it away", unsaved_path(path_).string());
  if (kept.substr(line_end + 1) == saved_) return;
  past_.push_back(std::exchange(text_, kept.substr(line_end + 1)));
  base_ = kept.substr(kHeading.size(), line_end - kHeading.size());
}

bool Document::is_changed_on_disk() const {
  try {
    return fs::exists(path_) && checksum_of(read_source_text(path_).text) != base_;
  } catch (const Error&) {
    return true;
  }
}

void Document::change(std::string text, const std::string& group) {
  if (text == text_) return;
  if (group.empty() || group != group_) past_.push_back(std::move(text_));
  text_ = std::move(text);
  group_ = group;
  future_.clear();
  std::size_t bytes = std::transform_reduce(past_.begin(), past_.end(), std::size_t{0}, std::plus(),
                                            [](const std::string& one) { return one.size(); });
  for (; bytes > kMostHistoryBytes && past_.size() > 1; past_.pop_front())
    bytes -= past_.front().size();
  keep();
}

void Document::travel(std::deque<std::string>& from, std::deque<std::string>& to) {
  to.push_back(std::exchange(text_, std::move(from.back())));
  from.pop_back();
  group_.clear();
  keep();
}

void Document::save() {
  write_file(path_, {&text_, 1});
  reload(text_);
}

void Document::reload(std::string text) {
  saved_ = text;
  base_ = checksum_of(text);
  group_.clear();
  change(std::move(text));
  keep();
}

void Document::keep() {
  keeping_error_.clear();
  std::error_code ignored;
  if (is_saved()) {
    fs::remove(unsaved_path(path_), ignored);
    return;
  }
  try {
    write_file(unsaved_path(path_), std::array{fmt::format("{}{}\n", kHeading, base_), text_});
  } catch (const Error& error) {
    keeping_error_ = error.what();
  }
}

}  // namespace isoglyph
