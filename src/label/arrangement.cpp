#include "label/arrangement.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "label/frame.hpp"
#include "label/warp.hpp"

namespace isoglyph {
namespace {

constexpr double kBendToleranceEm = 1e-4;
constexpr double kOverhangEm = 0.25;

Vec2 middle_of(const Bounds<Em>& b) { return {(b.left + b.right) / 2, (b.bottom + b.top) / 2}; }

/// In the layout's em.
Shape straight_outlines(const ShapedText& text, const Part& part, double slant) {
  slant = part.slant_or(slant);
  return transformed(shape_of(text, part, slant), to_layout(text, part, slant));
}

Arrangement::Placed bend_part(const Shape& straight, Vec2 middle, const Bend& bend,
                              double letter_em) {
  Arrangement::Placed placed{tangent_map(bend, middle)};
  for (const Outline& outline : straight)
    placed.bent.push_back(bent(outline, bend, kBendToleranceEm * letter_em));
  return placed;
}

void move_glyph(const ShapedText& text, std::size_t number, const Affine& place, Layout& layout) {
  Layout::Glyph& glyph = layout.glyphs[number];
  const Vec2 at = place({glyph.x, glyph.y});
  glyph.x = at.x;
  glyph.y = -at.y;
  const Vec2 ahead = text.sources[number].traits.is_upright ? place.y_axis : place.x_axis;
  glyph.angle = std::atan2(ahead.y, ahead.x) / kDegree;
}

void set_box(Layout& layout, const Envelope& envelope) {
  Bounds<Em> box;
  for (const std::vector<Vec2>& rim : envelope.line_outlines) {
    for (const Vec2 at : rim) box.include(Point<Em>{at.x, -at.y});
  }
  layout.left = box.left;
  layout.top = box.top;
  layout.width = box.width();
  layout.height = box.height();
}

/// Glyphs that go onto a curve as one: a letter with its marks, or letters that are joined.
struct Run {
  std::size_t first = 0;
  std::size_t end = 0;
  bool is_joined = false;
  Bounds<Em> ink;
};

/// Whether this glyph and the one before it are one letter with its marks.
bool are_one_letter(const ShapedText& text, std::size_t second) {
  const Layout::Glyph& a = text.layout.glyphs[second - 1];
  const Layout::Glyph& b = text.layout.glyphs[second];
  const GlyphTraits::Role role = text.sources[second].traits.role;
  if (role != text.sources[second - 1].traits.role) return false;
  if (role == GlyphTraits::Role::ruby) return b.advance == 0;
  return a.cluster == b.cluster || (a.cluster > b.cluster ? a : b).advance == 0;
}

std::vector<Run> find_runs(const ShapedText& text, const Parts& parts) {
  const std::vector<Layout::Glyph>& glyphs = text.layout.glyphs;
  std::vector<const Part*> part_of(glyphs.size());
  for (const Part& part : parts.list) std::fill_n(&part_of[part.first], part.count, &part);
  const auto joins = [&](std::size_t i) {
    return part_of[i] != nullptr && text.sources[i].traits.is_joined;
  };
  std::vector<Run> runs;
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    const bool follows = i > 0 && glyphs[i].line == glyphs[i - 1].line;
    if (!follows || !are_one_letter(text, i)) {
      if (follows &&
          ((part_of[i] != nullptr && part_of[i]->first < i) || (joins(i - 1) && joins(i)))) {
        runs.back().is_joined = true;
      } else {
        runs.push_back({i});
      }
    }
    runs.back().end = i + 1;
    if (part_of[i] != nullptr) runs.back().ink.include(part_of[i]->ink);
  }
  return runs;
}

/// Takes one line onto a path. Joined letters keep their length along the baseline, where
/// they meet, whichever way the path bends.
class LineBend {
 public:
  /// `then` is applied after the bend.
  LineBend(const std::shared_ptr<const BaselinePath>& path, const Affine& then,
           const Layout& layout, const Layout::Line& line, std::span<const Run> runs)
      : baseline_path_(path),
        then_(then),
        rulers_{ruler_for(*path, layout, line),
                Ruler(path->track, path->offset + line.baseline, path->offset + line.baseline)} {
    for (const Run& run : runs) {
      if (!run.is_joined || !run.ink.has_area()) continue;
      if (!xs_.empty() && run.ink.left <= xs_.back()) {
        xs_.back() = std::max(xs_.back(), run.ink.right);
      } else {
        xs_.insert(xs_.end(), {run.ink.left, run.ink.right});
      }
    }
    alongs_.resize(xs_.size());
    middle_ = section_of(0);
    for (std::size_t i = middle_; i < xs_.size(); ++i) alongs_[i] = along_in(i, xs_[i]);
    for (std::size_t i = middle_; i > 0; --i) alongs_[i - 1] = along_in(i, xs_[i - 1]);
  }

  /// The transform of a rigid letter that stands at `x`.
  [[nodiscard]] Affine rigid_at(double x) const {
    const Pose pose = baseline_path_->track.pose_at(along_in(section_of(x), x));
    return then_ * Affine{pose.ahead, left_of(pose.ahead) * -1, pose.at} *
           translation({-x, baseline_path_->offset});
  }
  Vec2 operator()(Vec2 p) const {
    const Affine place = rigid_at(p.x);
    return place(p);
  }
  /// How far the text at `x` is past either end of the track.
  [[nodiscard]] double overhang_at(double x) const {
    const double along = along_in(section_of(x), x);
    return std::max(-along, along - baseline_path_->track.length());
  }

 private:
  [[nodiscard]] std::size_t section_of(double x) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(xs_, x) - xs_.begin());
  }
  /// Each section is measured from its end that is nearer to the anchor.
  [[nodiscard]] double along_in(std::size_t section, double x) const {
    const Ruler& ruler = rulers_.at(section % 2);
    if (section == middle_) return ruler.advanced(baseline_path_->anchor, x);
    const std::size_t end = section > middle_ ? section - 1 : section;
    return ruler.advanced(alongs_[end], x - xs_[end]);
  }

  std::shared_ptr<const BaselinePath> baseline_path_;
  Affine then_;
  std::array<Ruler, 2> rulers_;
  std::vector<double> xs_, alongs_;  ///< Where joined runs start and end, in turn.
  std::size_t middle_ = 0;           ///< The section that holds the anchor.
};

/// Glyphs of a baked atlas cannot be bent, so its joined letters are placed one by one.
void place_run(const Run& run, const ShapedText& text, const Parts& parts, const LineBend& line,
               double slant, Arrangement& out) {
  const bool has_outlines =
      std::ranges::all_of(std::span(text.sources).first(run.end).subspan(run.first),
                          [](const ShapedText::Source& one) { return !one.typeface->atlas; });
  const auto place_of = [&](std::size_t i) {
    const std::vector<Layout::Glyph>& glyphs = text.layout.glyphs;
    if (!run.is_joined && run.ink.has_area()) return line.rigid_at(middle_of(run.ink).x);
    std::size_t first = i;
    std::size_t last = i;
    while (first > run.first && are_one_letter(text, first)) --first;
    while (last + 1 < run.end && are_one_letter(text, last + 1)) ++last;
    return line.rigid_at((glyphs[first].x + glyphs[last].x + glyphs[last].advance) / 2);
  };
  const bool bends = run.is_joined && has_outlines;
  for (std::size_t i = run.first; i < run.end; ++i)
    move_glyph(text, i, bends ? line.rigid_at(text.layout.glyphs[i].x) : place_of(i), out.layout);
  while (out.parts.size() < parts.list.size() && parts.list[out.parts.size()].first < run.end) {
    const Part& part = parts.list[out.parts.size()];
    if (part.count == 0) break;
    out.parts.push_back(bends && part.kind != Part::Kind::picture
                            ? bend_part(straight_outlines(text, part, slant), middle_of(part.ink),
                                        std::cref(line), 1)
                            : Arrangement::Placed{place_of(part.first)});
  }
}

/// A LineBend for each line of a label that has a curvature or a path.
std::vector<LineBend> bends_on_course(const Label& label, const ShapedText& text,
                                      std::span<const Run> runs, const LabelWarning& warn_label) {
  const Layout& layout = text.layout;
  const auto baseline_path = std::make_shared<const BaselinePath>(
      label.path ? baseline_on_path(*label.path, label, layout, warn_label)
                 : baseline_on_arc(label.curvature, layout, warn_label));
  const Affine then = label.path ? Affine() : unbent_place(label, text) * kFlipY;
  std::vector<LineBend> bends;
  auto next = runs.begin();
  for (const Layout::Line& line : layout.lines) {
    const auto first = next;
    while (next != runs.end() && layout.glyphs[next->first].line == bends.size()) ++next;
    bends.emplace_back(baseline_path, then, layout, line, std::span(first, next));
  }
  return bends;
}

Arrangement arrange_on_course(const Label& label, const ShapedText& text, const Parts& parts,
                              const LabelWarning& warn_label) {
  const Layout& layout = text.layout;
  const std::vector<Run> runs = find_runs(text, parts);
  const std::vector<LineBend> bends = bends_on_course(label, text, runs, warn_label);
  const auto bend_at = [&](std::size_t glyph) -> const LineBend& {
    return bends[layout.glyphs[glyph].line];
  };
  Arrangement out{.layout = layout, .envelope = {.box = box_of(layout)}};
  for (const Run& run : runs)
    place_run(run, text, parts, bend_at(run.first), slant_of(label.style), out);
  for (const Part& part : std::span(parts.list).subspan(out.parts.size())) {
    out.parts.push_back(bend_part(straight_outlines(text, part, 0), middle_of(part.ink),
                                  std::cref(bend_at(part.first)), 1));
  }
  out.envelope.spine =
      spine_of(out.envelope.box, 0, [&](Vec2 p) { return bends.front().rigid_at(p.x); });
  double overhang = 0;
  for (std::size_t i = 0; i < bends.size(); ++i) {
    const Layout::Line& line = layout.lines[i];
    out.envelope.line_outlines.push_back(outline_of_line(line, std::cref(bends[i])));
    overhang = std::max(
        {overhang, bends[i].overhang_at(line.left), bends[i].overhang_at(line.left + line.width)});
  }
  if (label.path && overhang > kOverhangEm)
    warn_label(
        "runs past the end of its path, and goes straight on; lengthen the path or shrink the "
        "text");
  set_box(out.layout, out.envelope);
  return out;
}

/// A warp's map from the straight layout, and the box of that layout that is warped.
struct WarpedBox {
  Warping warping;
  Bounds<Em> box;
};

WarpedBox warp_box(const Label& label, const TextWarp& warp, const ShapedText& text,
                   const Parts& parts, const LabelWarning& warn_label) {
  if (const StoredAtlas* atlas = text.typefaces.front()->atlas.get())
    fail("a warp needs outlines, and {} is a baked atlas; name the font itself", atlas->name);
  Bounds<Design> ink;
  for (const Part& part : warp.box == TextWarp::Box::ink ? parts.list : std::span<const Part>()) {
    if (part.kind != Part::Kind::leader)
      ink.include(tight_bounds(straight_outlines(text, part, slant_of(label.style))));
  }
  Bounds<Em> box = box_of(text.layout);
  if (ink.has_area()) box = {ink.left, ink.bottom, ink.right, ink.top};
  // A lone mark has no advance.
  box.right = std::max(box.right, box.left + 0.1);
  if (!label.box && !is_vertical(label))
    return {warping_of(warp, box, label.style.size, warn_label), box};

  // The warp starts from where the text would be without it: in its box, or in columns.
  const Affine stand = kFlipY * unbent_place(label, text);
  Warping warping = warping_of(warp, mapped(box, stand), label.style.size, warn_label);
  warping.bend = [stand, bend = std::move(warping.bend)](Vec2 p) { return bend(stand(p)); };
  return {std::move(warping), box};
}

Arrangement arrange_in_warp(const Label& label, const TextWarp& warp, const ShapedText& text,
                            const Parts& parts, const LabelWarning& warn_label) {
  const Layout& layout = text.layout;
  const auto [warping, box] = warp_box(label, warp, text, parts, warn_label);
  const Bend& bend = warping.bend;
  Arrangement out{.layout = layout, .letter_em = warping.letter_em};
  for (const Part& part : parts.list) {
    Shape straight = straight_outlines(text, part, slant_of(label.style));
    if (part.kind != Part::Kind::picture) {
      out.parts.push_back(bend_part(straight, middle_of(part.ink), bend, warping.letter_em));
      continue;
    }
    // A picture is stretched, not bent. Its silhouette gets a field of its own, so that the
    // outlines round it keep an even width.
    const Affine place = tangent_map(bend, middle_of(part.ink));
    out.parts.push_back({place, transformed(std::move(straight), place)});
  }
  for (std::size_t i = 0; i < layout.glyphs.size(); ++i)
    move_glyph(text, i, tangent_map(bend, {layout.glyphs[i].x, layout.glyphs[i].y}), out.layout);
  out.envelope = {
      {},
      spine_of(box, (box.bottom + box.top) / 2, std::bind_front(tangent_map, std::cref(bend))),
      box};
  for (const Layout::Line& line : layout.lines)
    out.envelope.line_outlines.push_back(outline_of_line(line, bend));
  set_box(out.layout, out.envelope);
  return out;
}

Arrangement arrange_unbent(const Label& label, const ShapedText& text, const Parts& parts) {
  const Affine place = unbent_place(label, text);
  Arrangement out{.parts = std::vector(parts.list.size(), Arrangement::Placed{place}),
                  .layout = text.layout};
  for (std::size_t i = 0; i < text.sources.size(); ++i) move_glyph(text, i, place, out.layout);
  const Bounds<Em> box = box_of(text.layout);
  out.envelope = {{}, spine_of(box, 0, [&](Vec2) { return place; }), box};
  for (const Layout::Line& line : text.layout.lines)
    out.envelope.line_outlines.push_back(outline_of_line(line, place));
  set_box(out.layout, out.envelope);
  return out;
}

}  // namespace

Affine unbent_place(const Label& label, const ShapedText& text) {
  constexpr Affine kIntoColumns{{0, 1}, {1, 0}};
  return (is_vertical(label) ? kIntoColumns : kFlipY) * translation(text.origin);
}

Arrangement arrange(const Label& label, const ShapedText& text, const Parts& parts,
                    const LabelWarning& warn_label) {
  if (is_straight(label)) return arrange_unbent(label, text, parts);
  return label.warp ? arrange_in_warp(label, *label.warp, text, parts, warn_label)
                    : arrange_on_course(label, text, parts, warn_label);
}

std::vector<Bend> bends_of_lines(const Label& label, const ShapedText& text, const Parts& parts) {
  // `arrange` has given the warnings.
  const LabelWarning ignore = [](std::string_view) {};
  if (label.warp) {
    const auto bend = std::make_shared<const Bend>(
        warp_box(label, *label.warp, text, parts, ignore).warping.bend);
    return {text.layout.lines.size(), [bend](Vec2 p) { return (*bend)(p); }};
  }
  const std::vector<LineBend> bends = bends_on_course(label, text, find_runs(text, parts), ignore);
  return {bends.begin(), bends.end()};
}

Shape outlines_of(const ShapedText& text, const Parts& parts, std::size_t part, double slant,
                  const Arrangement* arrangement) {
  if (arrangement != nullptr && !arrangement->parts[part].bent.empty())
    return arrangement->parts[part].bent;
  return transformed(straight_outlines(text, parts.list[part], slant),
                     arrangement != nullptr ? arrangement->parts[part].place : kFlipY);
}

}  // namespace isoglyph
