#pragma once

#include <deque>
#include <unordered_map>

#include "live/live_label.hpp"
#include "place/label_measurer.hpp"
#include "place/map_objects.hpp"

namespace isoglyph::live {

/// Everything that the rules say about a feature, except for its name, its rank and its zooms.
/// Features share looks, so that a feature takes little memory.
struct Look {
  std::uint32_t number = 0;
  std::uint64_t hash = 0;
  placing::MapObject object;  ///< With no name and no geometry.
  LabelLook shared;
  Label label;        ///< With no text.
  Picture picture{};  ///< A point's dot or icon.
  double largest_size = 0;
  /// The style's ink reaches `ink_em` times the size, plus `ink_pixels`, beyond the letters.
  double ink_em = 0;
  double ink_pixels = 0;

  [[nodiscard]] double ink_at(double size) const { return (ink_em * size) + ink_pixels; }
  /// As `ink_at`, without the allowance that static placement makes for rounded baselines.
  [[nodiscard]] double exact_ink_at(double size) const { return ink_at(size) - 0.25; }
  /// The gap between letters of this size and the symbol or the line that they name.
  [[nodiscard]] double gap_at(double size) const;
  /// How far a point's symbol reaches.
  [[nodiscard]] double symbol_radius() const;
  [[nodiscard]] Label label_of(const std::string& text, double size) const;
};

/// Makes the looks, and measures text in them.
class Looks {
 public:
  Looks(const MapLabelOptions& options, Host host);

  [[nodiscard]] const placing::Rules& rules() const { return rules_; }
  [[nodiscard]] const std::deque<Look>& all() const { return looks_; }
  /// Returns the measurer with its cache cleared, because few labels are measured twice.
  placing::LabelMeasurer& measurer();

  /// The object must have been ranked.
  const Look& look_of(const placing::MapObject& object);
  /// The picture that goes with a name of this look. A shield's plate fits the name.
  Picture picture_for(const Look& look, const Label& name);

 private:
  [[nodiscard]] LabelLook shared_look_of(const placing::MapObject& object) const;

  Host host_;
  placing::Rules rules_;
  bool draws_dots_;
  placing::LabelMeasurer measurer_;
  std::deque<Look> looks_;
  std::unordered_map<std::string, const Look*> by_key_;
};

/// Adds the files of the dots to a host, unless it has them.
void add_dot_files(const Host& host);

}  // namespace isoglyph::live
