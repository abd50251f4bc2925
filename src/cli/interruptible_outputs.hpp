#pragma once

#include "base/files.hpp"

namespace isoglyph::cli {

/// Call before any other thread starts.
void watch_for_interrupts();

/// Output files whose temporaries are also removed on Ctrl-C. There is one at a time.
class InterruptibleOutputs : public OutputFiles {
 public:
  InterruptibleOutputs();
  InterruptibleOutputs(const InterruptibleOutputs&) = delete;
  InterruptibleOutputs(InterruptibleOutputs&&) = delete;
  InterruptibleOutputs& operator=(const InterruptibleOutputs&) = delete;
  InterruptibleOutputs& operator=(InterruptibleOutputs&&) = delete;
  ~InterruptibleOutputs();
};

}  // namespace isoglyph::cli
