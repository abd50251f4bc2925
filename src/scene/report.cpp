#include "scene/report.hpp"

#include "label/feature.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "label/markup.hpp"
#include "render/cpu_kernel.hpp"
#include "style/contrast.hpp"
#include "style/reach.hpp"

namespace isoglyph {
namespace {

constexpr int kBandRows = 128;
constexpr Color kPaper{1, 1, 1, 1};

/// Pixels of one row that one label inks.
struct InkRun {
  int row = 0;
  int left = 0;
  int right = 0;
  std::uint32_t label = 0;
};

Color color_at(const std::uint8_t* pixel) {
  return {pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0, pixel[3] / 255.0};
}

Color over(const Color& top, const Color& opaque) {
  return {std::lerp(opaque.red, top.red, top.alpha), std::lerp(opaque.green, top.green, top.alpha),
          std::lerp(opaque.blue, top.blue, top.alpha), 1};
}

/// Its letters in two plain styles, which tell where they are and what colour they have.
struct Probes {
  Label shape;  ///< Red inside the fill, green for a pixel round it, and then blue to the last
                ///< outline.
  Label color;  ///< The fill, carried on past that pixel.
  bool has_wide_outlines = false;
};

Probes probes_of(const Label& given, double scale) {
  Label label = without_markup(given);
  for (Label::Span& span : label.spans) {
    span.outlines.reset();
    span.glow.reset();
    span.shadow.reset();
    span.highlight.reset();
  }
  Style& style = label.style;
  const double pixel_em = std::min(1 / (style.size * scale), 0.25);
  const Style::Fill& fill = style.fill;
  // Hollow letters are read by their outlines.
  if (fill.color.alpha == 0 && fill.gradient.empty() && fill.by_edge.empty() &&
      fill.texture.empty() && !style.outlines.empty()) {
    style.thickness = std::min(style.thickness + total_outline_width(style), 0.5);
    style.fill = {style.outlines.back().color};
    style.outlines.clear();
  }
  const double outlines = total_outline_width(style);
  style.outlines.clear();
  style.ramp.clear();
  style.glow = {};
  style.shadow = {};
  style.halo = {};
  style.bevel = {};
  style.antialias = style.gamma = 1;

  Probes probes{label, label, outlines > pixel_em};
  probes.color.style.thickness = std::min(style.thickness + (2 * pixel_em), 0.5);
  for (Label::Span& span : probes.shape.spans) {
    span.fill.reset();
    span.paint.reset();
    span.opacity = 1;
  }
  Style& shape = probes.shape.style;
  shape.fill = {{1, 0, 0, 1}};
  shape.opacity = 1;
  // Or the pixels that count could hold a trace of the letter itself.
  shape.thickness = std::min(shape.thickness + (pixel_em / 10), 0.5);
  shape.outlines = {{pixel_em, {0, 1, 0, 1}, Style::Join::round}};
  if (probes.has_wide_outlines)
    shape.outlines.push_back({outlines - pixel_em, {0, 0, 1, 1}, Style::Join::round});
  return probes;
}

/// The pixels that a list's first label may touch, as far as a picture's own size beyond it.
PixelBox pixels_of(const DrawList& list, const CpuTarget& frame, bool& goes_further) {
  const auto [left, top, right, bottom] = label_cells(list, list.passes.front(), 0)[kBoundsCell];
  const double margin = std::max(frame.width, frame.height);
  const auto pixel = [&](double place, int size) {
    const double held = std::clamp(place * frame.scale, -margin, size + margin);
    goes_further = goes_further || held != place * frame.scale;
    return static_cast<int>(std::floor(held));
  };
  return {pixel(left - frame.left, frame.width), pixel(top - frame.top, frame.height),
          pixel(right - frame.left, frame.width) + 1, pixel(bottom - frame.top, frame.height) + 1};
}

class Inspector {
 public:
  Inspector(PreparedScene& prepared, const Bitmap& picture)
      : prepared_(&prepared), picture_(&picture) {}

  LabelReport inspect(const Label& label, std::uint32_t number) {
    LabelReport report;
    if (label.style.opacity == 0) return report;
    const CpuTarget& frame = prepared_->frame();
    const Probes probes = probes_of(label, frame.scale);
    const DrawList& first = prepare(probes.shape);
    if (first.passes.empty()) return report;
    const PixelBox box = pixels_of(first, frame, report.leaves_map);
    for (int top = box.top; top < box.bottom; top += kBandRows) {
      const PixelBox band{box.left, top, box.right, std::min(top + kBandRows, box.bottom)};
      draw(probes.shape, band, shape_);
      draw(probes.color, band, color_);
      read_band(band, probes.has_wide_outlines, number, report);
    }
    return report;
  }

  std::vector<InkRun>& runs() { return runs_; }

 private:
  const DrawList& prepare(const Label& label) {
    return prepared_->typesetter().prepare(
        {&label, 1}, {prepared_->frame().scale, prepared_->scene().time_seconds});
  }

  void draw(const Label& label, const PixelBox& box, std::vector<std::uint8_t>& pixels) {
    const CpuTarget& frame = prepared_->frame();
    const int width = box.right - box.left;
    const int height = box.bottom - box.top;
    pixels.assign(std::size_t{4} * static_cast<std::size_t>(width * height), 0);
    renderer_.draw(prepare(label),
                   {pixels.data(), width, height, 0, frame.scale,
                    frame.left + (box.left / frame.scale), frame.top + (box.top / frame.scale)});
  }

  void read_band(const PixelBox& band, bool has_wide_outlines, std::uint32_t number,
                 LabelReport& report) {
    std::size_t at = 0;
    for (int y = band.top; y < band.bottom; ++y) {
      for (int x = band.left; x < band.right; ++x, at += 4) {
        const std::uint8_t* shape = &shape_[at];
        const bool is_ink = (has_wide_outlines ? 255 : shape[0]) * shape[3] > 255 * 127;
        if (x < 0 || y < 0 || x >= picture_->width || y >= picture_->height) {
          report.leaves_map = report.leaves_map || is_ink;
          continue;
        }
        if (is_ink) add_ink(x, y, number);
        if (shape[0] == 0 && shape[1] * shape[3] > 255 * 127)
          measure(color_at(&color_[at]), x, y, report);
      }
    }
  }

  void add_ink(int x, int y, std::uint32_t label) {
    if (runs_.empty() || runs_.back().label != label || runs_.back().row != y ||
        runs_.back().right != x)
      runs_.push_back({y, x, x, label});
    ++runs_.back().right;
  }

  void measure(const Color& letter, int x, int y, LabelReport& report) const {
    const Color behind =
        over(color_at(picture_->pixels.data() + (4 * ((std::ptrdiff_t{y} * picture_->width) + x))),
             kPaper);
    const double contrast = contrast_between(over(letter, behind), behind);
    if (report.contrast && *report.contrast <= contrast) return;
    const CpuTarget& frame = prepared_->frame();
    report.contrast = contrast;
    report.worst_at = {frame.left + (x / frame.scale), frame.top + (y / frame.scale)};
  }

  PreparedScene* prepared_;
  const Bitmap* picture_;
  CpuRenderer renderer_{1};
  std::vector<std::uint8_t> shape_, color_;
  std::vector<InkRun> runs_;
};

/// Whether the first label is the plate of a shield, and the second is the number on it.
bool is_plate_of(const Label& plate, const Label& number) {
  return !number.feature.empty() && plate.feature == number.feature + std::string(kIconSuffix);
}

void find_collisions(std::vector<InkRun>& runs, std::span<const Label> labels,
                     std::vector<LabelReport>& reports) {
  std::ranges::sort(runs, {}, [](const InkRun& run) { return std::pair(run.row, run.left); });
  std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for (auto run = runs.begin(); run != runs.end(); ++run) {
    for (auto next = run + 1;
         next != runs.end() && next->row == run->row && next->left < run->right; ++next)
      pairs.insert({{run->label, next->label}, {next->label, run->label}});
  }
  for (const auto& [label, other] : pairs) {
    if (!is_plate_of(labels[label], labels[other]) && !is_plate_of(labels[other], labels[label]))
      reports[label].collides_with.push_back(other);
  }
}

}  // namespace

std::vector<LabelReport> report_on(PreparedScene& prepared, const Bitmap& picture) {
  Inspector inspector(prepared, picture);
  std::vector<LabelReport> reports;
  for (const Label& label : prepared.scene().labels)
    reports.push_back(inspector.inspect(label, static_cast<std::uint32_t>(reports.size())));
  find_collisions(inspector.runs(), prepared.scene().labels, reports);
  return reports;
}

}  // namespace isoglyph
