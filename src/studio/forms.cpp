#include "studio/forms.hpp"

#include <algorithm>

#include "label/frame.hpp"
#include "studio/handles.hpp"

namespace isoglyph {
namespace {

std::vector<Curve::Point> in_pixels(const Label& label, std::initializer_list<Vec2> in_em) {
  std::vector<Curve::Point> points;
  for (const Vec2 p : in_em) points.push_back({frame_of(label)(p).x, frame_of(label)(p).y});
  return points;
}

/// Each form starts a little bent, so that the user sees what it does. `label` must be straight.
void give_form(Form form, const Bounds<Em>& box, Label& label) {
  const double left = box.left;
  const double right = std::max(box.right, left + 1);
  const double middle = (left + right) / 2;
  const double lift = (right - left) / 10;
  const auto bowed = [&](double y, double by) {
    return Curve{in_pixels(label, {{left, y}, {middle, y - by}, {right, y}})};
  };
  if (form == Form::path) {
    const double reach = (2 * lift) + 1;
    // The points keep clear of the label's handles.
    const double quarter = (right - left) / 4;
    label.path = {Curve{in_pixels(label, {{left - reach, lift},
                                          {middle - quarter, 0},
                                          {middle + quarter, 0},
                                          {right + reach, lift}})}};
    label.align = Label::Align::center;
  }
  if (form == Form::arc) label.warp = {TextWarp::Arc{45}};
  if (form == Form::trapezoid) label.warp = {TextWarp::Trapezoid{.left = 1.4, .right = 0.8}};
  if (form == Form::curves)
    label.warp = {TextWarp::Curves{bowed(-box.top, lift), bowed(-box.bottom, 0)}};
  if (form == Form::quad) {
    TextWarp::Quad quad;
    std::ranges::copy(in_pixels(label, {{left + (lift / 2), -box.top},
                                        {right - (lift / 2), -box.top},
                                        {right, -box.bottom},
                                        {left, -box.bottom}}),
                      quad.corners.begin());
    label.warp = {quad};
  }
}

}  // namespace

Form form_of(const Label& label) {
  if (!label.warp) return label.path ? Form::path : Form::line;
  constexpr std::array kWarps{Form::arc, Form::trapezoid, Form::quad, Form::curves};
  return kWarps.at(label.warp->shape.index());
}

Label reformed(const Label& start, Form form, GeometryBuilder& geometry_builder) {
  const Pose middle = middle_of(start, envelope_of(geometry_builder.build(start)));
  Label label = start;
  label.curvature = 0;
  label.path.reset();
  label.warp.reset();
  give_form(form, envelope_of(geometry_builder.build(label)).box, label);
  return with_middle_at(middle, label, envelope_of(geometry_builder.build(label)));
}

}  // namespace isoglyph
