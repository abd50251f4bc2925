#pragma once

#include "place/map_objects.hpp"
#include "place/smoothed_line.hpp"

// Where on a line a name reads well.

namespace isoglyph::placing {

/// How closely a name follows its line.
struct Smoothing {
  double smoothing_em;
  double max_mean_gap_em;  ///< Further off, a name no longer seems to belong to the line.
};
/// The second, stronger smoothing is the fallback for a line that meanders all the way.
inline constexpr std::array kSmoothings{Smoothing{1.5, 1.1}, Smoothing{5, 2.6}};
/// A street's name must stay in the street, so its smoothing only rounds the corners.
inline constexpr std::array kStreetSmoothings{Smoothing{0.8, 1}, Smoothing{2, 1}};
/// Within this slope of the vertical, a street's name reads upwards.
inline constexpr double kNearlyVertical = 0.12;
/// Pieces of a line are joined if their ends are this close.
inline constexpr double kJoiningEm = 1.5;
inline constexpr double kDefaultRepeatEm = 55;
inline constexpr double kStreetRepeatEm = 40;
/// From the baseline to the middle of a line of letters.
inline constexpr double kMiddleOfLettersEm = 0.33;

/// A place for a name along a line.
struct LinePosition {
  double along = 0;  ///< How far along the line the name's middle is.
  double reach = 0;
  bool is_above = true;
  double cost = 0;
};

/// A part of a line that has one name, in shares of its length.
struct Section {
  double from = 0;
  double to = 0;
};

struct NameAlongLine {
  double width = 0;
  double size = 0;
  double cost = 0;          ///< Added to the cost of each position.
  bool is_on_line = false;  ///< As a street's name is. Otherwise it lies beside the line.
  bool is_vertical = false;
  bool is_upright = false;  ///< The name's letters must stay nearly upright, as in Chinese.
};

/// The size that suits a street's width, and the least size that its name may shrink to. `size` is
/// the style's size.
double street_name_size(const MapObject& street, double size);
double least_street_name_size(const MapObject& street, double size);

/// The positions whose middle is in the section, cheapest first.
std::vector<LinePosition> find_positions(const NameAlongLine& name, const SmoothedLine& smoothed,
                                         Smoothing smoothing, Section section);

}  // namespace isoglyph::placing
