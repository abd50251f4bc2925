#include "studio/hidden_files.hpp"

#include <set>

#include "base/error.hpp"
#include "host/files.hpp"

namespace isoglyph {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostKeptSteps = 100;
constexpr std::size_t kMostFileBytes = std::size_t{1} << 30U;

}  // namespace

fs::path hidden_beside(const fs::path& file, std::string_view ending) {
  return file.parent_path() / fmt::format(".{}.{}", file.filename().string(), ending);
}

fs::path unsaved_plain_map(const fs::path& scene) { return hidden_beside(scene, "unsaved-map"); }

void write_like(const fs::path& scene, const fs::path& file, const std::string& bytes) {
  std::error_code error;
  // In a folder that came from elsewhere, this name may be a link to any file. Do not follow it.
  if (fs::is_symlink(file, error)) fs::remove(file, error);
  write_file(file, {&bytes, 1});
  const fs::file_status status = fs::status(scene, error);
  if (!error) fs::permissions(file, status.permissions(), error);
}

SceneVersion::PlainMap read_plain_map(const fs::path& file) {
  if (!is_plain_file(file)) return nullptr;
  return std::make_shared<const std::string>(read_file(file, kMostFileBytes));
}

fs::path keep_copy(const fs::path& scene, const std::string& text) {
  for (int number = 1;; ++number) {
    fs::path file =
        hidden_beside(scene, number == 1 ? "replaced" : fmt::format("replaced-{}", number));
    if (!fs::exists(fs::symlink_status(file))) write_like(scene, file, text);
    if (is_plain_file(file) && read_file(file, kMostFileBytes) == text) return file;
  }
}

StepFiles::StepFiles(fs::path scene)
    : scene_(std::move(scene)), folder_(hidden_beside(scene_, "unsaved-steps")) {}

fs::path StepFiles::file_of(std::size_t number, const char* extension) const {
  return folder_ / fmt::format("{:09}{}", number, extension);
}

std::deque<SceneVersion> StepFiles::load() const {
  std::deque<SceneVersion> steps;
  if (!fs::is_directory(fs::symlink_status(folder_))) return steps;
  fs::path last_map;
  for (fs::path file : std::set<fs::path>(fs::directory_iterator(folder_), {})) {
    if (file.extension() != ".step") continue;
    SceneVersion step{read_file(file, kMostFileBytes)};
    std::error_code missing;
    file.replace_extension(".png");
    step.plain_map =
        fs::equivalent(file, last_map, missing) ? steps.back().plain_map : read_plain_map(file);
    last_map = file;
    steps.push_back(std::move(step));
  }
  return steps;
}

void StepFiles::write(std::size_t number, const SceneVersion& step) {
  if (step.plain_map) {
    // Most steps have the same plain map as the step before, so a hard link is enough.
    std::error_code error = std::make_error_code(std::errc::no_link);
    if (step.plain_map == last_map_)
      fs::create_hard_link(file_of(number - 1, ".png"), file_of(number, ".png"), error);
    if (error) write_like(scene_, file_of(number, ".png"), *step.plain_map);
  }
  write_like(scene_, file_of(number, ".step"), step.text);
  last_map_ = step.plain_map;
}

void StepFiles::remove(std::size_t number) const {
  std::error_code ignored;
  for (const char* extension : {".step", ".png"}) fs::remove(file_of(number, extension), ignored);
}

void StepFiles::keep(const std::deque<SceneVersion>& past, std::size_t first_number) {
  const std::size_t top = first_number + past.size();
  if (!is_own_folder_) {
    clear(end_);
    make_folder(folder_);
    is_own_folder_ = true;
  }
  for (; end_ > top; last_map_ = nullptr) remove(--end_);
  begin_ = std::min(begin_, end_);
  for (; begin_ < first_number || begin_ + kMostKeptSteps < top; ++begin_) remove(begin_);
  for (end_ = std::max(end_, begin_); end_ < top; ++end_) write(end_, past[end_ - first_number]);
}

void StepFiles::clear(std::size_t next_number) {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
  begin_ = end_ = next_number;
  is_own_folder_ = false;
  last_map_ = nullptr;
}

}  // namespace isoglyph
