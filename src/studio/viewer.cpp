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
  // As a string, because JavaScript's numbers cannot hold 64 bits.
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
  for (const Curve::Point p : label.leader) box.include(Point<Design>{p.x, p.y});
  // The extra 2 em allow for a shadow's offset and a letter's flourish.
  box = box.grown((reach_of(label.style).outer() + 2) * label.style.size);
  return box.left < area.right && box.right > area.left && box.bottom < area.top &&
         box.top > area.bottom;
}

json describe(const ControlLine& line) {
  json points = json::array();
  for (const Vec2 p : line.points) points.push_back(to_json(p));
  return {{"points", points}, {"data", to_path_data(line)}};
}

json view_of_many(Typesetter& typesetter, OpenScene& scene, const std::set<std::size_t>& selected,
                  bool takes_selected, const Viewer::Request& request, Bundle& bundle) {
  const Scene& all = scene.content().scene;
  std::vector<Label> labels;
  json outlines = json::array();
  for (std::size_t i = 0; i < all.labels.size(); ++i) {
    if (selected.contains(i) != takes_selected) continue;
    const Label& label = all.labels[i];
    const Envelope envelope = scene.envelope_of(label);
    const bool is_seen = reaches(label, envelope, request.area);
    if (is_seen) labels.push_back(label);
    if (is_seen || takes_selected)
      outlines.push_back({{"label", i}, {"outline", outline_of(label, envelope)}});
  }
  const DrawList& list = typesetter.prepare(labels, {request.scale, all.time_seconds});
  return {{"list", add_list(list, request.held, bundle)}, {"outlines", outlines}};
}

/// The four corners of the label's box. Empty if the box has no handle.
json box_of(const Label& label, const Envelope& envelope) {
  json corners = json::array();
  const std::optional<Vec2> far = place_of({Grip::Kind::corner}, label, envelope);
  if (!far) return corners;
  const Affine frame = frame_of(label);
  const Vec2 size = inverse(frame)(*far);
  for (const Vec2 corner : {Vec2{}, Vec2{size.x, 0}, size, Vec2{0, size.y}})
    corners.push_back(to_json(frame(corner)));
  return corners;
}

}  // namespace

Viewer::Viewer()
    : geometry_builder_([this](const std::string& one) { warnings_.push_back(one); }) {}

json Viewer::others(OpenScene& scene, const std::set<std::size_t>& selected, const Request& request,
                    Bundle& bundle) {
  return view_of_many(others_, scene, selected, false, request, bundle);
}

json Viewer::group(OpenScene& scene, const std::set<std::size_t>& selected, const Request& request,
                   Bundle& bundle) {
  return view_of_many(group_, scene, selected, true, request, bundle);
}

const DrawList& Viewer::prepare_selected(const Label& label, FrameOptions frame) {
  const int pages_before = selected_pages_;
  while (true) {
    try {
      return selected_.prepare({&label, 1}, frame);
    } catch (const Error&) {
      // If even the most pages do not help, the error has another cause.
      const bool gives_up = selected_pages_ >= TypesetterOptions().max_atlas_pages;
      selected_pages_ = gives_up ? pages_before : 2 * selected_pages_;
      selected_ = Typesetter({selected_pages_});
      if (gives_up) throw;
    }
  }
}

json Viewer::selected(const Label& label, FrameOptions frame, const std::string& held,
                      Bundle& bundle) {
  // Report only the warnings of the label as it is now.
  warnings_.clear();
  geometry_builder_.fonts().forget_warnings();
  const Envelope envelope = envelope_of(geometry_builder_.build(label));
  json view{{"list", add_list(prepare_selected(label, frame), held, bundle)},
            {"form", kFormNames.at(static_cast<std::size_t>(form_of(label)))},
            {"lines", json::array()},
            {"warnings", warnings_}};
  view["outline"] = outline_of(label, envelope);
  view["box"] = box_of(label, envelope);
  for (const Grip::Kind kind :
       {Grip::Kind::left, Grip::Kind::middle, Grip::Kind::right, Grip::Kind::corner}) {
    if (const std::optional<Vec2> place = place_of({kind}, label, envelope))
      view["handles"][kGripNames.at(static_cast<std::size_t>(kind))] = to_json(*place);
  }
  for (const ControlLine& line : control_lines(label, envelope))
    view["lines"].push_back(describe(line));
  return view;
}

}  // namespace isoglyph
