#include "shape/svg.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>

#include <fmt/ranges.h>

#include "base/error.hpp"
#include "geometry/path_data.hpp"
#include "geometry/stroke.hpp"
#include "shape/svg_cascade.hpp"
#include "shape/svg_values.hpp"

namespace isoglyph {
namespace svg {
namespace {

using Names = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view name, Names names) { return std::ranges::count(names, name) > 0; }

/// What an element takes over from its parent.
struct Context {
  Affine to_root;
  Vec2 viewport{100, 100};
  Properties paint{{"fill", "black"}, {"stroke", "none"}};
  int depth = 0;

  /// What 100% is for a length that is neither across nor down.
  [[nodiscard]] double diagonal() const { return length(viewport) / std::numbers::sqrt2; }
};

constexpr std::array kInherited = {
    "fill",           "fill-opacity",     "fill-rule",         "stroke",
    "stroke-opacity", "stroke-width",     "stroke-linecap",    "stroke-linejoin",
    "visibility",     "stroke-dasharray", "stroke-dashoffset", "stroke-miterlimit"};

constexpr std::array kIgnored = {"clip-path",    "mask",       "filter",     "marker",
                                 "marker-start", "marker-mid", "marker-end", "vector-effect"};

/// An element with its properties, and readers of them that fail with its place in the file.
class Element {
 public:
  Element(const SourceText& source, pugi::xml_node node, Properties properties)
      : source_(&source), node_(node), properties_(std::move(properties)) {}

  [[nodiscard]] pugi::xml_node node() const { return node_; }
  [[nodiscard]] std::string_view name() const { return name_of(node_); }

  /// Empty if it is not set.
  [[nodiscard]] std::string_view text(std::string_view key) const {
    const auto found = properties_.find(key);
    if (found == properties_.end() || is_one_of(found->second, {"inherit", "auto"})) return {};
    return found->second;
  }

  [[nodiscard]] double length(std::string_view key, double whole, double fallback = 0) const {
    return text(key).empty() ? fallback : checked(key, parse_length(text(key), whole));
  }

  [[nodiscard]] std::vector<double> lengths(std::string_view key, double whole) const {
    return checked(key, parse_lengths(text(key) == "none" ? "" : text(key), whole));
  }

  template <class T>
  [[nodiscard]] T checked(std::string_view key, std::optional<T> value) const {
    if (!value) error(fmt::format("cannot read {}=\"{:.60}\"", key, text(key)));
    return *value;
  }

  [[noreturn]] void error(std::string_view message) const {
    fail_at(*source_,
            static_cast<std::size_t>(std::max<std::ptrdiff_t>(node_.offset_debug(), 1) - 1),
            fmt::format("in this <{}>, {}", name(), message));
  }

  /// Replaces each `var(--name, fallback)` that is a whole value, and updates `inherited` with the
  /// element's own custom properties. A variable that has no value leaves its property unset.
  void resolve_variables(Properties& inherited) {
    for (const auto& [key, value] : properties_) {
      if (key.starts_with("--")) inherited[key] = value;
    }
    for (auto& [key, value] : properties_) {
      for (int depth = 0; depth < kMaxSvgDepth && value.starts_with("var(") && value.ends_with(')');
           ++depth) {
        const std::string_view inside = std::string_view(value).substr(4, value.size() - 5);
        const std::size_t comma = std::min(inside.find(','), inside.size());
        const auto found = inherited.find(trimmed(inside.substr(0, comma)));
        value = std::string(found != inherited.end()
                                ? found->second
                                : trimmed(inside.substr(std::min(comma + 1, inside.size()))));
      }
    }
  }

  /// As browsers do. Programs that write SVG leave such values as "null" and "undefined".
  void drop_bad_numbers() {
    for (const char* key : {"opacity", "fill-opacity", "stroke-opacity", "stroke-width",
                            "stroke-miterlimit", "stroke-dashoffset", "stroke-dasharray"}) {
      if (text(key) != "none" && !parse_lengths(text(key), 1)) properties_.erase(key);
    }
  }

  /// Fills in what the element does not set from `paint`, and updates that for its children.
  void inherit(Properties& paint) {
    for (const char* key : kInherited) {
      if (!text(key).empty()) paint[key] = text(key);
      properties_[key] = paint[key];
    }
  }

 private:
  const SourceText* source_;
  pugi::xml_node node_;
  Properties properties_;
};

Bounds<Design> view_box_of(const Element& element) {
  const std::vector<double> box = element.lengths("viewBox", 0);
  if (box.empty()) return {};
  if (box.size() != 4) element.error("viewBox needs four numbers");
  return {box[0], box[1], box[0] + box[2], box[1] + box[3]};
}

Affine transform_of(const Element& element, Vec2 viewport) {
  const Affine map = element.checked("transform", parse_transform(element.text("transform")));
  std::vector<std::string_view> words = split(element.text("transform-origin"), ' ');
  std::erase(words, "");
  if (words.empty()) return map;
  words.resize(2, "center");
  if (is_one_of(words[0], {"top", "bottom"}) || is_one_of(words[1], {"left", "right"})) {
    std::swap(words[0], words[1]);
  }
  const auto place = [&](std::string_view word, double whole) {
    if (is_one_of(word, {"left", "top"})) return 0.0;
    if (is_one_of(word, {"right", "bottom"})) return whole;
    return word == "center" ? whole / 2
                            : element.checked("transform-origin", parse_length(word, whole));
  };
  const Vec2 origin{place(words[0], viewport.x), place(words[1], viewport.y)};
  return translation(origin) * map * translation(origin * -1);
}

Vec2 radii_of(const Element& element, Vec2 viewport) {
  const double x = element.length("rx", viewport.x, element.length("ry", viewport.y));
  return {x, element.length("ry", viewport.y, x)};
}

std::string rectangle_data(const Element& element, Vec2 viewport) {
  const Vec2 size{element.length("width", viewport.x), element.length("height", viewport.y)};
  if (size.x <= 0 || size.y <= 0) return {};
  const Vec2 wanted = radii_of(element, viewport);
  const Vec2 r = std::min(wanted.x, wanted.y) > 0
                     ? Vec2{std::min(wanted.x, size.x / 2), std::min(wanted.y, size.y / 2)}
                     : Vec2{};
  const double x = element.length("x", viewport.x);
  const double y = element.length("y", viewport.y);
  return fmt::format("M{1} {4}H{2}{8}{3} {5}V{6}{8}{2} {7}H{1}{8}{0} {6}V{5}{8}{1} {4}Z", x,
                     x + r.x, x + (size.x - r.x), x + size.x, y, y + r.y, y + (size.y - r.y),
                     y + size.y, fmt::format("A{} {} 0 0 1 ", r.x, r.y));
}

/// The path data of any of the shapes, but for a path itself.
std::string path_data_of(const Element& element, const Context& context) {
  const std::string_view name = element.name();
  const auto x = [&](std::string_view key) { return element.length(key, context.viewport.x); };
  const auto y = [&](std::string_view key) { return element.length(key, context.viewport.y); };
  if (name == "rect") return rectangle_data(element, context.viewport);
  if (name == "line") return fmt::format("M{} {} {} {}", x("x1"), y("y1"), x("x2"), y("y2"));
  if (name == "polyline" || name == "polygon") {
    const std::vector<double> numbers = element.lengths("points", 0);
    if (numbers.size() < 2) return {};
    return fmt::format("M{}{}", fmt::join(std::span(numbers).first(numbers.size() / 2 * 2), " "),
                       name == "polygon" ? "Z" : "");
  }
  const Vec2 r = name == "circle" ? Vec2{1, 1} * element.length("r", context.diagonal())
                                  : radii_of(element, context.viewport);
  if (r.x <= 0 || r.y <= 0) return {};
  return fmt::format("M{2} {3}{6}{1} {4}{6}{0} {3}{6}{1} {5}{6}{2} {3}Z", x("cx") - r.x, x("cx"),
                     x("cx") + r.x, y("cy"), y("cy") + r.y, y("cy") - r.y,
                     fmt::format("A{} {} 0 0 1 ", r.x, r.y));
}

Stroke stroke_of(const Element& element, const Context& context) {
  Stroke stroke{.width = element.length("stroke-width", context.diagonal(), 1),
                .miter_limit = element.length("stroke-miterlimit", 1, Stroke().miter_limit),
                .dashes = element.lengths("stroke-dasharray", context.diagonal()),
                .dash_offset = element.length("stroke-dashoffset", context.diagonal())};
  if (element.text("stroke-linecap") == "round") stroke.cap = LineCap::round;
  if (element.text("stroke-linecap") == "square") stroke.cap = LineCap::square;
  if (element.text("stroke-linejoin") == "round") stroke.join = LineJoin::round;
  if (element.text("stroke-linejoin") == "bevel") stroke.join = LineJoin::bevel;
  if (std::ranges::any_of(stroke.dashes, [](double dash) { return dash < 0; })) stroke.dashes = {};
  return stroke;
}

/// One spelling for the colours that icons spell in several ways.
std::string canonical_paint(std::string_view text) {
  std::string paint = to_lower(text);
  if (is_one_of(paint, {"#000", "#000000", "currentcolor"})) return "black";
  if (is_one_of(paint, {"#fff", "#ffffff"})) return "white";
  return paint;
}

/// Whether a paint is none, or a colour whose alpha is 0.
bool is_clear(std::string_view paint) {
  if (paint.starts_with('#'))
    return (paint.size() == 5 && paint.ends_with('0')) ||
           (paint.size() == 9 && paint.ends_with("00"));
  if (paint.ends_with(')') &&
      (paint.find('/') != std::string_view::npos || std::ranges::count(paint, ',') == 3)) {
    paint.remove_suffix(1);
    return parse_length(trimmed(paint.substr(paint.find_last_of(",/") + 1)), 1) == 0;
  }
  return is_one_of(paint, {"none", "transparent"});
}

class Reader {
 public:
  Reader(const SourceText& source, FillRule fill_rule) : source_(&source), fill_rule_(fill_rule) {}

  Drawing read(pugi::xml_node root) && {
    root.parent().find_node([&](pugi::xml_node node) {
      index(node);
      return false;
    });
    const Element element(*source_, root, sheet_.properties_of(root));
    if (element.name() != "svg") element.error("expected <svg>: this is not an SVG file");
    drawing_.y_down = true;
    drawing_.view_box = view_box_of(element);
    if (!drawing_.view_box.has_area()) {
      drawing_.view_box = {0, 0, element.length("width", 0), element.length("height", 0)};
    }
    Context context;
    if (drawing_.view_box.has_area()) {
      context.viewport = {drawing_.view_box.width(), drawing_.view_box.height()};
    }
    visit(root, context, {});
    return finish();
  }

 private:
  void index(pugi::xml_node node) {
    if (!node.attribute("id").empty()) by_id_.emplace(node.attribute("id").value(), node);
    if (name_of(node) != "style") return;
    for (const pugi::xml_node text : node.children()) {
      for (const std::string& selector : sheet_.add(text.value())) {
        left_out_.insert(fmt::format("the style rule \"{}\"", selector));
      }
    }
  }

  Drawing finish() {
    const std::string left_out = fmt::format("{}", fmt::join(left_out_, ", "));
    if (drawing_.shape.empty()) {
      fail(ErrorCode::bad_document, "{} fills and strokes nothing{}", source_->name,
           left_out.empty() ? "" : " but what is not supported: " + left_out);
    }
    if (!left_out.empty()) {
      drawing_.warnings.push_back(
          fmt::format("{}: not supported, and ignored: {}", source_->name, left_out));
    }
    if (paints_.size() > 1) {
      drawing_.warnings.push_back(
          fmt::format("{}: its {} colours become one shape, since a field has one colour",
                      source_->name, paints_.size()));
    }
    drawing_.bounds = tight_bounds(drawing_.shape);
    return std::move(drawing_);
  }

  /// `user` is the `use` element that this one is drawn for, if any.
  // NOLINTNEXTLINE(misc-no-recursion): to kMaxSvgDepth.
  void visit(pugi::xml_node node, Context context, const Element* user) {
    Element element(*source_, node, sheet_.properties_of(node));
    const std::string_view name = element.name();
    element.resolve_variables(context.paint);
    element.drop_bad_numbers();
    if (element.text("display") == "none") return;
    if (is_one_of(name, {"text", "image", "foreignObject", "flowRoot"})) {
      left_out_.insert(fmt::format("<{}>", name));
    }
    const bool is_viewport = name == "svg" || (name == "symbol" && user != nullptr);
    const bool is_shape =
        is_one_of(name, {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"});
    if (!is_viewport && !is_shape && !is_one_of(name, {"g", "a", "switch", "use"})) return;
    if (!shows(element, "opacity")) return;
    enter(element, context);
    if (is_viewport && context.depth > 1) enter_viewport(element, user, context);

    if (is_shape) {
      draw(element, context);
    } else if (name == "use") {
      context.to_root = context.to_root * translation({element.length("x", context.viewport.x),
                                                       element.length("y", context.viewport.y)});
      if (const pugi::xml_node target = target_of(element)) visit(target, context, &element);
    } else {
      for (const pugi::xml_node child : node.children()) {
        if (child.type() != pugi::node_element) continue;
        if (name == "switch" && !child.attribute("requiredExtensions").empty()) continue;
        visit(child, context, nullptr);
        if (name == "switch") break;
      }
    }
  }

  void enter(Element& element, Context& context) {
    if (++context.depth > kMaxSvgDepth) {
      element.error(fmt::format(
          "elements nest over the limit of {} deep; does a <use> refer to itself?", kMaxSvgDepth));
    }
    if (++visited_ > kMaxSvgElements) {
      fail(ErrorCode::over_limit, "{} draws over the limit of {} elements; simplify it",
           source_->name, kMaxSvgElements);
    }
    for (const char* key : kIgnored) {
      if (!is_one_of(element.text(key), {"", "none"})) left_out_.insert(key);
    }
    if (element.text("transform-box") == "fill-box") left_out_.insert("transform-box");
    if (element.text("style").starts_with('&')) left_out_.insert("a style that is an entity");
    element.inherit(context.paint);
    context.to_root = context.to_root * transform_of(element, context.viewport);
  }

  static void enter_viewport(const Element& element, const Element* user, Context& context) {
    const auto side = [&](std::string_view key, double whole) {
      const double own = element.length(key, whole, whole);
      return user != nullptr ? user->length(key, whole, own) : own;
    };
    const Vec2 outer = context.viewport;
    context.viewport = {side("width", outer.x), side("height", outer.y)};
    context.to_root =
        context.to_root * translation({element.length("x", outer.x), element.length("y", outer.y)});
    const Bounds<Design> box = view_box_of(element);
    if (!box.has_area()) return;
    context.to_root =
        context.to_root * fit_view_box(box, context.viewport, element.text("preserveAspectRatio"));
    context.viewport = {box.width(), box.height()};
  }

  pugi::xml_node target_of(const Element& use) {
    const std::string_view link = use.text(use.text("href").empty() ? "xlink:href" : "href");
    const auto found = link.starts_with('#') ? by_id_.find(link.substr(1)) : by_id_.end();
    if (found != by_id_.end()) return found->second;
    left_out_.insert(fmt::format("<use> of \"{:.60}\", which is not in the file", link));
    return {};
  }

  /// Whatever shows at all is solid.
  bool shows(const Element& element, const std::string& opacity_key) {
    const double opacity = element.length(opacity_key, 1, 1);
    if (opacity > 0 && opacity < 1) left_out_.insert(opacity_key);
    return opacity > 0;
  }

  /// Whether the element's fill or stroke shows.
  bool paints(const Element& element, const std::string& key) {
    const std::string paint = canonical_paint(element.text(key));
    if (is_clear(paint) || !shows(element, key + "-opacity")) {
      return false;
    }
    paints_.insert(paint);
    return true;
  }

  void draw(const Element& element, const Context& context) {
    if (is_one_of(element.text("visibility"), {"hidden", "collapse"})) return;
    const bool is_path = element.name() == "path";
    const std::string made = is_path ? "" : path_data_of(element, context);
    const std::string_view data = is_path ? element.node().attribute("d").value() : made.c_str();
    PathData path = parse_path_data(data);
    if (path.error_offset) {
      element.error(fmt::format("cannot read the path data at its character {}: \"{:.20}\"",
                                *path.error_offset + 1, data.substr(*path.error_offset)));
    }
    const Stroke stroke = stroke_of(element, context);
    path.outline.fill_rule = fill_rule_;
    if (element.text("fill-rule") == "evenodd") path.outline.fill_rule = FillRule::evenodd;
    if (element.text("fill-rule") == "nonzero") path.outline.fill_rule = FillRule::nonzero;
    if (element.name() != "line" && tight_bounds(path.outline).has_area() &&
        paints(element, "fill")) {
      add(transformed(path.outline, context.to_root));
    }
    if (stroke.width > 0 && paints(element, "stroke")) {
      if (!stroke.dashes.empty() && !element.text("pathLength").empty())
        left_out_.insert("pathLength");
      add(transformed(outline_of_stroke(path.outline, path.closed, stroke), context.to_root));
    }
  }

  void add(Outline outline) {
    points_ += outline.points.size();
    require_few_points(points_);
    if (!outline.verbs.empty()) drawing_.shape.push_back(std::move(outline));
  }

  const SourceText* source_;
  FillRule fill_rule_;
  StyleSheet sheet_;
  std::map<std::string_view, pugi::xml_node> by_id_;
  std::set<std::string> left_out_, paints_;
  int visited_ = 0;
  std::size_t points_ = 0;
  Drawing drawing_;
};

}  // namespace
}  // namespace svg

Drawing parse_svg(const SourceText& source, FillRule fill_rule) {
  // Before the tree is built, which takes twenty times the text's memory. An element has two tags.
  if (std::ranges::count(source.text, '<') > std::ptrdiff_t{2} * kMaxSvgElements)
    fail(ErrorCode::over_limit, "{} has over the limit of {} elements; simplify it", source.name,
         kMaxSvgElements);
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(
      source.text.data(), source.text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    fail_at(source, static_cast<std::size_t>(result.offset),
            fmt::format("this is not well-formed XML: {}", to_lower(result.description())));
  }
  return svg::Reader(source, fill_rule).read(document.document_element());
}

}  // namespace isoglyph
