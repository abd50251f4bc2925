#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/options.hpp"
#include "image/formats.hpp"
#include "shape/framing.hpp"

namespace isoglyph::cli {

struct ShapeInput {
  enum class From : std::uint8_t { glyph, ligatures, svg, text, file, standard_input };
  From from = From::text;
  std::string value;     ///< A font, a file's name, or the description itself.
  std::uint32_t id = 0;  ///< A glyph's code point or index.
  bool by_index = false;
};

enum class FontScaling : std::uint8_t { sixty_fourths, em, font_units };
enum class Winding : std::uint8_t { keep, reverse, guess };
enum class Preprocessing : std::uint8_t { none, winding, full };

struct TestRender {
  std::filesystem::path path;
  int width = 0;
  int height = 0;
};

struct ShapeSettings {
  std::optional<ShapeInput> input;
  std::optional<int> face;
  std::optional<FontScaling> font_scaling;
  bool flip_y = false;
  Winding winding = Winding::keep;
  Preprocessing preprocessing = Preprocessing::none;
  bool scanline = true;
  FillRule fill_rule = FillRule::nonzero;
  std::optional<std::string> edge_colors;

  FieldOptions field;
  FramingOptions framing;
  bool translated = false;
  int threads = 0;

  bool metrics_only = false;
  std::optional<std::filesystem::path> output;
  bool to_stdout = false;
  bool godot_import = false;
  std::optional<ImageFormat> format;
  bool print_metrics = false;
  bool estimate_error = false;
  std::optional<std::filesystem::path> export_shape, export_svg;
  std::optional<TestRender> test_render, test_render_multi;
};

/// Empty if the help or the version was asked for.
std::optional<ShapeSettings> parse_shape_settings(const Invocation& invocation);

}  // namespace isoglyph::cli
