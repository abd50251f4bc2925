#include "formats/svg_scene.hpp"

#include <sstream>

#include "base/error.hpp"
#include "base/services.hpp"
#include "base/text.hpp"
#include "formats/svg_label.hpp"
#include "style/reach.hpp"

namespace isoglyph {
namespace {

using Mode = Style::Halo::Mode;

constexpr std::size_t kMaxImageBytes = std::size_t{512} << 20U;

std::string data_url_of_file(const std::filesystem::path& image, const Host& host) {
  const PictureReader checked(image, host);
  return data_url_of(Services::of(host).read(image, kMaxImageBytes));
}

class SvgWriter {
 public:
  explicit SvgWriter(const PreparedScene& prepared)
      : prepared_(&prepared), geometry_builder_({}, prepared.host()) {
    const CpuTarget& frame = prepared.frame();
    svg_ = with(document_.append_child("svg"), "xmlns", "http://www.w3.org/2000/svg", "xmlns:xlink",
                "http://www.w3.org/1999/xlink", "width", frame.width, "height", frame.height,
                "viewBox",
                fmt::format("{:.9g} {:.9g} {:.9g} {:.9g}", frame.left, frame.top,
                            frame.width / frame.scale, frame.height / frame.scale));
    defs_ = svg_.append_child("defs");
    if (prepared.options().content == RenderOptions::Content::all) {
      for (const FlatLayer& flat_layer : prepared.flat_layers()) add_layer(flat_layer);
    }
    halos_ = with(svg_.append_child("g"), "id", "halos");
    effects_ = with(svg_.append_child("g"), "id", "effects");
    letters_ = with(svg_.append_child("g"), "id", "letters");
  }

  void add(const Label& label, std::size_t number) {
    const SvgLabel shapes(label, fmt::format("label-{}", number), prepared_->scene().time_seconds,
                          geometry_builder_, defs_);
    if (has_map_halo(label.style)) add_map_halo(label, shapes, number);
    shapes.add_effects(effects_);
    shapes.add_letters(
        with(letters_.append_child("g"), "role", "img", "aria-label", on_one_line(shapes.text())));
    for (const std::string_view effect : shapes.effects_beyond_svg())
      lacking_[effect].push_back(number);
  }

  std::string finish() {
    std::string description;
    for (const auto& [effect, labels] : lacking_) {
      const std::string message = fmt::format(
          "the SVG cannot carry {}, which is left out of labels[{}]{}", effect, labels.front(),
          labels.size() > 1 ? fmt::format(" and {} more", labels.size() - 1) : "");
      if (prepared_->options().on_warning) prepared_->options().on_warning(message);
      description += message + '\n';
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

  void add_layer(const FlatLayer& flat_layer) {
    pugi::xml_node node =
        flat_layer.dots.empty()
            ? covering_all(svg_.append_child(flat_layer.image.empty() ? "rect" : "image"))
            : svg_.append_child("g");
    for (const Scene::Dot& dot : flat_layer.dots)
      with(node.append_child("circle"), "cx", dot.x, "cy", dot.y, "r", dot.radius);
    if (flat_layer.image.empty()) {
      with(node, "fill", to_hex(flat_layer.color), "opacity",
           flat_layer.opacity * flat_layer.color.alpha);
    } else {
      with(node, "opacity", flat_layer.opacity, "preserveAspectRatio", "none", "xlink:href",
           data_url_of_file(flat_layer.image, prepared_->host()));
    }
    flat_layers_.push_back({&flat_layer, node, {}});
  }

  void add_map_halo(const Label& label, const SvgLabel& shapes, std::size_t number) {
    const Style::Halo& halo = label.style.halo;
    const double strength = strength_of(halo) * label.style.opacity;
    if (halo.mode == Mode::knockout) {
      if (flat_layers_.empty()) lacking_["a knockout without its background"].push_back(number);
      for (Drawn& drawn : flat_layers_) {
        if (drawn.flat_layer->is_erased_by(halo.layers))
          shapes.add_halo(mask_of(drawn), {0, 0, 0, 1}, strength);
      }
    } else if (halo.mode != Mode::blur && halo.mode != Mode::contrast) {
      constexpr std::array kBlends = {"normal", "lighten", "darken", "screen", "multiply"};
      const Color color = halo.auto_color
                              ? prepared_->auto_color(number)
                              : Color{halo.color.red, halo.color.green, halo.color.blue, 1};
      with(shapes.add_halo(halos_, color, strength * color.alpha), "style",
           fmt::format("mix-blend-mode:{}", kBlends.at(static_cast<std::size_t>(halo.mode))));
    }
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
  std::map<std::string_view, std::vector<std::size_t>> lacking_;
};

}  // namespace

std::string to_svg(const PreparedScene& prepared) {
  if (prepared.options().content == RenderOptions::Content::mask)
    fail("a mask cannot be an SVG; write it as a PNG");
  SvgWriter writer(prepared);
  const std::vector<Label>& labels = prepared.scene().labels;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    try {
      writer.add(labels[i], i);
    } catch (const Error& error) {
      fail(error.code(), "labels[{}]: {}", i, error.what());
    }
  }
  return writer.finish();
}

}  // namespace isoglyph
