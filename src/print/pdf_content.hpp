#pragma once

#include <map>
#include <set>
#include <string>

#include <fmt/format.h>

#include "isoglyph/style.hpp"
#include "print/pdf_file.hpp"

namespace isoglyph {

/// The operators of a page or a form, and the resources that they name. They draw in the scene's
/// pixels.
struct PdfContent {
  enum class Resource : std::uint8_t { state, font, pattern, layer, object };

  std::string operators{};
  std::map<Resource, std::set<PdfObject>> resources{};
  /// From the scene's pixels to the space in which the stream starts, which patterns are placed in.
  Affine base{};

  /// Adds one line of operators.
  template <class... Args>
  void add(fmt::format_string<Args...> line, Args&&... args) {
    operators += fmt::vformat(line, fmt::make_format_args(args...));
    operators += '\n';
  }
  /// The name by which the operators may use the object.
  std::string name(Resource kind, PdfObject object);
  /// The entry /Resources.
  [[nodiscard]] std::string resources_entry() const;
};

/// How something is laid over what is there.
struct PdfBlending {
  double opacity = 1;
  Style::Halo::Mode mode = Style::Halo::Mode::paint;
  PdfObject mask = 0;  ///< A group that is white where paint shows. 0 is none.

  [[nodiscard]] bool is_plain() const {
    return opacity == 1 && mode == Style::Halo::Mode::paint && mask == 0;
  }
};

/// It holds until the next Q.
void set_blending(PdfFile& file, PdfContent& content, const PdfBlending& blending);
/// A transparency group: a form whose paint is blended as a whole.
PdfObject add_group(PdfFile& file, const PdfContent& content, const Bounds<Design>& box);
/// Draws a form or an image.
void draw_object(PdfFile& file, PdfContent& content, PdfObject object, const PdfBlending& blending);

/// Three numbers.
std::string pdf_color(const Color& color);
/// The operators that build a path, but none that paints it.
std::string pdf_path(const Shape& shape, int decimals);
std::string pdf_rectangle(const Bounds<Design>& box);

}  // namespace isoglyph
