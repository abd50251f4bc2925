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
  /// Maps the scene's pixels to the stream's initial coordinate space, in which patterns are
  /// placed.
  Affine base{};

  /// Adds one line of operators.
  template <class... Args>
  void add(fmt::format_string<Args...> line, Args&&... args) {
    operators += fmt::vformat(line, fmt::make_format_args(args...));
    operators += '\n';
  }
  /// Adds an object to the resources, and returns the name by which operators refer to it.
  std::string name(Resource kind, PdfObject object);
  /// The entry /Resources.
  [[nodiscard]] std::string resources_entry() const;
};

/// How paint is composited over the backdrop.
struct PdfBlending {
  double opacity = 1;
  Style::Halo::Mode mode = Style::Halo::Mode::paint;
  PdfObject mask = 0;  ///< A group that is white where the paint shows, or 0 for no mask.

  [[nodiscard]] bool is_plain() const {
    return opacity == 1 && mode == Style::Halo::Mode::paint && mask == 0;
  }
};

/// The blending applies until the next Q operator.
void set_blending(PdfFile& file, PdfContent& content, const PdfBlending& blending);
/// A transparency group: a form whose paint is blended as a whole.
PdfObject add_group(PdfFile& file, const PdfContent& content, const Bounds<Design>& box);
/// Draws a form or an image.
void draw_object(PdfFile& file, PdfContent& content, PdfObject object, const PdfBlending& blending);

/// Formats a colour as three numbers.
std::string pdf_color(const Color& color);
/// Returns the operators that build a path, without an operator that paints it.
std::string pdf_path(const Shape& shape, int decimals);
std::string pdf_rectangle(const Bounds<Design>& box);

}  // namespace isoglyph
