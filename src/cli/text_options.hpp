#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "isoglyph/label.hpp"

namespace isoglyph::cli {

/// The flags that make one label. They override `-style`, wherever it stands among them.
class LabelFlags {
 public:
  OptionGroup options();

  /// For when a scene is given instead.
  void require_none() const;
  /// `text` may be "-" for standard input.
  [[nodiscard]] Label make_label(const std::string& text) const;

 private:
  std::optional<std::string> style_;
  std::vector<std::string> fonts_;
  std::vector<std::function<void(Label&)>> changes_;
};

}  // namespace isoglyph::cli
