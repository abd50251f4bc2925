#include "isoglyph/typesetter.hpp"

#include <cmath>
#include <set>

#include "base/services.hpp"
#include "label/field_store.hpp"
#include "label/frame.hpp"
#include "render/layout_cache.hpp"
#include "render/list_builder.hpp"
#include "render/style_uniforms.hpp"

namespace isoglyph {
namespace {

using namespace core;

/// The part of a generated field that holds the distances up to `reach_em`.
Bounds<Em> needed_part(const RuntimeAtlas::Entry& entry, const FieldSpec& spec, double reach_em) {
  if (!spec.has_mitres) return entry.ink.grown(reach_em);
  // Mitres grow in proportion, from the ink to the field's own border.
  const double size = spec.texels_per_em;
  const double share = reach_em * size / spec.outer_texels;
  const Bounds<Em>& ink = entry.ink;
  return Bounds<Em>{std::lerp(ink.left, entry.origin.x, share),
                    std::lerp(ink.bottom, entry.origin.y, share),
                    std::lerp(ink.right, entry.origin.x + (entry.size.width / size), share),
                    std::lerp(ink.top, entry.origin.y + (entry.size.height / size), share)}
      .grown(1 / size);
}

/// One label on its way into the list.
struct Job {
  const Label* label = nullptr;
  const ShapedText* text = nullptr;
  const Parts* parts = nullptr;
  const StoredAtlas* baked = nullptr;
  const Arrangement* arrangement = nullptr;
  FieldPlan plan;
  std::size_t first_tint = 0;   ///< There is a cell for each span.
  std::size_t first_plane = 0;  ///< And one for each part, if they turn a gradient.

  /// From the straight layout, with y up, to the label's em.
  [[nodiscard]] const Affine& place_of(std::size_t part) const {
    return arrangement != nullptr ? arrangement->parts[part].place : kFlipY;
  }
};

/// Adds the places from which the dominant colour is taken, strewn evenly under the halo.
void add_map_halo_samples(const Job& job, double width_em, std::vector<Cell>& uniforms) {
  const std::vector<Part>& parts = job.parts->list;
  uniforms[kMapHaloShape][3] = static_cast<float>(uniforms.size());
  const auto sample = [&](int index) {
    // Steps of the plastic number's powers cover a square most evenly.
    const Vec2 share{std::fmod(0.5 + (index * 0.7548776662), 1),
                     std::fmod(0.5 + (index * 0.5698402910), 1)};
    const std::size_t part = static_cast<std::size_t>(index) * parts.size() / kMapHaloSamples;
    const Bounds<Em> box = parts[part].ink.grown(width_em / job.plan.letter_em);
    const Affine to_pixels = frame_of(*job.label) * job.place_of(part);
    return to_pixels.linear(
               {box.left + (share.x * box.width()), box.bottom + (share.y * box.height())}) +
           to_pixels.offset;
  };
  for (int i = 0; i < kMapHaloSamples; i += 2) {
    const Vec2 first = sample(i);
    const Vec2 second = sample(i + 1);
    uniforms.push_back(to_cell(first.x, first.y, second.x, second.y));
  }
}

}  // namespace

class Typesetter::State {
 public:
  explicit State(TypesetterOptions options)
      : layouts_(std::move(options.on_warning), host_or_default(options.host)),
        fields_(options.max_atlas_pages, layouts_.fonts().host()) {}

  const Layout& lay_out(const Label& label) {
    layouts_.trim();
    return layouts_.find(label).set.layout();
  }

  const DrawList& prepare(std::span<const Label> labels, FrameOptions frame) {
    if (!(frame.scale >= 1e-6) || frame.scale > 1e6 || !(std::abs(frame.time_seconds) < 1e12)) {
      fail("a frame needs a scale above 0 and a finite time, not {:g} and {:g}", frame.scale,
           frame.time_seconds);
    }
    layouts_.start_frame();
    fields_.atlas().start_frame();
    builder_.start();
    for (const Label& label : labels) {
      try {
        add(label, static_cast<std::size_t>(&label - labels.data()), frame);
      } catch (const Error& error) {
        if (labels.size() == 1) throw;
        fail(error.code(), "labels[{}]: {}", &label - labels.data(), error.what());
      }
    }
    return builder_.finish(fields_.atlas());
  }

 private:
  void add(const Label& label, std::size_t number, FrameOptions frame) {
    LayoutCache::Entry& entry = layouts_.find(label);
    layouts_.keep(entry);
    const LabelGeometry& set = entry.set;
    Job job{&label, &set.text, &layouts_.parts_of(entry, label),
            set.text.typefaces.front()->atlas.get(), set.arrangement ? &*set.arrangement : nullptr};
    if (job.parts->list.empty() || label.style.opacity == 0) return;
    const double pixels_per_em = label.style.size * frame.scale;
    const Style& style =
        job.baked != nullptr ? narrowed(*job.baked, label, pixels_per_em) : label.style;
    const Reach reach = reach_of(style);
    job.plan = job.baked != nullptr
                   ? plan_for_range(style, reach,
                                    job.baked->range_texels.divided(job.baked->texels_per_em))
                   : plan_fields(style, reach, pixels_per_em,
                                 set.arrangement ? set.arrangement->letter_em : 1);

    add_tints(job);
    UniformInputs inputs{&style,        &set.text.layout,    job.plan,
                         pixels_per_em, frame.time_seconds,  job.parts->abut,
                         label.spans,   job.first_plane != 0};
    if (!style.fill.texture.empty()) {
      inputs.texture = fields_.texture(style.fill.texture, style.fill.texture_size * pixels_per_em)
                           .tiles.front()
                           .place;
    }
    inputs.shadow_level = job.plan.level_for(reach.shadow);
    const PassFeatures features = write_style_uniforms(inputs, uniforms_);
    if ((features.map_halo & kAutoColor) != 0)
      add_map_halo_samples(job, style.halo.width, uniforms_);
    if (features.misses_contrast) {
      layouts_.fonts().warn(
          fmt::format("{} cannot reach a contrast of {:g}; change its fill, or its halo's colour",
                      name_of(label), style.halo.ratio));
    }
    const std::size_t uniforms = builder_.add_uniforms(uniforms_);
    const Affine to_pixels = frame_of(label);
    const auto end_pass = [&](int all) {
      builder_.end_pass(
          {number, to_pixels, uniforms, all,
           (all & kTaps) != 0 ? std::max(2 * job.plan.margin_em, job.plan.slope_step_em) : 0,
           &label.style.halo.layers});
    };

    if (features.map_halo != 0) end_pass(features.map_halo | add_shape(job, reach.map_halo));
    if (features.effects != 0) {
      int all = features.effects;
      if ((all & (kHalo | kGlow | kCutOut)) != 0)
        all |= add_shape(job, std::max(reach.bands, (all & kCutOut) != 0 ? reach.letters : 0));
      if ((all & kShadow) != 0) {
        add_fields(job, kShadowSlot, job.plan.fields.at(inputs.shadow_level),
                   job.plan.padded(reach.shadow), {style.shadow.x, style.shadow.y});
      }
      end_pass(all);
    }
    end_pass(features.letters | add_shape(job, reach.letters));
  }

  void add_tints(Job& job) {
    for (const Label::Span& span : job.label->spans) {
      const std::size_t cell = builder_.add_color(premultiplied(span.fill.value_or(Color())));
      if (job.first_tint == 0) job.first_tint = cell;
    }
    const Style::Fill& fill = job.label->style.fill;
    if (job.arrangement == nullptr || fill.gradient.empty() || !fill.texture.empty()) return;
    const Affine plane = gradient_plane(job.text->layout, fill.angle) * kFlipY;
    for (const Arrangement::Placed& part : job.arrangement->parts) {
      const std::size_t cell =
          builder_.add_color(plane_cell(plane * inverse(part.place), kPlaneTint));
      if (job.first_plane == 0) job.first_plane = cell;
    }
  }

  /// Returns the features that this takes.
  int add_shape(const Job& job, double reach_em) {
    const FieldPlan& plan = job.plan;
    const std::size_t last = plan.level_for(reach_em);
    for (std::size_t level = 0; level <= last; ++level) {
      add_fields(job, static_cast<int>(level), plan.fields.at(level),
                 std::min(plan.padded(reach_em), -plan.ranges_em.at(level).outer), {});
    }
    return (last > 0 ? kFarField : 0) | (last > 1 ? kFarthestField : 0);
  }

  void add_fields(const Job& job, int role, const FieldSpec& spec, double reach_em, Vec2 shift) {
    const Label& label = *job.label;
    const double slant = slant_of(label.style);
    const double letter_em = job.plan.letter_em;
    for (std::size_t i = 0; i < job.parts->list.size(); ++i) {
      const Part& part = job.parts->list[i];
      PlacedField field{
          .texels_per_em = job.baked != nullptr ? job.baked->texels_per_em : spec.texels_per_em,
          .to_label = translation(shift) * job.place_of(i) *
                      translation(pen_of(job.text->layout, part, slant)),
          .role = role,
          .tint = job.first_plane != 0 ? job.first_plane + i : 0};
      const Label::Span* span = span_at(label, job.text->layout.glyphs[part.first].cluster);
      if (span != nullptr && span->fill)
        field.tint = job.first_tint + static_cast<std::size_t>(span - label.spans.data());
      if (job.baked != nullptr) {
        field.entry = &fields_.copied(*job.text, part);
        field.to_label = field.to_label * Affine{{1, 0}, {slant, 1}};
      } else if (job.arrangement != nullptr && !job.arrangement->parts[i].bent.empty()) {
        field.entry = &fields_.generated(*job.arrangement, i, spec, letter_em);
        field.to_label = translation(shift) * scaling(letter_em, -letter_em);
      } else {
        field.entry = &fields_.generated(*job.text, part, spec, slant);
      }
      field.needed = job.baked != nullptr ? field.entry->ink
                                          : needed_part(*field.entry, spec, reach_em / letter_em);
      builder_.add_field(field);
    }
  }

  /// As much of the style as a baked atlas can draw. Valid until the next call.
  const Style& narrowed(const StoredAtlas& atlas, const Label& label, double pixels_per_em) {
    const Style& style = label.style;
    const Range range = atlas.range_texels.divided(atlas.texels_per_em);
    const double limit =
        usable_reach_em(style, atlas.range_texels, atlas.texels_per_em, pixels_per_em);
    const Reach reach = reach_of(style);
    if (reach.outer() <= limit && -style.thickness <= range.inner / 2) return style;
    const double needed = atlas_needs(style, atlas.texels_per_em).range_texels;
    if (warned_of_.insert({&atlas, needed}).second) {
      layouts_.fonts().warn(
          fmt::format("a style reaches {:.3g} em and {} holds {:.3g}, so it is narrowed; bake the "
                      "atlas with -pxrange {:g}, or with -style",
                      std::max(reach.outer(), -style.thickness), atlas.name, limit, needed));
    }
    fitted_ = style;
    fitted_.thickness = std::max(style.thickness, -range.inner / 2);
    shrink_to_reach(fitted_, limit);
    return fitted_;
  }

  LayoutCache layouts_;
  FieldStore fields_;
  ListBuilder builder_;
  std::vector<Cell> uniforms_;
  Style fitted_;
  std::set<std::pair<const StoredAtlas*, double>> warned_of_;
};

Typesetter::Typesetter(TypesetterOptions options)
    : state_(std::make_unique<State>(std::move(options))) {}
Typesetter::Typesetter(Typesetter&&) noexcept = default;
Typesetter& Typesetter::operator=(Typesetter&&) noexcept = default;
Typesetter::~Typesetter() = default;

const Layout& Typesetter::lay_out(const Label& label) { return state_->lay_out(label); }

const DrawList& Typesetter::prepare(std::span<const Label> labels, FrameOptions frame) {
  return state_->prepare(labels, frame);
}

}  // namespace isoglyph
