#pragma once

#include <chrono>
#include <cstddef>
#include <cstdio>
#include <mutex>
#include <string>
#include <string_view>

#include "base/error.hpp"
#include "isoglyph/host.hpp"

// Notes, warnings and progress go to stderr: stdout is for what scripts read.

namespace isoglyph::cli {

/// Where a command prints its report: stdout, unless an output file is stdout, and then stderr.
std::FILE* report_stream();
void reserve_stdout_for_data();

void note(std::string_view message);
void warn(std::string_view message);
/// After that of the tool that the program stands in for, if any, which scripts look for.
void print_version(std::string_view imitated = {});

/// The host that all of a command's work shares.
const Host& program_host();

/// Runs `work`, and appends `advice` to an Error of this code. The engine knows nothing of flags.
auto with_advice(ErrorCode code, std::string_view advice, const auto& work) {
  try {
    return work();
  } catch (const Error& error) {
    if (error.code() != code) throw;
    fail(code, "{}{}", error.what(), advice);
  }
}

/// "1 glyph", "2 glyphs".
std::string counted(std::size_t count, std::string_view noun);

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Shows only on a terminal, and only once the work has proved slow. Wipes itself at the end.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar(ProgressBar&&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ProgressBar& operator=(ProgressBar&&) = delete;
  ~ProgressBar();

  /// May be called from any thread.
  void update(std::size_t done, std::size_t total);

 private:
  bool on_terminal_;
  bool shown_ = false;
  double next_draw_seconds_ = 0.3;
  Stopwatch clock_;
  std::mutex mutex_;
};

}  // namespace isoglyph::cli
