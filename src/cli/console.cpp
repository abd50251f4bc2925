#include "cli/console.hpp"

#include <cstdio>

#include <fmt/format.h>

#include "base/error.hpp"
#include "cli/platform.hpp"
#include "field/field.hpp"
#include "isoglyph/version.h"

namespace isoglyph::cli {

namespace {

bool stdout_has_data = false;

}  // namespace

std::FILE* report_stream() { return stdout_has_data ? stderr : stdout; }
void reserve_stdout_for_data() { stdout_has_data = true; }

void note(std::string_view message) {
  static_cast<void>(std::fflush(stdout));  // Keeps the order when both go to one file.
  fmt::print(stderr, "{}\n", message);
}

void warn(std::string_view message) { note(fmt::format("warning: {}", message)); }

void print_version(std::string_view imitated) {
  if (!imitated.empty()) fmt::print("{} interface, by ", imitated);
  fmt::print("isoglyph {} ({})\n", isoglyph_version_string(), vector_target_name());
}

const Host& program_host() {
#ifdef ISOGLYPH_SANITIZE
  // The leak checker cannot see into oneTBB's queue, so the host must empty it.
  static const Host kHost;
  return kHost;
#else
  // Never destroyed: closing the fonts and the threads would only delay the program's end.
  static const Host* const kHost = new Host();
  return *kHost;
#endif
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

ProgressBar::ProgressBar() : on_terminal_(is_terminal(stderr)) {}

ProgressBar::~ProgressBar() {
  if (shown_) static_cast<void>(std::fputs("\r\x1B[K", stderr));
}

void ProgressBar::update(std::size_t done, std::size_t total) {
  constexpr std::size_t kColumns = 20;
  constexpr double kRedrawSeconds = 0.1;
  if (!on_terminal_) return;
  const std::scoped_lock lock(mutex_);
  if (clock_.seconds() < next_draw_seconds_) return;
  next_draw_seconds_ = clock_.seconds() + kRedrawSeconds;
  shown_ = true;
  fmt::print(stderr, "\r[{:<{}}] {} of {}", std::string(kColumns * done / total, '#'), kColumns,
             done, total);
}

}  // namespace isoglyph::cli
