#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "image/image.hpp"

namespace isoglyph::test {

struct Outcome {
  int status = 0;
  std::string out, err;
};

/// A temporary folder in which to run the built program.
class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace(Workspace&&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  Workspace& operator=(Workspace&&) = delete;
  ~Workspace();

  [[nodiscard]] std::string path(const std::string& name) const {
    return (folder_ / name).string();
  }
  void write(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  /// Decoded by libpng, with the file's own channels.
  [[nodiscard]] Image<std::uint8_t> read_png(const std::string& name) const;
  /// Sorted, hidden ones included.
  [[nodiscard]] std::vector<std::string> files(const std::string& subfolder = "") const;

  /// Runs a shell command in which `isoglyph` is the built program.
  [[nodiscard]] Outcome shell(const std::string& command) const;
  /// Runs `isoglyph ARGUMENTS`, and fails the test unless it succeeds.
  Outcome run(const std::string& arguments) const;  // NOLINT(*-nodiscard)
  /// Runs it, fails the test unless it exits with 1, and returns stderr.
  [[nodiscard]] std::string refusal(const std::string& arguments) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace isoglyph::test
