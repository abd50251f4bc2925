#include "scene/render_scene.hpp"

#include <algorithm>
#include <optional>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/services.hpp"
#include "render/gpu_canvas.hpp"
#include "render/map_levels.hpp"
#include "style/reach.hpp"

namespace isoglyph {
namespace {

using Content = RenderOptions::Content;

constexpr int kStripRows = 512;

/// The rows of the map that a strip needs beyond itself. They are whole texels of the mipmaps that
/// it reads, which are then those of the whole picture.
int margin_for(const PreparedScene& prepared) {
  double deviation = -1;
  for (const Label& label : prepared.scene().labels) {
    if (has_map_halo(label.style) && label.style.halo.mode == Style::Halo::Mode::blur)
      deviation =
          std::max(deviation, label.style.halo.blur * label.style.size * prepared.frame().scale);
  }
  return deviation < 0 ? 0 : 5 << last_level_for(deviation);
}

class Painter {
 public:
  explicit Painter(const PreparedScene& prepared)
      : cpu_(prepared.options().threads, prepared.host()) {
    if (!prepared.options().gpu) return;
    System* system = Services::of(prepared.host()).system();
    if (system == nullptr)
      fail(ErrorCode::unsupported, "this build of isoglyph has no way to a GPU; draw on the CPU");
    gl_ = system->make_gpu_canvas();
  }
  void draw(const DrawList& list, const CpuTarget& target, const CpuMap& map) {
    if (gl_) {
      gl_->draw(list, target, map);
    } else {
      cpu_.draw(list, target, map);
    }
  }

 private:
  CpuRenderer cpu_;
  std::unique_ptr<GpuCanvas> gl_;
};

/// Calls `draw` with each strip of the picture and its first row.
template <class Draw>
Bitmap in_strips(const PreparedScene& prepared, const Draw& draw) {
  const CpuTarget& frame = prepared.frame();
  const std::ptrdiff_t stride = std::ptrdiff_t{4} * frame.width;
  Bitmap bitmap{frame.width, frame.height,
                std::vector<std::uint8_t>(static_cast<std::size_t>(stride * frame.height))};
  for (int top = 0; top < frame.height; top += kStripRows) {
    const int rows = std::min(kStripRows, frame.height - top);
    draw(CpuTarget{bitmap.pixels.data() + (top * stride), frame.width, rows, stride, frame.scale,
                   frame.left, frame.top + (top / frame.scale)},
         top);
    if (prepared.options().on_progress) prepared.options().on_progress(top + rows, frame.height);
  }
  return bitmap;
}

Bitmap draw_on_map(const PreparedScene& prepared, const DrawList& list) {
  const CpuTarget& frame = prepared.frame();
  const int margin = margin_for(prepared);
  const int width = frame.width;
  const int most_rows = std::min(kStripRows + (2 * margin), frame.height);
  Image<std::uint8_t> whole(width, most_rows, 4);
  Image<std::uint8_t> knocked_out(width, most_rows, 4);
  BackgroundRows background_rows(prepared.flat_layers(), frame, prepared.host());
  // Decoding a progressive JPEG takes twice its size, so that is over before the picture is made.
  background_rows.move_to(0, 1);
  const bool has_only_dots = prepared.options().content == Content::labels_and_dots;
  BackgroundRows dot_rows(has_only_dots ? prepared.shown_layers() : std::span<const FlatLayer>(),
                          frame, prepared.host());
  Painter painter(prepared);
  return in_strips(prepared, [&](const CpuTarget& strip, int first_row) {
    const int top = std::max(first_row - margin, 0);
    const int bottom = std::min(first_row + strip.height + margin, frame.height);
    const int rows = bottom - top;
    background_rows.move_to(top, bottom);
    background_rows.compose(whole.view());
    for (int y = 0; y < strip.height && prepared.options().content == Content::all; ++y)
      std::copy_n(whole.view().pixel(0, first_row - top + y), strip.stride_bytes,
                  strip.pixels + (y * strip.stride_bytes));
    if (has_only_dots) {
      dot_rows.move_to(first_row, first_row + strip.height);
      dot_rows.compose({strip.pixels, width, strip.height, 4, strip.stride_bytes});
    }
    const auto without = [&](std::span<const std::string> layers) {
      background_rows.compose(knocked_out.view(), layers);
      return knocked_out.view().first_row;
    };
    painter.draw(
        list, strip,
        {whole.view().first_row,
         width,
         rows,
         0,
         {frame.left, frame.top + (top / frame.scale), width / frame.scale, rows / frame.scale},
         without});
  });
}

/// The knockouts alone, as if all that lay under their layers were white.
Bitmap draw_mask(const PreparedScene& prepared) {
  const RenderOptions& options = prepared.options();
  FlatLayer chosen{options.mask_layer};
  for (const FlatLayer& flat_layer : prepared.flat_layers()) {
    if (flat_layer.name == chosen.name) chosen = flat_layer;
  }
  std::vector<DrawList::Pass> passes;
  std::ranges::copy_if(prepared.list().passes, std::back_inserter(passes),
                       [&](const DrawList::Pass& pass) {
                         return (pass.features & DrawList::kKnockout) != 0 &&
                                (options.mask_layer.empty() || chosen.is_erased_by(pass.without));
                       });
  if (passes.empty() && options.on_warning) {
    options.on_warning(options.mask_layer.empty()
                           ? "no halo has the mode \"knockout\", so the mask is all black"
                           : "no halo knocks out \"" + options.mask_layer +
                                 "\", so the mask is all black");
  }
  DrawList list = prepared.list();
  list.passes = passes;
  static constexpr std::array<std::uint8_t, 4> kBlank{255, 255, 255, 255};
  const CpuMap map{kBlank.data(), 1, 1, 0, {0, 0, 1, 1}, [](auto) { return kBlank.data(); }};
  Painter painter(prepared);
  return in_strips(prepared, [&](const CpuTarget& strip, int) {
    for (std::ptrdiff_t i = 3; i < strip.height * strip.stride_bytes; i += 4) strip.pixels[i] = 255;
    painter.draw(list, strip, map);
  });
}

}  // namespace

Bitmap render(const PreparedScene& prepared) { return render(prepared, prepared.list()); }

Bitmap render(const PreparedScene& prepared, const DrawList& list) {
  Bitmap bitmap;
  with_threads(prepared.host(), prepared.options().threads, [&] {
    bitmap = prepared.options().content == Content::mask ? draw_mask(prepared)
                                                         : draw_on_map(prepared, list);
  });
  return bitmap;
}

Bitmap render(const Scene& scene, const RenderOptions& options) {
  return render(PreparedScene(scene, options));
}

}  // namespace isoglyph
