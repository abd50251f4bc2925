#include "formats/svg_scene.hpp"

#include <sstream>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "formats/embedded_images.hpp"
#include "formats/svg_label.hpp"
#include "label/frame.hpp"
#include "print/page.hpp"
#include "print/svg_text.hpp"
#include "style/color_text.hpp"
#include "style/reach.hpp"

namespace isoglyph {
namespace {

using Mode = Style::Halo::Mode;

std::string name_labels(const std::vector<std::size_t>& labels) {
  return fmt::format("labels[{}]{}", labels.front(),
                     labels.size() > 1 ? fmt::format(" and {} more", labels.size() - 1) : "");
}

/// An Inkscape layer, which is a plain group to every other reader.
pugi::xml_node add_svg_layer(pugi::xml_node parent, std::string_view name) {
  return with(parent.append_child("g"), "inkscape:groupmode", "layer", "inkscape:label",
              on_one_line(with_valid_utf8(name)));
}

/// libxml2, and so librsvg, lets go of what it has read only between elements that are near the end
/// of its buffer, and gives up once it holds 10 MB. A comment that is longer than the buffer lets
/// it.
pugi::xml_node with_image(pugi::xml_node image, std::string_view file) {
  constexpr std::size_t kLargeBytes = 100'000;
  constexpr std::size_t kCommentBytes = 8192;
  if (file.size() > kLargeBytes) {
    image.parent()
        .insert_child_after(pugi::node_comment, image)
        .set_value(std::string(kCommentBytes, ' ').c_str());
  }
  return with(image, "preserveAspectRatio", "none", "xlink:href", data_url_of(file));
}

class SvgWriter {
 public:
  explicit SvgWriter(const PreparedScene& prepared)
      : prepared_(&prepared), geometry_builder_({}, prepared.host()) {
    svg_ = with(document_.append_child("svg"), "xmlns", "http://www.w3.org/2000/svg", "xmlns:xlink",
                "http://www.w3.org/1999/xlink", "xmlns:inkscape",
                "http://www.inkscape.org/namespaces/inkscape", "xmlns:sodipodi",
                "http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd");
    defs_ = svg_.append_child("defs");
    set_page();
    for (const FlatLayer& flat_layer : prepared.shown_layers()) add_background(flat_layer);
    if (prepared.options().live_text) return;
    for (const auto& [pass, name] :
         {std::pair(&halos_, "halos"), {&effects_, "effects"}, {&letters_, "letters"}})
      *pass = with(cut_to_map(add_svg_layer(svg_, name)), "id", name);
  }

  void add(const Label& label, std::size_t number) {
    // A steeper edge than a pixel looks sharp, and a blur is smoother than many strokes.
    const HaloDetail detail{
        .strokes_per_pixel = prepared_->frame().scale, .most_strokes = 3, .can_blur = true};
    const VectorLabel shapes(label, prepared_->scene().time_seconds, detail, geometry_builder_);
    if (const StoredAtlas* atlas = shapes.geometry().text.typefaces.front()->atlas.get())
      fail("{} is a baked atlas, which has no outlines; name the font itself", atlas->name);
    const bool wants_live = prepared_->options().live_text;
    const std::string_view obstacle = wants_live ? obstacle_to_live_text(shapes) : "";
    const bool is_live = wants_live && obstacle.empty();
    if (!obstacle.empty() && !live_glyphs_of(shapes).empty()) outlined_[obstacle].push_back(number);
    SvgLabel marks(shapes, fmt::format("label-{}", number), is_live, defs_);

    const std::string name = on_one_line(shapes.text());
    // For editing, all of a label is in one group. Otherwise no halo may cover any letter.
    pugi::xml_node own;
    if (wants_live) own = with(layer_in(svg_, label).append_child("g"), "inkscape:label", name);
    const auto place_in = [&](pugi::xml_node pass) {
      return wants_live ? own : layer_in(pass, label);
    };
    if (const Mark halo = map_halo_of(shapes, marks, number); !halo.is_empty())
      marks.add(place_in(halos_), halo);
    if (const Mark effects = shapes.effects(); !effects.is_empty())
      marks.add(place_in(effects_), effects);
    const bool needs_group = !wants_live || label.style.opacity < 1 || clip_of(label);
    const pugi::xml_node letters = needs_group ? place_in(letters_).append_child("g") : own;
    if (!is_live) with(letters, "role", "img", "aria-label", name);
    marks.add_letters(letters);
    for (const std::string_view effect : effects_beyond_svg(shapes))
      lacking_[effect].push_back(number);
  }

  std::string finish() {
    std::string description;
    const auto warn = [&](const std::string& message) {
      if (prepared_->options().on_warning) prepared_->options().on_warning(message);
      description += message + '\n';
    };
    for (const auto& [effect, labels] : lacking_) {
      warn(fmt::format("the SVG cannot carry {}, which is left out of {}", effect,
                       name_labels(labels)));
    }
    for (const auto& [obstacle, labels] : outlined_) {
      warn(fmt::format("live text cannot have {}, so the SVG has outlines for {}", obstacle,
                       name_labels(labels)));
    }
    if (!description.empty()) svg_.prepend_child("desc").text() = description.c_str();
    std::ostringstream text;
    document_.save(text, " ", pugi::format_default, pugi::encoding_utf8);
    return std::move(text).str();
  }

 private:
  struct Drawn {
    const FlatLayer* flat_layer = nullptr;
    pugi::xml_node node, mask;
  };

  [[nodiscard]] pugi::xml_node covering_all(pugi::xml_node node) const {
    const CpuTarget& frame = prepared_->frame();
    return with(node, "x", frame.left, "y", frame.top, "width", frame.width / frame.scale, "height",
                frame.height / frame.scale);
  }

  void set_page() {
    const RenderOptions& options = prepared_->options();
    const Page page = page_of(*prepared_);
    Bounds<Design> view = page.window;
    if (options.paper_width_mm == 0) {
      with(svg_, "width", prepared_->frame().width, "height", prepared_->frame().height);
    } else {
      with(svg_, "width", fmt::format("{:.7g}mm", options.paper_width_mm), "height",
           fmt::format("{:.7g}mm", options.paper_height_mm));
      view = mapped(Bounds<Design>{0, 0, page.size.x, page.size.y}, inverse(page.place));
      has_margins_ =
          view.width() > page.window.width() + 1 || view.height() > page.window.height() + 1;
    }
    with(svg_, "viewBox",
         fmt::format("{:.9g} {:.9g} {:.9g} {:.9g}", isoglyph::rounded(view.left, 1e6),
                     isoglyph::rounded(view.bottom, 1e6), view.width(), view.height()));
    if (has_margins_)
      static_cast<void>(
          covering_all(with(defs_.append_child("clipPath"), "id", "map").append_child("rect")));
  }

  /// Keeps a layer out of the page's margins.
  [[nodiscard]] pugi::xml_node cut_to_map(pugi::xml_node layer) const {
    return has_margins_ ? with(layer, "clip-path", "url(#map)") : layer;
  }

  /// The layer in `parent` for the labels of one layer of the data.
  pugi::xml_node layer_in(pugi::xml_node parent, const Label& label) {
    const std::string_view name = layer_of(label);
    if (name.empty() && parent != svg_) return parent;
    pugi::xml_node& layer = layers_[{parent, name}];
    if (layer.empty()) {
      layer = add_svg_layer(parent, name.empty() ? "labels" : name);
      if (parent == svg_) layer = cut_to_map(layer);
    }
    return layer;
  }

  void add_background(const FlatLayer& flat_layer) {
    pugi::xml_node layer =
        add_svg_layer(svg_, flat_layer.name.empty() ? "background" : flat_layer.name);
    if (!flat_layer.image.empty()) {
      flat_layers_.push_back({&flat_layer, add_image(flat_layer, layer), {}});
      return;
    }
    pugi::xml_node node = flat_layer.dots.empty() ? covering_all(layer.append_child("rect"))
                                                  : cut_to_map(layer).append_child("g");
    for (const Scene::Dot& dot : flat_layer.dots)
      with(node.append_child("circle"), "cx", dot.x, "cy", dot.y, "r", dot.radius);
    with(node, "fill", to_hex(flat_layer.color), "opacity",
         flat_layer.opacity * flat_layer.color.alpha);
    flat_layers_.push_back({&flat_layer, node, {}});
  }

  pugi::xml_node add_image(const FlatLayer& flat_layer, pugi::xml_node layer) {
    const std::vector<ImageStrip> strips = strips_for_svg(flat_layer, prepared_->host());
    if (strips.size() == 1) {
      return with_image(
          with(covering_all(layer.append_child("image")), "opacity", flat_layer.opacity),
          strips[0].file);
    }
    const CpuTarget& frame = prepared_->frame();
    const double row_height = frame.height / frame.scale / strips.back().bottom;
    pugi::xml_node group = with(layer.append_child("g"), "opacity", flat_layer.opacity);
    for (const auto& [file, top, bottom] : strips) {
      with_image(
          with(group.append_child("image"), "x", frame.left, "y", frame.top + (top * row_height),
               "width", frame.width / frame.scale, "height", (bottom - top) * row_height),
          file);
    }
    return group;
  }

  /// Empty for a knockout, which goes into the masks of the layers that it erases.
  Mark map_halo_of(const VectorLabel& shapes, SvgLabel& marks, std::size_t number) {
    const Style& style = shapes.label().style;
    if (!has_map_halo(style) || style.halo.mode == Mode::blur || style.halo.mode == Mode::contrast)
      return {};
    if (style.halo.mode != Mode::knockout)
      return blended_halo_of(shapes, prepared_->auto_color(number));
    if (prepared_->options().content != RenderOptions::Content::all)
      lacking_["a knockout without its background"].push_back(number);
    for (Drawn& drawn : flat_layers_) {
      if (drawn.flat_layer->is_erased_by(style.halo.layers))
        marks.add_to_mask(mask_of(drawn), knockout_of(shapes));
    }
    return {};
  }

  pugi::xml_node mask_of(Drawn& drawn) {
    if (drawn.mask.empty()) {
      const std::string id = fmt::format("knockout-{}", &drawn - flat_layers_.data());
      drawn.mask =
          covering_all(with(defs_.append_child("mask"), "id", id, "maskUnits", "userSpaceOnUse"));
      with(covering_all(drawn.mask.append_child("rect")), "fill", "#fff");
      with(drawn.node, "mask", fmt::format("url(#{})", id));
    }
    return drawn.mask;
  }

  const PreparedScene* prepared_;
  GeometryBuilder geometry_builder_;
  pugi::xml_document document_;
  pugi::xml_node svg_, defs_, halos_, effects_, letters_;
  std::vector<Drawn> flat_layers_;
  std::map<std::string_view, std::vector<std::size_t>> lacking_, outlined_;
  std::map<std::pair<pugi::xml_node, std::string_view>, pugi::xml_node> layers_;
  bool has_margins_ = false;
};

}  // namespace

std::string to_svg(const PreparedScene& prepared) {
  if (prepared.options().content == RenderOptions::Content::mask)
    fail("a mask cannot be an SVG; write it as a PNG");
  SvgWriter writer(prepared);
  for_each_label(prepared.scene(),
                 [&](const Label& label, std::size_t i) { writer.add(label, i); });
  return writer.finish();
}

}  // namespace isoglyph
