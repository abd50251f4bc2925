#pragma once

#include "label/feature.hpp"
#include "place/label_measurer.hpp"
#include "place/map_styles.hpp"

// The labels that an object gets, before they are placed.

namespace isoglyph::placing {

/// The object's name in its style, at the origin.
Label label_for(const MapObject& object, const Style& given);
inline Label label_for(const MapObject& object, const NamedStyles& styles) {
  return label_for(object, styles.at(style_name_of(object)));
}

/// A name as the object's label has it: in capitals, or padded for a shield.
std::string as_written(const MapObject& object, const std::string& name, const Style& style);
/// A label that is only a picture, centred horizontally on the origin.
Label picture_label(const std::filesystem::path& file, const Style& style);

/// The object's name and any short name, as `label` would write them.
std::vector<std::string> names_of(const MapObject& object, const Label& label);

/// A picture that is drawn with a name, as a label of its own.
struct IconLabel {
  Label label;
  OrientedBox box;  ///< With its margins.
};

/// A point's icon, centred on the point; or a shield's plate, for a `name` at the origin. Empty if
/// the object has no such picture.
std::optional<IconLabel> icon_label_for(const MapObject& object, const Label& name,
                                        LabelMeasurer& measurer);

}  // namespace isoglyph::placing
