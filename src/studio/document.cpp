#include "studio/document.hpp"

#include <algorithm>

#include <zlib.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "host/files.hpp"
#include "place_file/scene_file.hpp"

namespace isoglyph {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostHistoryBytes = std::size_t{256} << 20U;
/// Starts the first line of the file of unsaved work. The rest of that file is the scene's text.
constexpr std::string_view kHeading = "// Unsaved work of isoglyph studio. It began from: ";

std::string checksum_of(const std::string& text) {
  return fmt::format("{} bytes, CRC {:08x}", text.size(),
                     crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

bool is_same(const Document::PlainMap& a, const Document::PlainMap& b) {
  return a == b || (a && b && *a == *b);
}

bool is_same(const Document::Version& a, const Document::Version& b) {
  return a.text == b.text && is_same(a.plain_map, b.plain_map);
}

std::size_t bytes_of(const std::deque<Document::Version>& history) {
  std::size_t bytes = 0;
  const std::string* last_map = nullptr;
  for (const Document::Version& version : history) {
    const std::string* map = version.plain_map.get();
    bytes += version.text.size() + (map != nullptr && map != last_map ? map->size() : 0);
    last_map = map;
  }
  return bytes;
}

}  // namespace

fs::path Document::unsaved_path(const fs::path& path) { return hidden_beside(path, "unsaved"); }

Document::Document(fs::path path, std::string blank)
    : path_(std::move(path)), lock_(path_), current_{std::move(blank)} {
  const bool has_unsaved = fs::exists(unsaved_path(path_));
  try {
    if (fs::exists(path_)) base_ = checksum_of(current_.text = read_source_text(path_).text);
  } catch (const Error&) {
    if (!has_unsaved) throw;
  }
  saved_ = current_;
  if (!has_unsaved) return;
  const std::string kept = read_source_text(unsaved_path(path_)).text;
  const std::size_t line_end = kept.find('\n');
  if (!kept.starts_with(kHeading) || line_end == std::string::npos)
    fail("{} is not the studio's; move it away", unsaved_path(path_).string());
  kept_plain_map_ = read_plain_map(unsaved_plain_map(path_));
  if (kept_plain_map_) remember_plain_map_on_disk();
  Version unsaved{kept.substr(line_end + 1), kept_plain_map_};
  if (is_same(unsaved, saved_)) return;
  past_ = step_files_.load();
  for (Version& step : past_) {
    if (!step.plain_map) step.plain_map = saved_.plain_map;
  }
  if (past_.empty() || past_.front().text != saved_.text) past_.push_front(saved_);
  current_ = std::move(unsaved);
  base_ = kept.substr(kHeading.size(), line_end - kHeading.size());
}

bool Document::is_saved() const {
  return current_.text == saved_.text &&
         (!current_.plain_map || is_same(current_.plain_map, saved_.plain_map));
}

bool Document::is_changed_on_disk() const {
  try {
    return fs::exists(path_) && checksum_of(read_source_text(path_).text) != base_;
  } catch (const Error&) {
    return true;
  }
}

bool Document::is_missing() const { return !base_.empty() && !is_there(path_); }

/// A later save may replace the file, and Undo must then still bring back what the file held.
void Document::remember_plain_map_on_disk() {
  if (saved_.plain_map) return;
  const PlainMap on_disk = read_plain_map(placing::plain_map_file_of(path_));
  const auto fill_in = [&](Version& version) {
    if (!version.plain_map) version.plain_map = on_disk;
  };
  fill_in(saved_);
  fill_in(current_);
  std::ranges::for_each(past_, fill_in);
  std::ranges::for_each(future_, fill_in);
}

void Document::change(Version version, const std::string& group) {
  if (version.plain_map != current_.plain_map && version.plain_map) remember_plain_map_on_disk();
  if (is_same(version, current_)) return;
  if (group.empty() || group != group_) past_.push_back(std::move(current_));
  current_ = std::move(version);
  group_ = group;
  future_.clear();
  while (past_.size() > 1 && bytes_of(past_) > kMostHistoryBytes) {
    past_.pop_front();
    ++dropped_steps_;
  }
  keep();
}

void Document::travel(std::deque<Version>& from, std::deque<Version>& to) {
  to.push_back(std::exchange(current_, std::move(from.back())));
  from.pop_back();
  group_.clear();
  keep();
}

void Document::undo() {
  // Back up the other program's version: after this undo, a save would overwrite it, and a new edit
  // would drop it from the history.
  if (current_.is_loaded) last_copy_ = keep_copy(path_, current_.text);
  travel(past_, future_);
}

void Document::save() {
  if (is_changed_on_disk()) last_copy_ = keep_copy(path_, read_file(path_, kMostHistoryBytes));
  if (current_.plain_map) remember_plain_map_on_disk();
  OutputFiles files;
  if (current_.plain_map) files.add(placing::plain_map_file_of(path_), *current_.plain_map);
  files.add(path_, current_.text);
  files.commit();
  rebase(current_);
}

void Document::reload(std::string text) {
  if (!is_saved()) last_copy_ = keep_copy(path_, current_.text);
  rebase({.text = std::move(text), .is_loaded = true});
}

void Document::forget_unsaved_work() {
  current_ = saved_;
  keep();
}

void Document::rebase(Version version) {
  saved_ = version;
  base_ = checksum_of(version.text);
  group_.clear();
  change(std::move(version));
  keep();
}

void Document::keep() {
  keeping_error_.clear();
  std::error_code ignored;
  if (is_saved()) {
    fs::remove(unsaved_path(path_), ignored);
    step_files_.clear(dropped_steps_ + past_.size());
  }
  if (is_saved() || !current_.plain_map) {
    fs::remove(unsaved_plain_map(path_), ignored);
    kept_plain_map_ = nullptr;
  }
  if (is_saved()) return;
  try {
    if (current_.plain_map != kept_plain_map_) {
      write_like(path_, unsaved_plain_map(path_), *current_.plain_map);
      kept_plain_map_ = current_.plain_map;
    }
    write_like(path_, unsaved_path(path_), fmt::format("{}{}\n{}", kHeading, base_, current_.text));
    step_files_.keep(past_, dropped_steps_);
  } catch (const Error& error) {
    keeping_error_ = error.what();
  }
}

}  // namespace isoglyph
