#pragma once

#include "host/files.hpp"

namespace isoglyph::cli {

/// Removes the temporaries of those that there are. The program must then end.
void abandon_outputs();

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
