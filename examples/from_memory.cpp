// Draws styled text from a font in memory. It works in a build of the library that does no I/O.
//   from_memory < FONT.ttf > hello.png

#include <cstdio>
#include <vector>

#include <isoglyph/isoglyph.hpp>

int main() {
  // A game would take these bytes from its pack file.
  std::vector<char> font;
  for (int byte = std::getchar(); byte != EOF; byte = std::getchar())
    font.push_back(static_cast<char>(byte));

  isoglyph::Host host;
  host.add("title", isoglyph::Bytes(std::move(font)));

  isoglyph::Label label{.text = "Lisboa", .style = isoglyph::load_style_from(host, "sticker")};
  label.style.font = {"title"};
  label.style.size = 96;
  const isoglyph::Bitmap picture = isoglyph::render({.labels = {label}}, {.host = host});

  const std::vector<std::uint8_t> png = isoglyph::bitmap_to_png(picture);
  return std::fwrite(png.data(), 1, png.size(), stdout) == png.size() ? 0 : 1;
}
