#include <isoglyph/isoglyph.hpp>

int main() {
  isoglyph::Label label{.text = "Lisboa", .style = isoglyph::load_style("sticker")};
  label.style.size = 96;
  isoglyph::save_png(isoglyph::render({.labels = {label}}), "hello.png");
}
