#include "isoglyph/typesetter.hpp"

#include <cmath>

#include "base/services.hpp"
#include "label/frame.hpp"
#include "render/layout_cache.hpp"
#include "render/list_builder.hpp"
#include "style/limits.hpp"
#include "style/overshoot.hpp"

namespace isoglyph {

class Typesetter::State {
 public:
  explicit State(TypesetterOptions options)
      : layouts_(std::move(options.on_warning), host_or_default(options.host)),
        fields_(options.max_atlas_pages, layouts_.fonts().host()),
        meshes_(fields_, layouts_.fonts()) {}

  const Layout& lay_out(const Label& label) {
    layouts_.trim();
    return layouts_.measure(clamped(label)).layout();
  }

  TextGeometry text_geometry(const Label& label) {
    layouts_.trim();
    return layouts_.text_geometry(clamped(label));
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
        add(clamped(label), static_cast<std::size_t>(&label - labels.data()), frame);
      } catch (const Error& error) {
        if (labels.size() == 1) throw;
        fail(error.code(), "labels[{}]: {}", &label - labels.data(), error.what());
      }
    }
    return builder_.finish(fields_.atlas());
  }

 private:
  /// Valid until the next call.
  const Label& clamped(const Label& label) {
    if (!overshoots(label)) return label;  // NOLINT(*-return-const-ref-from-parameter)
    clamped_ = label;
    clamp_overshoot(clamped_);
    return clamped_;
  }

  void add(const Label& label, std::size_t number, FrameOptions frame) {
    LayoutCache::Entry& entry = layouts_.find(label);
    layouts_.keep(entry);
    const Parts& parts = layouts_.parts_of(entry, label);
    poses_.clear();
    if (entry.set.splits_clusters) {
      if (std::exchange(entry.clustered_parts, &parts) != &parts)
        find_part_clusters(label, entry.set, parts, entry.clusters);
      pose_parts({}, frame.time_seconds, label, entry.set, parts, entry.clusters, poses_);
    }
    meshes_.build({&label, &entry.set, &parts, label.style.size * frame.scale, frame.time_seconds,
                   frame_of(label), false, poses_});
    builder_.add(meshes_.mesh(), label, number);
  }

  LayoutCache layouts_;
  FieldStore fields_;
  MeshBuilder meshes_;
  ListBuilder builder_;
  Label clamped_;
  std::vector<PartPose> poses_;
};

Typesetter::Typesetter(TypesetterOptions options)
    : state_(std::make_unique<State>(std::move(options))) {}
Typesetter::Typesetter(Typesetter&&) noexcept = default;
Typesetter& Typesetter::operator=(Typesetter&&) noexcept = default;
Typesetter::~Typesetter() = default;

const Layout& Typesetter::lay_out(const Label& label) { return state_->lay_out(label); }

TextGeometry Typesetter::text_geometry(const Label& label) { return state_->text_geometry(label); }

const DrawList& Typesetter::prepare(std::span<const Label> labels, FrameOptions frame) {
  return state_->prepare(labels, frame);
}

}  // namespace isoglyph
