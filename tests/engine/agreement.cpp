// Holds every system to the same results. The Linux build writes them, and each other build
// compares its own with them. It uses only the public interface.
//   agreement (write | check) FOLDER FONT...

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <iostream>
#include <sstream>

#include <isoglyph/isoglyph.hpp>

namespace {

using namespace isoglyph;
using Levels = std::vector<std::uint8_t>;

std::string read_all(const std::string& path) {
  return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
}

class Results {
 public:
  Results(bool is_writing, std::string folder)
      : is_writing_(is_writing), folder_(std::move(folder)) {}

  /// No byte may differ by more than `tolerance`.
  void add(const std::string& name, const Levels& bytes, int tolerance) {
    const std::string path = folder_ + '/' + name;
    if (is_writing_) {
      std::ofstream(path, std::ios::binary) << std::string(bytes.begin(), bytes.end());
      return;
    }
    const std::string expected = read_all(path);
    int worst = expected.size() == bytes.size() && !bytes.empty() ? 0 : 256;
    std::size_t differing = 0;
    for (std::size_t i = 0; i < bytes.size() && worst < 256; ++i) {
      const int difference = std::abs(bytes[i] - static_cast<std::uint8_t>(expected[i]));
      worst = std::max(worst, difference);
      differing += difference > 0 ? 1 : 0;
    }
    std::cout << (worst > tolerance ? "FAILED " : "ok ") << name << ": " << differing << " of "
              << bytes.size() << " differ, by at most " << worst << '\n';
    if (worst > tolerance) {
      std::ofstream(path + ".got", std::ios::binary) << std::string(bytes.begin(), bytes.end());
      has_failed = true;
    }
  }
  void add(const std::string& name, const std::string& text) {
    add(name, {text.begin(), text.end()}, 0);
  }

  bool has_failed = false;

 private:
  bool is_writing_;
  std::string folder_;
};

/// In millionths of an em.
std::string describe(const Layout& layout) {
  std::ostringstream text;
  for (const Layout::Glyph& g : layout.glyphs) {
    text << g.font << ' ' << g.index << ' ' << g.cluster << ' ' << g.line;
    for (const double value : {g.x, g.y, g.advance, g.angle})
      text << ' ' << std::llround((value * 1e6) + 0.123);
    text << '\n';
  }
  return text.str();
}

/// The median of each texel's colours, and its true distance.
Levels distances_of(const BakedAtlas& atlas) {
  const Levels& page = atlas.pages.at(0);
  Levels levels;
  for (std::size_t i = 0; i < page.size(); i += 4) {
    std::array colors{page[i], page[i + 1], page[i + 2]};
    std::ranges::sort(colors);
    levels.insert(levels.end(), {colors[1], page[i + 3]});
  }
  return levels;
}

Levels premultiplied(Levels pixels) {
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    if (i % 4 != 3)
      pixels[i] = static_cast<std::uint8_t>(((pixels[i] * pixels[i | 3U]) + 127) / 255);
  }
  return pixels;
}

constexpr std::array kTexts{
    "Office waffles: AV To, 3/4 — “quoted” (Łódź), x̂́ Ærø\tTab. Well-known 1,234.50 $5",
    "Москва, Αθήνα; שלום עולם 123 (abc) مرحبا بالعالم ١٢٣ end.\u2028אב ab.",
    "दिल्ली में क्षत्रिय और श्री प्रधानमंत्री। हिन्दी भाषा",
    "東京都は「日本」の首都です。葛\U000E0100飾区、ちょっと待って！서울특별시 한국어"};

void compare_all(const Host& host, const std::vector<std::string>& fonts, Results& results) {
  Typesetter typesetter({.host = host});
  for (std::size_t i = 0; i < fonts.size(); ++i) {
    const std::string name = "font" + std::to_string(i);
    Style style{.font = fonts, .size = 10};
    std::ranges::rotate(style.font, style.font.begin() + static_cast<std::ptrdiff_t>(i));
    std::string layouts;
    for (const char* text : kTexts) {
      for (const double width : {0, 45, 130})
        layouts +=
            describe(typesetter.lay_out({.text = text, .style = style, .wrap_width = width}));
      layouts += describe(typesetter.lay_out({.text = text, .style = style, .curvature = 0.02}));
    }
    results.add(name + "-layout", layouts);

    // Glyphs from all over the font.
    AtlasRequest::Font choice{fonts[i]};
    for (std::uint32_t index = 1; index < 65535; index += 1 + (index / 40))
      choice.glyph_indices.push_back(index);
    const BakedAtlas atlas = bake_atlas(
        {.fonts = {choice}, .type = FieldType::mtsdf, .size = 32, .range = 4, .host = host});
    results.add(name + "-json", atlas.json);
    results.add(name + "-fields", distances_of(atlas), 1);
  }
  Scene scene{.width = 900, .height = 420};
  for (const char* preset : {"sticker", "neon", "map"}) {
    for (const char* text : {kTexts[0], kTexts[1]}) {
      Label& label = scene.labels.emplace_back(Label{text, load_style_from(host, preset), 20});
      label.style.font = fonts;
      label.style.size = 24;
      label.y = 60.0 * static_cast<double>(scene.labels.size());
      label.curvature = scene.labels.size() % 3 == 0 ? 0.004 : 0;
    }
  }
  results.add("picture", premultiplied(render(scene, {.host = host}).pixels), 4);
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    Results results(words.at(0) == "write", words.at(1));
    const Host host(
        {.use_system = false, .read_resource = [](const std::string& name) -> std::optional<Bytes> {
           if (name.find('?') != std::string::npos) return std::nullopt;
           return Bytes(read_all(name));
         }});
    compare_all(host, {words.begin() + 2, words.end()}, results);
    return results.has_failed ? 1 : 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
