#include "batch/content_builder.hpp"

#include <algorithm>
#include <cmath>

#include <utf8.h>

#include "base/services.hpp"
#include "label/frame.hpp"
#include "label/text_geometry_state.hpp"
#include "render/style_uniforms.hpp"
#include "style/limits.hpp"
#include "style/overshoot.hpp"

namespace isoglyph {
namespace {

using Step = LabelContent::Step;

/// Replaces invalid bytes by U+FFFD, and moves the spans to match. Returns the original text, or an
/// empty string if it was valid.
std::string replace_invalid_utf8(Label& label) {
  if (utf8::is_valid(label.text.begin(), label.text.end())) return {};
  std::string valid;
  std::size_t done = 0;
  const auto copy_up_to = [&](std::size_t end) {
    const std::string_view part =
        std::string_view(label.text).substr(done, std::max(end, done) - done);
    utf8::replace_invalid(part.begin(), part.end(), std::back_inserter(valid));
    done += part.size();
    return valid.size();
  };
  for (Label::Span& span : label.spans) {
    span.begin = copy_up_to(span.begin);
    span.end = copy_up_to(span.end);
  }
  copy_up_to(label.text.size());
  return std::exchange(label.text, valid);
}

double paint_overhang_em(const Style& style) {
  constexpr double kMiterLimit = 2;
  return (kMiterLimit * reach_of(style).outer()) +
         (has_shadow(style) ? std::abs(style.shadow.x) + std::abs(style.shadow.y) : 0);
}

/// How far past the letters' outlines a label may draw, in em. `paint_em` is how far its paint
/// goes, and `letter_em` is the size of its largest letters.
double overhang_em(const LabelContent& content, std::span<const Label::Span> spans, double paint_em,
                   double letter_em) {
  // The widest antialiasing that a field has room for.
  constexpr double kMarginEm = 0.5;
  return paint_em + ((kMarginEm + reach_of(content.animation, spans)) * std::max(letter_em, 1.0));
}

Box box_of_bounds(const Bounds<Design>& b) {
  const auto [left, top, right, bottom] = to_cell(b.left, b.bottom, b.right, b.top);
  return {left, top, right, bottom};
}

/// In the label's em, with y down.
Bounds<Design> ink_bounds(const LabelGeometry& geometry, const Parts& parts, double slant) {
  if (!geometry.arrangement && slant == 0 && !parts.has_own_slants)
    return {parts.ink.left, -parts.ink.top, parts.ink.right, -parts.ink.bottom};
  Bounds<Design> ink;
  for (std::size_t i = 0; i < parts.list.size(); ++i) {
    if (geometry.arrangement && !geometry.arrangement->parts[i].bent.empty()) {
      ink.include(tight_bounds(geometry.arrangement->parts[i].bent));
      continue;
    }
    const Layout& layout = geometry.text.layout;
    const Bounds<Em>& b = parts.list[i].ink;
    const double baseline = layout.lines[layout.glyphs[parts.list[i].first].line].baseline;
    const double lean =
        std::abs(parts.list[i].slant_or(slant)) * std::max(b.top - baseline, baseline - b.bottom);
    const Affine& place = place_of_part(geometry, i);
    const Vec2 middle = place({(b.left + b.right) / 2, (b.bottom + b.top) / 2});
    const Vec2 half = half_extent(place, {(b.width() / 2) + lean, b.height() / 2});
    ink.include(
        Bounds<Design>{middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y});
  }
  return ink;
}

/// A label that is drawn at about its own size gets the same fields as from a Typesetter.
double planned_pixels_per_em(const LabelGeometry& geometry, const Style& style, int level) {
  const bool is_baked = geometry.text.typefaces.front()->atlas != nullptr;
  return is_baked || level == level_for(style, 1)
             ? style.size
             : kLevelPixelsPerEm.at(static_cast<std::size_t>(level));
}

}  // namespace

std::optional<Box> estimate_bounds(const LabelContent& content) {
  const Label& label = content.label;
  const bool is_rich = !label.spans.empty() || label.markup || label.box || !label.tabs.empty() ||
                       label.align == Label::Align::justify;
  if (!is_straight(label) || !label.leader.empty() || is_rich) return std::nullopt;
  // The widest glyphs, such as U+FDFD, take less than this for each of their bytes. So do the
  // tallest lines, and a tab.
  constexpr double kMostEmPerByte = 4;
  const Style& style = label.style;
  const double radius = static_cast<double>(label.text.size() + 1) *
                        (kMostEmPerByte + std::max(std::abs(style.spacing), style.line_height));
  return box_of_bounds(Bounds<Design>{0, 0, 0, 0}.grown(
      radius + overhang_em(content, {}, paint_overhang_em(style), 1)));
}

ContentBuilder::ContentBuilder(const BatchOptions& options, const Host& host)
    : geometry_builder_(options.on_warning, host),
      fields_(options.atlas_pages, host),
      meshes_(fields_, geometry_builder_.fonts()),
      is_one_pass_(options.one_pass) {
  atlas().grow_to_limit();
  if (!options.use_executor) return;
  const Executor& executor = Services::of(host).executor();
  if (executor.submit) executor_ = &executor;
}

void ContentBuilder::start_frame(const BatchFrame& frame) {
  budget_ = GlyphBudget(frame.budget_seconds);
  time_seconds_ = frame.time_seconds;
  fields_.collect_finished(budget_);
}

void ContentBuilder::open(const Style& style, Typefaces& typefaces) {
  release(typefaces);
  typefaces = geometry_builder_.fonts().open(style.font);
  font_users_.hold(typefaces);
  for (const Typeface* typeface : typefaces) {
    if (typeface->font) typeface->font->prepare_to_shape();
  }
  if (!style.fill.texture.empty()) fields_.load_texture(style.fill.texture);
}

void ContentBuilder::warm(std::string_view text, const Style& style, double scale) {
  Label label{std::string(text), style};
  replace_invalid_utf8(label);
  clamp_overshoot(label);
  check_label(label);
  const int level = level_for(label.style, scale);
  fields_.set_schedule({});
  // Letters that touch share a field, but need their own when animated or in other words. So both
  // kinds of field are made.
  for (const bool splits_clusters : {false, true}) {
    LabelGeometry geometry;
    geometry_builder_.lay_out(label, splits_clusters, geometry);
    meshes_.build({.label = &label,
                   .geometry = &geometry,
                   .parts = &geometry_builder_.parts_of(geometry, label),
                   .pixels_per_em = planned_pixels_per_em(geometry, label.style, level),
                   .is_faded = true,
                   .is_one_pass = is_one_pass_});
  }
}

void ContentBuilder::change_label(LabelContent& content, const Label* next, const Style* style) {
  const auto key_of = [&](std::string& key) {
    key.clear();
    if (content.step != Step::lay_out) append_label_key(content.label, key);
  };
  key_of(key_before_);
  if (next != nullptr) {
    content.has_new_text = content.has_new_text || next->text != content.label.text;
    content.given_text.clear();
    content.label = *next;
  }
  if (style != nullptr) content.label.style = *style;
  key_of(key_after_);
  content.redo_from(key_before_ == key_after_ ? Step::measure : Step::lay_out);
  content.is_checked = false;
  content.note_change();
}

void ContentBuilder::check(LabelInstance& instance, LabelContent& content) {
  Label& label = content.label;
  if (content.step == Step::lay_out && content.given_text.empty())
    content.given_text = replace_invalid_utf8(label);
  if (content.step <= Step::measure) check_animation(content.animation);
  if (content.is_checked) return;
  clamp_overshoot(label);
  check_label(label);
  const Affine frame = frame_of(label);
  const Cell cell = to_cell(frame.x_axis.x, frame.x_axis.y, frame.offset.x, frame.offset.y);
  if (std::exchange(instance.frame, cell) != cell) instance.needs_record = true;
  content.is_checked = true;
}

Box ContentBuilder::bounds_of(const LabelContent& content, const Parts& parts) {
  const Label& label = content.label;
  const LabelGeometry& geometry = content.geometry;
  double paint_em = paint_overhang_em(label.style);
  double size = 1;
  if (!is_one_group(label, geometry, parts)) {
    for (const PaintGroup& group : grouper_.group(label, geometry, parts)) {
      paint_em = std::max(paint_em, paint_overhang_em(group.style));
      size = std::max(size, group.size);
    }
  }
  const double letter_em = size * (geometry.arrangement ? geometry.arrangement->letter_em : 1);
  return box_of_bounds(
      ink_bounds(geometry, parts, slant_of(label.style))
          .grown(overhang_em(content, geometry.spans(label), paint_em, letter_em)));
}

TextGeometry ContentBuilder::text_geometry(LabelContent& content) {
  return make_text_geometry(content.label, content.geometry, geometry_builder_);
}

bool ContentBuilder::measure(LabelInstance& instance, LabelContent& content, bool within_budget) {
  const Label& label = content.label;
  LabelGeometry& geometry = content.geometry;
  if (content.step == Step::lay_out) {
    drop_layout(content);
    try {
      geometry_builder_.lay_out(label, content.animation.is_on(), geometry);
    } catch (...) {
      geometry.text.typefaces.clear();
      throw;
    }
    font_users_.hold(geometry.text.typefaces);
    content.step = Step::read_outlines;
  }
  if (content.step == Step::read_outlines) {
    if (within_budget && !geometry_builder_.read_outlines(geometry, budget_)) return false;
    geometry_builder_.bend(label, geometry);
    content.step = Step::measure;
  }
  if (content.step == Step::measure) {
    const Parts& parts = geometry_builder_.parts_of(geometry, label);
    if (geometry.splits_clusters && (content.clusters.empty() || !content.is_shown))
      find_part_clusters(label, geometry, parts, content.clusters);
    instance.bounds = parts.list.empty() ? Box() : bounds_of(content, parts);
    content.step = Step::make_mesh;
  }
  return true;
}

bool ContentBuilder::build_mesh(const LabelInstance& instance, LabelContent& content, int level) {
  const Label& label = content.label;
  return meshes_.build(
      {.label = &label,
       .geometry = &content.geometry,
       .parts = &geometry_builder_.parts_of(content.geometry, label),
       .pixels_per_em = planned_pixels_per_em(content.geometry, label.style, level),
       .time_seconds = time_seconds_,
       .is_faded = instance.is_faded,
       .poses = poses_,
       .is_one_pass = is_one_pass_});
}

bool ContentBuilder::make_mesh(LabelInstance& instance, LabelContent& content) {
  const int wanted = std::min(instance.level, content.most_level);
  const bool is_current = content.step == Step::nothing;
  if (is_current && content.mesh_level == wanted) {
    unpin(content.gathered_fields);
    return true;
  }
  poses_.clear();
  if (content.geometry.splits_clusters) {
    pose_parts(content.animation, time_seconds_, content.label, content.geometry,
               geometry_builder_.parts_of(content.geometry, content.label), content.clusters,
               poses_);
  }
  fields_.set_schedule({.budget = &budget_, .executor = executor_});
  if (build_mesh(instance, content, wanted)) {
    store_mesh(instance, content, wanted);
    unpin(content.gathered_fields);
    return true;
  }

  pin_fields(content.gathered_fields);
  fields_.set_schedule({.makes_fields = false});
  // The nearest levels come first: one finer, one coarser, two finer, and so on.
  for (int step = 2; step < 2 * (kMostLevel + 1); ++step) {
    const int level = wanted + (step % 2 == 0 ? step / 2 : -step / 2);
    if (level < 0 || level > kMostLevel) continue;
    if (is_current && level == content.mesh_level) break;
    if (!build_mesh(instance, content, level)) continue;
    store_mesh(instance, content, level);
    break;
  }
  return false;
}

/// The order's block grows when a mesh is stored, so that a full table fails one label, and not the
/// whole frame.
void ContentBuilder::make_room_in_order(std::size_t pieces) {
  const std::size_t cells = cells_of_list(pieces);
  if (cells <= order_block_.size) return;
  CellPool::Block larger;
  pool_.resize(larger, cells + (cells / 2));
  pool_.resize(order_block_, 0);
  order_block_ = larger;
}

void ContentBuilder::store_mesh(LabelInstance& instance, LabelContent& content, int level) {
  LabelMesh& mesh = meshes_.mesh();
  const std::size_t first_piece = mesh.uniforms.size() + mesh.cells.size();
  std::size_t size = first_piece + (kPieceCells * mesh.pieces.size());
  for (const Piece& piece : mesh.pieces)
    size += piece.count > kShortList ? cells_of_list(piece.count) : 0;
  piece_count_ -= std::exchange(instance.mesh, {}).piece_count();
  make_room_in_order(piece_count_ + mesh.pieces.size());
  pool_.resize(content.block, mesh.pieces.empty() ? 0 : size);
  piece_count_ += mesh.pieces.size();
  pin_fields(content.fields);
  content.step = Step::nothing;
  content.is_shown = true;
  content.has_new_text = content.has_restarted = false;
  content.mesh_level = level;
  content.mesh_has_other_groups = mesh.has_other_groups;
  content.mesh_time_seconds = time_seconds_;
  if (mesh.pieces.empty()) return;

  const Style::Halo& halo = content.label.style.halo;
  // The shaders turn this into pixels, since only they know the label's size on the screen.
  mesh.uniforms[core::kMapHaloShape][2] =
      static_cast<float>(halo.blur * content.geometry.text.layout.scale);
  const std::span<Cell> table = pool_.cells();
  const std::size_t uniforms = content.block.first;
  const std::size_t cells = uniforms + mesh.uniforms.size();
  std::ranges::copy(mesh.uniforms, &table[uniforms]);
  mesh.copy_cells(table, cells);
  std::size_t next_piece = uniforms + first_piece;
  std::size_t next_list = next_piece + (kPieceCells * mesh.pieces.size());
  for (std::size_t layer = 0; layer < mesh.passes.size(); ++layer) {
    const LabelMesh::Pass& pass = mesh.passes.at(layer);
    if (pass.piece_count == 0) continue;
    instance.mesh.passes.at(layer) = {static_cast<std::uint32_t>(next_piece), pass.piece_count,
                                      pass.features};
    for (const Piece& piece : mesh.pieces_of(pass)) {
      Cell* own = &table[std::exchange(next_piece, next_piece + kPieceCells)];
      own[kBoxCell] = {piece.box.left, piece.box.top, piece.box.right, piece.box.bottom};
      own[kAboutCell] =
          to_cell(uniforms, instance.record, piece.count, pass.features & ~kClusterCells);
      Cell* list = &own[kListCell];
      if (piece.count > kShortList) {
        *list = to_cell(next_list, 0, 0, 0);
        list = &table[std::exchange(next_list, next_list + cells_of_list(piece.count))];
      }
      mesh.write_list(pass, piece, cells, list);
    }
  }
  if ((mesh.passes[LabelMesh::kMapHalo].features & core::kKnockout) != 0)
    instance.mesh.without = &*knockouts_.insert(halo.layers).first;
  pool_.mark_dirty(uniforms, size);
}

bool ContentBuilder::follow_time(LabelInstance& instance, LabelContent& content) {
  const bool has_passed = content.mesh_time_seconds != time_seconds_;
  const Style::Noise& noise = content.label.style.noise;
  const bool has_noise = noise.speed != 0 && (noise.amount != 0 || noise.thickness != 0);
  if ((has_noise && content.mesh_has_other_groups) ||
      (content.geometry.splits_clusters &&
       follows_time(content.animation, content.geometry.spans(content.label)))) {
    if (has_passed) content.redo_from(Step::make_mesh);
    return true;
  }
  if (!has_noise) return false;
  if (has_passed && instance.mesh != PlacedMesh()) {
    const std::size_t cell = content.block.first + core::kNoiseShape;
    pool_.cells()[cell][3] = noise_phase(noise, time_seconds_);
    pool_.mark_dirty(cell, 1);
    content.mesh_time_seconds = time_seconds_;
  }
  return true;
}

/// Pins the fields of the mesh that was built last, in place of `pinned`.
void ContentBuilder::pin_fields(std::vector<RuntimeAtlas::Entry*>& pinned) {
  const std::vector<RuntimeAtlas::Entry*>& fields = meshes_.mesh().fields;
  if (fields == pinned) return;
  if (pinned.capacity() > (4 * fields.size()) + kLeastTextBytes) pinned.shrink_to_fit();
  pinned.reserve(fields.size());
  for (RuntimeAtlas::Entry* entry : fields) atlas().pin(*entry);
  unpin(pinned);
  pinned = fields;
}

void ContentBuilder::unpin(std::vector<RuntimeAtlas::Entry*>& pinned) {
  for (RuntimeAtlas::Entry* entry : pinned) atlas().unpin(*entry);
  pinned.clear();
}

void ContentBuilder::abandon_mesh(LabelContent& content) {
  unpin(content.gathered_fields);
  fields_.cancel_jobs();
  atlas().release_frame();
}

void ContentBuilder::drop_mesh(LabelInstance& instance, LabelContent& content) {
  pool_.resize(content.block, 0);
  unpin(content.fields);
  unpin(content.gathered_fields);
  piece_count_ -= std::exchange(instance.mesh, {}).piece_count();
  content.redo_from(Step::make_mesh);
}

void ContentBuilder::drop_layout(LabelContent& content) {
  font_users_.release(content.geometry.text.typefaces);
  content.clusters.clear();
  content.step = Step::lay_out;
  // The memory is kept for the next text, unless it is far more than this text needs. Otherwise
  // every slot would in time grow to the size of the longest text.
  const std::size_t needed = std::max(4 * content.label.text.size(), kLeastTextBytes);
  if (content.geometry.text.sources.capacity() <= needed) return;
  content.geometry = {};
  content.clusters = std::vector<PartClusters>();
  content.label.text.shrink_to_fit();
  content.label.text.reserve(kLeastTextBytes);
  content.animation.poses.shrink_to_fit();
  content.fields.shrink_to_fit();
  content.gathered_fields.shrink_to_fit();
}

}  // namespace isoglyph
