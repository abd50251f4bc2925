#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/fonts.hpp"
#include "support/maps.hpp"

namespace isoglyph::test {

inline int count_in(std::string_view text, std::string_view part) {
  int count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1))
    ++count;
  return count;
}

/// A folder with a scene of 420 x 300, s.json, and the layers of `write_layers`.
class PrintTest : public testing::Test, public Workspace {
 protected:
  PrintTest() { write_layers(*this, 420, 300); }

  /// `labels` may use the style "s", which is DejaVu Sans at 30 px, with a soft halo in "h".
  void write_scene(const std::string& labels, const std::string& background = R"("tan")") const {
    write("s.json", fmt::format(R"({{"width": 420, "height": 300, "background": {1}, "styles": {{
      "s": {{"font": "{0}", "size": 30}},
      "h": {{"font": "{0}", "size": 20, "halo": {{"color": "#fffc", "softness": 0.08}}}}}},
      "labels": [{2}]}})",
                                font_path(kDejaVu), background, labels));
  }
  /// What another program prints. It must not complain.
  [[nodiscard]] std::string output_of(const std::string& command) const {
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.status, 0) << command;
    EXPECT_EQ(outcome.err, "") << command;
    return outcome.out;
  }
  /// The picture that a command leaves in other.png.
  [[nodiscard]] Bitmap picture_by(const std::string& command) const {
    EXPECT_EQ(output_of(command + " && convert other.png PNG32:other.png"), "");
    return read_bitmap(*this, "other.png");
  }
  [[nodiscard]] Bitmap rendered(const std::string& flags) const {
    run("render s.json -o ours.png " + flags);
    return read_bitmap(*this, "ours.png");
  }
};

}  // namespace isoglyph::test
