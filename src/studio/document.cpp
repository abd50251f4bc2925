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

fs::path Document::unsaved_path(const fs::path& path) { return hidden_beside(path, "unsaved"); }

Document::Document(fs::path path, std::string blank)
    : path_(std::move(path)), lock_(path_), text_(std::move(blank)) {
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
  rebase(text_);
}

void Document::reload(std::string text) {
  if (!is_saved()) write_beside(hidden_beside(path_, "replaced"), "");
  rebase(std::move(text));
}

void Document::rebase(std::string text) {
  saved_ = text;
  base_ = checksum_of(text);
  group_.clear();
  change(std::move(text));
  keep();
}

void Document::write_beside(const fs::path& file, const std::string& heading) const {
  write_file(file, std::array{heading, text_});
  // It is as private as the scene.
  std::error_code error;
  const fs::file_status scene = fs::status(path_, error);
  if (!error) fs::permissions(file, scene.permissions(), error);
}

void Document::keep() {
  keeping_error_.clear();
  std::error_code ignored;
  if (is_saved()) {
    fs::remove(unsaved_path(path_), ignored);
    return;
  }
  try {
    write_beside(unsaved_path(path_), fmt::format("{}{}\n", kHeading, base_));
  } catch (const Error& error) {
    keeping_error_ = error.what();
  }
}

}  // namespace isoglyph
