#include "scene/auto_colors.hpp"

#include <algorithm>

#include "image/rgba.hpp"
#include "render/cpu_kernel.hpp"

namespace isoglyph {
namespace {

/// A pixel of the picture, and where its colour goes.
struct Probe {
  int row = 0;
  int column = 0;
  std::uint8_t* to = nullptr;
};

void read_probes(std::vector<Probe> probes, std::span<const FlatLayer> flat_layers,
                 const CpuTarget& frame, const Host& host) {
  constexpr int kRows = 128;
  std::ranges::sort(probes, {}, &Probe::row);
  BackgroundRows background_rows(flat_layers, frame, host);
  Image<std::uint8_t> rows(frame.width, kRows, 4);
  int top = 0;
  for (auto probe = probes.begin(); probe != probes.end(); top += kRows) {
    background_rows.move_to(top, std::min(top + kRows, frame.height));
    if (probe->row < top + kRows) background_rows.compose(rows.view());
    for (; probe != probes.end() && probe->row < top + kRows; ++probe)
      std::copy_n(rows.view().pixel(probe->column, probe->row - top), 4, probe->to);
  }
}

}  // namespace

AutoColors settle_auto_colors(const DrawList& list, std::span<const FlatLayer> flat_layers,
                              const CpuTarget& frame, const Host& host) {
  using namespace core;
  std::vector<const Cell*> labels;
  for (const DrawList::Pass& pass : list.passes) {
    for (std::uint32_t i = 0; i < pass.label_count; ++i) {
      const Cell* label = label_cells(list, pass, i);
      if ((static_cast<int>(label[kContentsCell][1]) & kAutoColor) != 0) labels.push_back(label);
    }
  }
  if (labels.empty()) return {};
  Image<std::uint8_t> samples(kMapHaloSamples, static_cast<int>(labels.size()), 4);
  const auto pixel_of = [&](double place, int size) {
    return static_cast<int>(std::clamp(place * frame.scale, 0.0, size - 1.0));
  };
  std::vector<Probe> probes;
  std::uint8_t* to = samples.view().first_row;
  for (const Cell* label : labels) {
    const Cell* uniforms = uniforms_of(list, label);
    for (const Cell& pair :
         std::span(uniforms + static_cast<int>(uniforms[kMapHaloShape][3]), kMapHaloSamples / 2)) {
      for (std::size_t i = 0; i < 4; i += 2, to += 4) {
        probes.push_back({pixel_of(pair.at(i + 1) - frame.top, frame.height),
                          pixel_of(pair.at(i) - frame.left, frame.width), to});
      }
    }
  }
  read_probes(std::move(probes), flat_layers, frame, host);

  AutoColors settled{{list.table.begin(), list.table.end()}};
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const std::span<std::uint8_t> row = samples.view().row(static_cast<int>(i));
    premultiply(row);
    const Cell color = dominant_among(row);
    Cell* uniforms = &settled.table[static_cast<std::size_t>(labels[i][kContentsCell][0])];
    uniforms[kMapHaloColor] = color;
    uniforms[kMapHaloShape][3] = 0;
    const double alpha = std::max(color[3], 1e-6F);
    settled.by_label[static_cast<std::size_t>(labels[i][kSourceCell][0])] = {
        color[0] / alpha, color[1] / alpha, color[2] / alpha, color[3]};
  }
  return settled;
}

}  // namespace isoglyph
