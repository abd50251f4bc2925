#include "api/c_handles.hpp"

#include <algorithm>

namespace isoglyph {

isoglyph_layout CLayout::take(const Layout& layout) {
  glyphs.clear();
  angles.clear();
  sizes.clear();
  for (const Layout::Glyph& g : layout.glyphs) {
    glyphs.push_back({g.index, g.font, g.cluster, g.line, g.x, g.y, g.advance});
    angles.push_back(g.angle);
    sizes.push_back(g.size);
  }
  lines.clear();
  for (const Layout::Line& line : layout.lines)
    lines.push_back({line.left, line.baseline, line.width});
  fonts = layout.fonts;
  font_names.clear();
  for (const std::string& name : fonts) font_names.push_back(name.c_str());
  missing.assign(layout.missing.begin(), layout.missing.end());
  return {glyphs.data(),     glyphs.size(),     lines.data(),   lines.size(),
          font_names.data(), font_names.size(), missing.data(), missing.size(),
          layout.left,       layout.top,        layout.width,   layout.height};
}

GlMap to_gl_map(const isoglyph_gl_map& map) {
  GlMap own{map.texture,
            map.texture_width,
            map.texture_height,
            {map.left, map.top, map.width, map.height},
            {},
            map.has_alpha != 0,
            map.revision};
  if (map.without != nullptr) {
    own.without = [&map](std::span<const std::string> layers) {
      std::vector<const char*> names(layers.size());
      std::ranges::transform(layers, names.begin(), &std::string::c_str);
      return map.without(names.data(), names.size(), map.user);
    };
  }
  return own;
}

OnWarning to_on_warning(void (*on_warning)(const char* message, void* user), void* user) {
  if (on_warning == nullptr) return {};
  return [=](const std::string& message) { on_warning(message.c_str(), user); };
}

}  // namespace isoglyph
