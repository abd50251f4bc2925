#include "print/pdf_scene.hpp"

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "print/page.hpp"
#include "print/pdf_images.hpp"
#include "print/pdf_label.hpp"
#include "style/reach.hpp"

namespace isoglyph {
namespace {

constexpr double kPdfPointsPerPixel = 72 / kPixelsPerInch;

std::string pdf_circle(const Scene::Dot& dot) {
  // The distance of a control point that makes a cubic most like a quarter of a circle.
  constexpr double kArm = 0.5523;
  const Point<Design> center{dot.x, dot.y};
  Vec2 from{dot.radius, 0};
  Outline circle;
  circle.move_to(center + from);
  for (int quarter = 0; quarter < 4; ++quarter, from = left_of(from)) {
    const Vec2 to = left_of(from);
    circle.cubic_to(center + from + (to * kArm), center + to + (from * kArm), center + to);
  }
  return pdf_path({circle}, 2);
}

class PdfWriter {
 public:
  explicit PdfWriter(const PreparedScene& prepared)
      : prepared_(&prepared),
        page_(page_of(prepared)),
        builder_({}, prepared.host()),
        fonts_(file_),
        rasterizer_(prepared, page_scale() * prepared.options().raster_dpi / kPixelsPerInch),
        document_{&file_, &fonts_, &rasterizer_},
        knockouts_(prepared.shown_layers().size()) {
    const Affine to_points = translation({0, page_.size.y * kPdfPointsPerPixel}) *
                             scaling(kPdfPointsPerPixel, -kPdfPointsPerPixel) * page_.place;
    for (PdfContent* content : {&map_, &halos_, &effects_, &letters_}) content->base = to_points;
  }

  void add(const Label& label, std::size_t number) {
    // With two strokes per pixel, each step is 0.13 mm wide, which the eye cannot see on paper.
    const HaloDetail detail{.strokes_per_pixel = 2 * page_scale(), .most_strokes = 24};
    const VectorLabel shapes(label, prepared_->scene().time_seconds, detail, builder_);
    PdfLabel marks(shapes, document_);
    const std::string_view layer = layer_of(label);
    if (has_map_halo(label.style)) add_map_halo(shapes, marks, number);
    in_layer(effects_, layer, [&] { marks.draw_effects(effects_); });
    in_layer(letters_, layer, [&] { marks.draw_letters(letters_); });
    for (const Typeface* typeface : shapes.geometry().text.typefaces) {
      const auto known = document_.may_embed.find(typeface->id);
      if (known != document_.may_embed.end() && !known->second) restricted_.insert(typeface->name);
    }
  }

  std::string finish() {
    map_.add("{} cm {} W n", pdf_matrix(map_.base, 8), pdf_rectangle(page_.window));
    const std::span<const FlatLayer> layers = prepared_->shown_layers();
    for (std::size_t i = 0; i < layers.size(); ++i)
      in_layer(map_, layers[i].name, [&] { add_background(layers[i], knockouts_[i]); });
    if (!raster_halos_.empty()) draw_bitmap(file_, halos_, rasterizer_.map_halos(raster_halos_), 1);
    for (const PdfContent* pass : {&halos_, &effects_, &letters_}) {
      map_.operators += pass->operators;
      for (const auto& [kind, objects] : pass->resources)
        map_.resources[kind].insert(objects.begin(), objects.end());
    }
    fonts_.finish();
    warn();

    const Vec2 size = page_.size * kPdfPointsPerPixel;
    const PdfObject pages = file_.reserve();
    const PdfObject contents = file_.add(pdf_deflated_stream("", "q\n" + map_.operators + "Q"));
    const PdfObject page = file_.add(
        fmt::format("<</Type/Page/Parent {0} 0 R/MediaBox{1}/TrimBox{1}/Contents {2} 0 R"
                    "/Group<</S/Transparency/CS/DeviceRGB>>{3}>>",
                    pages, pdf_box({0, 0, size.x, size.y}), contents, map_.resources_entry()));
    file_.set(pages, fmt::format("<</Type/Pages/Kids[{} 0 R]/Count 1>>", page));
    const PdfObject catalog = file_.add(
        fmt::format("<</Type/Catalog/Pages {} 0 R/ViewerPreferences<</PrintScaling/None>>{}>>",
                    pages, layers_entry()));
    return file_.finish(catalog, file_.add("<</Producer(isoglyph)>>"));
  }

 private:
  [[nodiscard]] double page_scale() const { return page_.place.x_axis.x; }

  /// Puts what `draw` adds into the optional content group of this name. PDF viewers list these
  /// groups as layers.
  void in_layer(PdfContent& content, std::string_view name, const std::function<void()>& draw) {
    const std::size_t start = content.operators.size();
    draw();
    if (name.empty() || content.operators.size() == start) return;
    const auto [layer, is_new] = layers_.try_emplace(std::string(name));
    if (is_new) {
      const std::u32string characters = characters_of(with_valid_utf8(name));
      layer->second = file_.add(fmt::format("<</Type/OCG/Name{}>>", pdf_text_string(characters)));
    }
    content.operators.insert(
        start,
        fmt::format("/OC{} BDC\n", content.name(PdfContent::Resource::layer, layer->second)));
    content.add("EMC");
  }

  [[nodiscard]] std::string layers_entry() const {
    if (layers_.empty()) return {};
    std::string all;
    for (const auto& [name, object] : layers_) all += fmt::format("{} 0 R ", object);
    return fmt::format("/OCProperties<</OCGs[{0}]/D<</Name(Layers)/Order[{0}]>>>>", all);
  }

  void add_map_halo(const VectorLabel& shapes, PdfLabel& marks, std::size_t number) {
    using enum Style::Halo::Mode;
    const Style::Halo& halo = shapes.label().style.halo;
    const bool has_map = prepared_->options().content == RenderOptions::Content::all;
    if (!marks.has_vector_edges() || halo.mode == blur || halo.mode == contrast ||
        (halo.mode == knockout && !has_map)) {
      raster_halos_.push_back(number);
    } else if (halo.mode == knockout) {
      const Mark mark = knockout_of(shapes);
      for (std::size_t i = 0; i < knockouts_.size(); ++i) {
        if (prepared_->shown_layers()[i].is_erased_by(halo.layers)) marks.draw(knockouts_[i], mark);
      }
    } else {
      in_layer(halos_, layer_of(shapes.label()),
               [&] { marks.draw(halos_, blended_halo_of(shapes, prepared_->auto_color(number))); });
    }
  }

  void paint_background(PdfContent& content, const FlatLayer& layer) {
    const Bounds<Design>& window = page_.window;
    if (!layer.image.empty()) {
      draw_image(file_, content, add_image_file(file_, layer, prepared_->host()),
                 {{window.width(), 0}, {0, window.height()}, {window.left, window.bottom}},
                 layer.opacity);
      return;
    }
    content.add("q {} rg", pdf_color(layer.color));
    const double opacity = layer.opacity * layer.color.alpha;
    if (opacity < 1) set_blending(file_, content, {opacity});
    std::string path = layer.dots.empty() ? pdf_rectangle(window) + ' ' : "";
    for (const Scene::Dot& dot : layer.dots) {
      // Opaque dots are filled one by one, since a printer may have a limit on a path's length.
      if (opacity == 1 && !path.empty()) content.add("{}f", std::exchange(path, {}));
      path += pdf_circle(dot);
    }
    if (!path.empty()) content.add("{}f", path);
    content.add("Q");
  }

  void add_background(const FlatLayer& layer, PdfContent& knockouts) {
    if (knockouts.operators.empty()) {
      paint_background(map_, layer);
      return;
    }
    // An image's own alpha would take the place of the mask, so the layer goes into a group.
    PdfContent group;
    paint_background(group, layer);
    knockouts.operators.insert(0, fmt::format("1 1 1 rg {} f\n", pdf_rectangle(page_.window)));
    const PdfBlending blending{.mask = add_group(file_, knockouts, page_.window)};
    draw_object(file_, map_, add_group(file_, group, page_.window), blending);
  }

  void warn() const {
    constexpr double kLongestUsualSideInches = 200;
    const OnWarning& on_warning = prepared_->options().on_warning;
    if (!on_warning) return;
    for (const std::string& font : restricted_) {
      on_warning(fmt::format(
          "the licence bits of {} forbid embedding it, so the PDF has its letters as paths", font));
    }
    if (std::max(page_.size.x, page_.size.y) > kLongestUsualSideInches * kPixelsPerInch) {
      on_warning(
          "the page is over 200 inches long, which some PDF readers refuse; choose a smaller "
          "paper");
    }
  }

  const PreparedScene* prepared_;
  Page page_;
  GeometryBuilder builder_;
  PdfFile file_;
  PdfFonts fonts_;
  Rasterizer rasterizer_;
  PdfDocument document_;
  PdfContent map_, halos_, effects_, letters_;
  std::vector<PdfContent> knockouts_;  ///< The halos that erase each layer of the background.
  std::vector<std::size_t> raster_halos_;
  std::map<std::string, PdfObject> layers_;
  std::set<std::string> restricted_;
};

}  // namespace

std::string to_pdf(const PreparedScene& prepared) {
  const RenderOptions& options = prepared.options();
  if (options.content == RenderOptions::Content::mask)
    fail("a mask cannot be a PDF; write it as a PNG");
  check_dpi(options.raster_dpi);
  std::string bytes;
  with_threads(prepared.host(), options.threads, [&] {
    PdfWriter writer(prepared);
    for_each_label(prepared.scene(),
                   [&](const Label& label, std::size_t i) { writer.add(label, i); });
    bytes = writer.finish();
  });
  return bytes;
}

}  // namespace isoglyph
