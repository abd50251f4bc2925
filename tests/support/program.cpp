#include "support/program.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <random>

#include <gtest/gtest.h>
#include <png.h>
#include <sys/wait.h>

#include "base/error.hpp"
#include "host/files.hpp"

namespace isoglyph::test {

namespace fs = std::filesystem;

Workspace::Workspace()
    : folder_(fs::temp_directory_path() / fmt::format("isoglyph-test-{}", std::random_device()()) /
              "work") {
  fs::create_directories(folder_);
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::remove_all(folder_.parent_path(), ignored);
}

void Workspace::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << bytes;
}

std::string Workspace::read(const std::string& name) const {
  return read_file(folder_ / name, std::size_t{1} << 30U);
}

Image<std::uint8_t> Workspace::read_png(const std::string& name) const {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_file(&png, path(name).c_str()) == 0)
    fail("{}: {}", name, png.message);
  Image<std::uint8_t> image(static_cast<int>(png.width), static_cast<int>(png.height),
                            static_cast<int>(PNG_IMAGE_SAMPLE_CHANNELS(png.format)));
  const auto bottom_up = -static_cast<png_int_32>(image.view().stride);
  png_image_finish_read(&png, nullptr, image.view().first_row, bottom_up, nullptr);
  if (png.warning_or_error != 0) fail("{}: {}", name, png.message);
  return image;
}

std::vector<std::string> Workspace::files(const std::string& subfolder) const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder_ / subfolder)) {
    names.push_back(entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

Outcome Workspace::shell(const std::string& command) const {
  const std::string line =
      fmt::format("set -f; cd '{}' && PATH='{}':$PATH && ({}) >../out 2>../err", folder_.string(),
                  fs::path(ISOGLYPH_PROGRAM).parent_path().string(), command);
  const int status = std::system(line.c_str());  // NOLINT(concurrency-mt-unsafe)
  Outcome outcome{WEXITSTATUS(status), read("../out"), read("../err")};
  EXPECT_EQ(outcome.err.find("Sanitizer"), std::string::npos) << outcome.err;
  EXPECT_EQ(outcome.err.find("runtime error"), std::string::npos) << outcome.err;
  return outcome;
}

Outcome Workspace::run(const std::string& arguments) const {
  Outcome outcome = shell("isoglyph " + arguments);
  EXPECT_EQ(outcome.status, 0) << arguments << "\n" << outcome.err;
  return outcome;
}

std::string Workspace::refusal(const std::string& arguments) const {
  const Outcome outcome = shell("isoglyph " + arguments);
  EXPECT_EQ(outcome.status, 1) << arguments << "\n" << outcome.err;
  return outcome.err;
}

}  // namespace isoglyph::test
