#include "cli/platform.hpp"

#include <unistd.h>

#include <atomic>

namespace isoglyph::cli {
namespace {

std::atomic<void (*)()> ending_handler = nullptr;

}  // namespace

void prepare_process(void (*before_ending)()) { ending_handler = before_ending; }

std::vector<std::string> utf8_arguments(int count, char** words) { return {words, words + count}; }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

/// Node's main thread calls this on Ctrl-C and similar signals.
extern "C" void node_before_ending() {
  if (const auto handler = ending_handler.load()) handler();
}

}  // namespace isoglyph::cli
