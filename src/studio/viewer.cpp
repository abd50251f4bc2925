#include "studio/viewer.hpp"

#include <cmath>

#include "base/numbers.hpp"
#include "label/frame.hpp"
#include "style/reach.hpp"

namespace isoglyph {
namespace {

using nlohmann::json;

json to_json(Vec2 p) { return {rounded(p.x, 1000), rounded(p.y, 1000)}; }

json add_list(const DrawList& list, const std::string& held, Bundle& bundle) {
  const DrawList::Rect whole{0, 0, list.atlas_width, list.atlas_height};
  json header = bundle.add(
      list, held == std::to_string(list.revision - 1) ? list.dirty : std::span(&whole, 1));
  // JavaScript's numbers are too short for it.
  header["revision"] = std::to_string(list.revision);
  return header;
}

/// As SVG path data.
std::string outline_of(const Label& label, const Envelope& envelope) {
  const Affine frame = frame_of(label);
  std::string data;
  for (const std::vector<Vec2>& rim : envelope.line_outlines) {
    ControlLine line{{}, std::vector(rim.size(), Verb::line)};
    line.verbs.front() = Verb::move;
    std::ranges::transform(rim, std::back_inserter(line.points), frame);
    data += to_path_data(line) + 'Z';
  }
  return data;
}

bool reaches(const Label& label, const Envelope& envelope, const Bounds<Design>& area) {
  const Affine frame = frame_of(label);
  Bounds<Design> box;
  for (const std::vector<Vec2>& rim : envelope.line_outlines) {
    for (const Vec2 p : rim) box.include(Point<Design>{} + frame(p));
  }
  // A shadow's offset and a letter's flourish are within the 2 em.
  box = box.grown((reach_of(label.style).outer() + 2) * label.style.size);
  return box.left < area.right && box.right > area.left && box.bottom < area.top &&
         box.top > area.bottom;
}

json describe(const ControlLine& line) {
  json points = json::array();
  for (const Vec2 p : line.points) points.push_back(to_json(p));
  return {{"points", points}, {"data", to_path_data(line)}};
}

}  // namespace

Viewer::Viewer()
    : geometry_builder_([this](const std::string& one) { warnings_.push_back(one); }) {}

json Viewer::others(OpenScene& scene, std::optional<std::size_t> selected,
                    const Bounds<Design>& area, double scale, const std::string& held,
                    Bundle& bundle) {
  const Scene& all = scene.content().scene;
  std::vector<Label> labels;
  json outlines = json::array();
  for (std::size_t i = 0; i < all.labels.size(); ++i) {
    const Label& label = all.labels[i];
    const Envelope envelope = scene.envelope_of(label);
    if (i == selected || !reaches(label, envelope, area)) continue;
    labels.push_back(label);
    outlines.push_back({{"label", i}, {"outline", outline_of(label, envelope)}});
  }
  return {{"list", add_list(others_.prepare(labels, {scale, all.time_seconds}), held, bundle)},
          {"outlines", outlines}};
}

const DrawList& Viewer::prepare_selected(const Label& label, FrameOptions frame) {
  const int pages_before = selected_pages_;
  while (true) {
    try {
      return selected_.prepare({&label, 1}, frame);
    } catch (const Error&) {
      // If no number of pages will do, those were not what it lacked.
      const bool gives_up = selected_pages_ >= TypesetterOptions().max_atlas_pages;
      selected_pages_ = gives_up ? pages_before : 2 * selected_pages_;
      selected_ = Typesetter({selected_pages_});
      if (gives_up) throw;
    }
  }
}

json Viewer::selected(const Label& label, FrameOptions frame, const std::string& held,
                      Bundle& bundle) {
  // Only what holds for the label as it now is.
  warnings_.clear();
  geometry_builder_.fonts().forget_warnings();
  const Envelope envelope = envelope_of(geometry_builder_.build(label));
  json view{{"list", add_list(prepare_selected(label, frame), held, bundle)},
            {"form", kFormNames.at(static_cast<std::size_t>(form_of(label)))},
            {"lines", json::array()},
            {"warnings", warnings_}};
  view["outline"] = outline_of(label, envelope);
  for (const auto& [name, kind] : {std::pair("left", Grip::Kind::left),
                                   {"middle", Grip::Kind::middle},
                                   {"right", Grip::Kind::right}}) {
    if (const std::optional<Vec2> place = place_of({kind}, label, envelope))
      view["handles"][name] = to_json(*place);
  }
  for (const ControlLine& line : control_lines(label, envelope))
    view["lines"].push_back(describe(line));
  return view;
}

}  // namespace isoglyph
