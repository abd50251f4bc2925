// Draws a BatchList on the CPU.

#include <algorithm>
#include <cmath>

#include "batch/batch_table.hpp"
#include "render/cpu_renderer.hpp"
#include "render/piece_kernel.hpp"

namespace isoglyph {

struct CpuBatchScratch {
  /// The quads of one pass of one label.
  struct Run {
    ProjectedLabel label;
    const Cell* record = nullptr;
    Homography to_pixels{};  ///< From the label's em to a column and a row of the target.
    std::uint32_t first_quad = 0;
    std::uint32_t end_quad = 0;
    std::size_t first_slot = 0;
    std::size_t slot_count = 0;
    std::size_t first_uniform = 0;
  };
  std::vector<Run> runs;
  std::vector<Cell> uniforms;
};

namespace {

using Run = CpuBatchScratch::Run;
using Row = std::array<double, 3>;

double value_at(const Row& row, Vec2 at) { return (row[0] * at.x) + (row[1] * at.y) + row[2]; }

Vec2 projected(const Homography& map, Vec2 at) {
  return Vec2{value_at(map[0], at), value_at(map[1], at)} * (1 / value_at(map[2], at));
}

/// Returns nothing if the label is seen edge on.
std::optional<Homography> inverse_of(const Homography& m) {
  Homography out{};
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j) {
      out.at(j).at(i) = (m.at((i + 1) % 3).at((j + 1) % 3) * m.at((i + 2) % 3).at((j + 2) % 3)) -
                        (m.at((i + 1) % 3).at((j + 2) % 3) * m.at((i + 2) % 3).at((j + 1) % 3));
    }
  }
  const double factor = 1 / ((m[0][0] * out[0][0]) + (m[0][1] * out[1][0]) + (m[0][2] * out[2][0]));
  for (Row& row : out) row = {row[0] * factor, row[1] * factor, row[2] * factor};
  return std::isfinite(factor) ? std::optional(out) : std::nullopt;
}

/// The pixels of `within` that a box of the label may cover.
PixelBox pixels_of(const Box& box, const Homography& to_pixels, const PixelBox& within) {
  Bounds<Design> bounds;
  int corners_behind = 0;
  for (const float y : {box.top, box.bottom}) {
    for (const float x : {box.left, box.right}) {
      corners_behind += value_at(to_pixels[2], {x, y}) > 0 ? 0 : 1;
      bounds.include(Point<Design>{} + projected(to_pixels, {x, y}));
    }
  }
  if (corners_behind > 0) return corners_behind == 4 ? PixelBox() : within;
  return pixels_between({bounds.left, bounds.bottom}, {bounds.right + 2, bounds.top + 2}, within);
}

ListedPiece listed_piece(const BatchList& list, const BatchList::Pass& pass, std::size_t quad) {
  const Cell* piece = piece_of(list, pass, quad);
  const auto [left, top, right, bottom] = piece[kBoxCell];
  const auto count = static_cast<std::size_t>(piece[kAboutCell][2]);
  return {{left, top, right, bottom},
          count > kShortList ? &list.table[static_cast<std::size_t>(piece[kListCell][0])]
                             : &piece[kListCell],
          count};
}

/// Finds the run's slots, and returns the box round its pieces.
Box survey(const BatchList& list, const BatchList::Pass& pass, Run& run) {
  Box all = listed_piece(list, pass, run.first_quad).box;
  std::size_t last_slot = 0;
  run.first_slot = list.table.size();
  for (std::uint32_t quad = run.first_quad; quad < run.end_quad; ++quad) {
    const ListedPiece piece = listed_piece(list, pass, quad);
    const Box& box = piece.box;
    all = {std::min(all.left, box.left), std::min(all.top, box.top), std::max(all.right, box.right),
           std::max(all.bottom, box.bottom)};
    // A piece's slots ascend.
    run.first_slot = std::min(run.first_slot, piece.slot(0));
    last_slot = std::max(last_slot, piece.slot(piece.count - 1));
  }
  run.slot_count = ((last_slot - run.first_slot) / kSlotCells) + 1;
  return all;
}

/// Returns false if the label covers no pixel.
bool project(const FrameUniforms& frame, const Box& box, const CpuTarget& target, Run& run) {
  ProjectedLabel& label = run.label;
  const auto [across, down, origin] = clip_plane_of(run.record, frame);
  const auto clip_row = [&](std::size_t i) { return Row{across.at(i), down.at(i), origin.at(i)}; };
  const Row w = clip_row(3);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const double pixels = 1.0 / frame.at(kScreenScaleUniform + axis);
    const double shift =
        ((std::abs(pixels) - (axis == 0 ? target.left : target.top)) * target.scale) - 0.5;
    for (std::size_t i = 0; i < 3; ++i)
      run.to_pixels.at(axis).at(i) =
          (clip_row(axis).at(i) * pixels * target.scale) + (w.at(i) * shift);
  }
  run.to_pixels[2] = w;
  label.pixels = pixels_of(box, run.to_pixels, {0, 0, target.width, target.height});
  const std::optional<Homography> to_label = inverse_of(run.to_pixels);
  if (label.pixels.empty() || !to_label) return false;

  label.to_label = *to_label;
  for (Row& row : label.to_label)
    row[2] = value_at(row, {1.0 * label.pixels.left, 1.0 * label.pixels.top});
  const auto& [to_x, to_y, to_w] = label.to_label;
  for (std::size_t i = 0; i < 3; ++i)
    label.to_depth.at(i) =
        (across[2] * to_x.at(i)) + (down[2] * to_y.at(i)) + (origin[2] * to_w.at(i));
  const Vec2 dx{to_x[0], to_y[0]};
  const Vec2 dy{to_x[1], to_y[1]};
  label.keeps_shapes = w[0] == 0 && w[1] == 0 &&
                       2 * std::abs(cross(dx, dy)) > (1 - 1e-7) * (dot(dx, dx) + dot(dy, dy));
  return true;
}

/// Adds a copy of the uniforms with the changes that the batch's shaders make to them.
void add_uniforms(const Cell* own, const Run& run, std::vector<Cell>& all) {
  using namespace core;
  const std::size_t first = all.size();
  const Cell& counts = own[kCounts];
  const auto lists = static_cast<std::size_t>(kLists + (2 * (counts[0] + counts[1] + counts[2])));
  all.insert(all.end(), own, own + lists);
  const float opacity = run.label.tint[3];
  all[first + kWidths][3] *= opacity;
  if ((run.label.features & kMapHaloPass) == 0) return;

  const auto in_viewport = [&](Vec2 at) {
    return run.label.to_viewport(projected(run.to_pixels, at));
  };
  constexpr double kStepEm = 0.0625;
  all[first + kMapHaloShape][1] *= opacity;
  all[first + kMapHaloShape][2] *=
      static_cast<float>(length(in_viewport({kStepEm, 0}) - in_viewport({})) / kStepEm);
  for (std::size_t i = 0; own[kMapHaloShape][3] > 0 && i < kMapHaloSamples / 2; ++i) {
    const Cell& pair = own[lists + i];
    const Vec2 a = in_viewport({pair[0], pair[1]});
    const Vec2 b = in_viewport({pair[2], pair[3]});
    all.push_back(to_cell(a.x, a.y, b.x, b.y));
  }
}

void list_runs(const BatchList& list, const BatchList::Pass& pass, const CpuTarget& target,
               const MapLevels& map, CpuBatchScratch& scratch) {
  scratch.runs.clear();
  scratch.uniforms.clear();
  for (std::uint32_t quad = 0; quad < pass.quad_count;) {
    const Cell& about = piece_of(list, pass, quad)[kAboutCell];
    Run run{.first_quad = quad, .end_quad = end_of_label(list, pass, quad)};
    quad = run.end_quad;
    run.record = &list.table[static_cast<std::size_t>(about[1])];
    run.label.tint = run.record[kTintCell];
    run.label.to_clip = {run.record[kClipAcrossCell], run.record[kClipDownCell]};
    run.label.features = static_cast<int>(about[3]);
    run.label.map = &map;
    run.label.to_viewport = to_scene_of(target);
    if (!project(pass.uniforms, survey(list, pass, run), target, run)) continue;
    run.first_uniform = scratch.uniforms.size();
    add_uniforms(&list.table[static_cast<std::size_t>(about[0])], run, scratch.uniforms);
    scratch.runs.push_back(run);
  }
  for (Run& run : scratch.runs) {
    run.label.uniforms = &scratch.uniforms[run.first_uniform];
    run.label.map_halo_color = map_halo_color(run.label.uniforms, run.label.features, map);
  }
}

/// Whether the faster kernel of a DrawList can draw the label.
bool is_plain(const ProjectedLabel& label) {
  const Cell& tint = label.tint;
  return label.keeps_shapes && !has_cluster_cells(label.uniforms) && tint[0] == 1 && tint[1] == 1 &&
         tint[2] == 1 && label.to_clip[0] == Cell() && label.to_clip[1] == Cell() &&
         label.to_depth[0] == 0 && label.to_depth[1] == 0;
}

void draw_run(const BatchList& list, const BatchList::Pass& pass, const Run& run,
              const CpuTarget& target, const PixelBox& band, CpuWorkspace& work) {
  const ProjectedLabel& label = run.label;
  if (intersection(label.pixels, band).empty()) return;
  const DrawList textures{
      .table = list.table, .atlas = list.atlas, .atlas_width = list.atlas_width};
  if (!is_plain(label)) {
    for (std::uint32_t quad = run.first_quad; quad < run.end_quad; ++quad) {
      const ListedPiece piece = listed_piece(list, pass, quad);
      draw_piece(textures, label, piece, pixels_of(piece.box, run.to_pixels, band), target);
    }
    return;
  }
  const auto& [to_x, to_y, to_w] = label.to_label;
  const Affine to_label = scaling(1 / to_w[2], 1 / to_w[2]) *
                          Affine{{to_x[0], to_y[0]}, {to_x[1], to_y[1]}, {to_x[2], to_y[2]}} *
                          translation({-1.0 * label.pixels.left, -1.0 * label.pixels.top});
  draw_slots(textures, run.first_slot, run.slot_count,
             {{},
              to_label,
              label.uniforms,
              label.features,
              label.map,
              label.to_viewport,
              label.map_halo_color},
             target, band, work);
}

}  // namespace

void CpuRenderer::draw(const BatchList& list, const CpuTarget& target) {
  draw(list, target, map_of_target(target));
}

void CpuRenderer::draw(const BatchList& list, const CpuTarget& target, const CpuMap& map) {
  refuse_one_pass(list);
  if (target.width <= 0 || target.height <= 0) return;
  const CpuTarget checked = checked_target(target);
  if (!state_->batch_scratch) state_->batch_scratch = std::make_shared<CpuBatchScratch>();
  CpuBatchScratch& scratch = *state_->batch_scratch;
  for (const BatchList::Pass& pass : list.passes) {
    state_->load_map(pass.map_features, pass.without, map);
    list_runs(list, pass, checked, state_->map(), scratch);
    const auto draw_band = [&](const PixelBox& band, CpuWorkspace& work) {
      for (const Run& run : scratch.runs) draw_run(list, pass, run, checked, band, work);
    };
    state_->for_each_band(checked, std::cref(draw_band));
  }
}

}  // namespace isoglyph
