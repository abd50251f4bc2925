#include "cli/interruptible_outputs.hpp"

#include <mutex>

namespace isoglyph::cli {
namespace {

std::mutex current_mutex;
OutputFiles* current = nullptr;

}  // namespace

void abandon_outputs() {
  // For good, so that no more are begun before the program ends.
  current_mutex.lock();
  if (current != nullptr) current->discard();
}

InterruptibleOutputs::InterruptibleOutputs() {
  const std::scoped_lock lock(current_mutex);
  current = this;
}

InterruptibleOutputs::~InterruptibleOutputs() {
  const std::scoped_lock lock(current_mutex);
  discard();
  current = nullptr;
}

}  // namespace isoglyph::cli
