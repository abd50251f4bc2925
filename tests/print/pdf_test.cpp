// PDF files, as poppler and qpdf read them.

#include "base/text.hpp"
#include "print_fixture.hpp"

namespace isoglyph::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

/// The pixels of `a` that are unlike all within a pixel of them in `b`. Poppler moves each glyph to
/// a whole pixel, so an exact comparison would find every edge.
int count_strays(const Bitmap& a, const Bitmap& b) {
  constexpr int kLimit = 32;
  const std::ptrdiff_t stride = std::ptrdiff_t{4} * a.width;
  int count = 0;
  for (std::ptrdiff_t at = stride + 4; at < std::ssize(a.pixels) - stride - 4; at += 4) {
    bool strays = false;
    for (std::ptrdiff_t i = at; i < at + 3; ++i) {
      const std::uint8_t* other = b.pixels.data() + i;
      const int level = a.pixels[static_cast<std::size_t>(i)];
      if (std::abs(level - *other) <= kLimit) continue;
      const auto [least, most] =
          std::minmax({other[-stride - 4], other[-stride], other[4 - stride], other[-4], *other,
                       other[4], other[stride - 4], other[stride], other[stride + 4]});
      strays = strays || level < least - kLimit || level > most + kLimit;
    }
    count += strays ? 1 : 0;
  }
  return count;
}

class Pdf : public PrintTest {
 protected:
  /// Writes a.pdf, and has qpdf check it.
  void write_pdf(const std::string& flags = "") const {
    run("render s.json -o a.pdf " + flags);
    EXPECT_THAT(output_of("qpdf --check a.pdf"), HasSubstr("No syntax or stream encoding errors"));
  }
  [[nodiscard]] std::string text() const { return output_of("pdftotext a.pdf -"); }
  [[nodiscard]] int image_count() const {
    return count_in(output_of("pdfimages -list a.pdf"), " 0 image ");
  }
  /// The share of the labels' pixels that poppler draws unlike us, at three times the size.
  [[nodiscard]] double share_unlike(const std::string& labels,
                                    const std::string& background = R"("tan")") const {
    constexpr int kLimit = 48;
    write_scene("", background);
    const Bitmap bare = rendered("--scale 3");
    write_scene(labels, background);
    write_pdf("--dpi 288");
    const Bitmap ours = rendered("--scale 3");
    const Bitmap theirs = picture_by("pdftoppm -r 288 -png -singlefile a.pdf other");
    const int labelled = compare(ours, bare, kLimit).over_limit;
    EXPECT_GT(labelled, 2000);
    return 1.0 * (count_strays(ours, theirs) + count_strays(theirs, ours)) / labelled;
  }
};

TEST_F(Pdf, EachNameIsFoundOnceAndWhole) {
  const auto font = [](const char* name) {
    return fmt::format(R"("font": "{}")", font_path(name));
  };
  for (const auto& [name, keys] : std::vector<std::pair<std::string, std::string>>{
           {"SPAIN", R"("spacing": 2)"},
           {"Great Bend", R"("curvature": 0.1, "rotation": 10, "spacing": 0.4)"},
           {"UNITED KINGDOM", R"("wrapWidth": 110)"},
           {"Sheffield office", font(kGaramond)},
           {"奈良県", font(kNotoCjk) + R"(, "writingMode": "vertical")"},
           {"नई दिल्ली क्षेत्र", font(kNotoDevanagari)},
           {"الإسكندرية الجديدة", font(kNotoArabic)},
           {"البحر الأحمر", font(kNotoArabic) + R"(, "curvature": 0.1, "rotation": 30)"},
           {"Warped", R"("warp": {"arc": 60}, "outlines": {}, "glow": {})"},
           {"Bevelled", R"("bevel": {}, "shadow": {})"},
           {"Faint", R"("opacity": 0.5, "thickness": 0.03)"},
           {"(a\\\\) >> endstream 𝔸", R"("fill": {"gradient": ["red", "blue"]})"}}) {
    write_scene(
        fmt::format(R"({{"text": "{}", "style": "h", "position": [60, 100], {}}})", name, keys));
    write_pdf();
    std::string found = text();
    // Poppler marks right-to-left text, and ends a page with a form feed.
    for (const char32_t code : {0x202BU, 0x202CU, 0x0CU, 0x0AU}) {
      const std::string mark = to_utf8(code);
      while (found.find(mark) != std::string::npos) found.erase(found.find(mark), mark.size());
    }
    EXPECT_EQ(found, name.starts_with('(') ? "(a\\) >> endstream 𝔸" : name);
  }
}

TEST_F(Pdf, TheFontsAloneTellWhatTheGlyphsMean) {
  write_scene(fmt::format(R"({{"text": "office", "font": "{}", "position": [60, 100]}})",
                          font_path(kGaramond)));
  write_pdf();
  // As for a reader that does not know ActualText.
  ASSERT_EQ(output_of("qpdf --stream-data=uncompress a.pdf b.pdf"), "");
  std::string bytes = read("b.pdf");
  ASSERT_EQ(count_in(bytes, "/ActualText"), 1);
  write("a.pdf", bytes.replace(bytes.find("/ActualText"), 3, "/XX"));
  EXPECT_EQ(trimmed(split(text(), '\n').front()), "office");
}

TEST_F(Pdf, EveryKindOfFontIsEmbeddedAsASubsetAndDrawsItsGlyphs) {
  std::string labels;
  int y = 0;
  for (const auto& [text, font] : {std::pair("TrueType", font_path(kLato)),
                                   {"Compact", font_path(kGaramond)},
                                   {"Heavy", font_path(kInter) + "?wght=900"},
                                   {"\\uF004", font_path("fontawesome-webfont.woff2")},
                                   {"Thin", font_path(kInter) + "?wght=200"},
                                   {"奈良県", font_path(kNotoCjk) + "?face=2"}}) {
    labels += fmt::format(R"({}{{"text": "{}", "font": "{}", "size": 48, "position": [20, {}]}})",
                          labels.empty() ? "" : ",", text, font, y += 48);
  }
  EXPECT_LT(share_unlike(labels), 0.01);
  const std::string fonts = output_of("pdffonts a.pdf");
  EXPECT_EQ(count_in(fonts, "CID Type 0C       Identity-H       yes yes yes"), 6) << fonts;
  EXPECT_THAT(fonts, ContainsRegex("[A-Z]{6}\\+Lato-Regular"));
  EXPECT_LT(read("a.pdf").size(), 20'000U);
  // The fonts draw the letters, and no path does.
  const std::string operators = output_of("qpdf --stream-data=uncompress a.pdf -");
  EXPECT_EQ(count_in(operators, "\n3 Tr\n") + count_in(operators, " c h\n"), 0);
}

TEST_F(Pdf, AFontThatForbidsEmbeddingBecomesPaths) {
  std::string font = font_bytes(kLato);
  const std::size_t entry = font.find("OS/2");
  std::size_t table = 0;
  for (std::size_t i = 8; i < 12; ++i)
    table = (table * 256) + static_cast<std::uint8_t>(font[entry + i]);
  font.replace(table + 8, 2, std::string{0, 2});
  write("closed.ttf", font);
  EXPECT_LT(share_unlike(R"({"text": "Closed", "font": "closed.ttf", "position": [20, 99]})"),
            0.01);
  EXPECT_THAT(run("render s.json -o a.pdf").err, HasSubstr("forbid embedding"));
  EXPECT_THAT(output_of("qpdf --stream-data=uncompress a.pdf -"), HasSubstr("\n3 Tr\n"));
  EXPECT_THAT(text(), HasSubstr("Closed"));
}

TEST_F(Pdf, WhatPdfCanHoldIsVectorsAndLooksAsWeDrawIt) {
  for (
      const char* keys :
      {R"("halo": {"color": "#00fa", "softness": 0.2}, "curvature": 0.1, "oblique": 15)",
       R"("fill": "#0008", "outlines": [{"color": "red"}, {"color": "#00f8", "join": "round"}])",
       R"("fill": {"gradient": [[0.2, "red"], [0.5, "lime"], [0.5, "blue"]], "angle": 120}, "rotation": 9)",
       R"("fill": {"gradient": ["blue", "#f000"], "angle": 90}, "opacity": 0.9)",
       R"("glow": {"color": "blue"}, "shadow": {"softness": 0, "offset": [0.4, 0.5]}, "thickness": 0.03)",
       R"("halo": {"mode": "multiply", "color": "cyan", "width": 0.3})",
       R"("leader": [[38, 104], [20, 180], [200, 250]], "halo": {"color": "blue"})",
       R"("box": {"width": 100, "height": 50, "overflow": "clip"}, "halo": {"color": "blue"})",
       R"("warp": {"arc": 50}, "outlines": {"color": "blue"})"}) {
    EXPECT_LT(
        share_unlike(fmt::format(
            R"({{"text": ["Vale ", {{"text": "of", "underline": true, "highlight": "teal"}}, " Kings"],
                       "style": "s", "position": [40, 100], {}}})",
            keys)),
        0.01)
        << keys;
    EXPECT_EQ(image_count(), 0) << keys;
  }
}

TEST_F(Pdf, OnlyTheEffectThatPdfLacksIsRasterised) {
  for (const char* keys :
       {R"("bevel": {}, "fill": "red", "halo": {"color": "blue"})",
        R"("shadow": {"color": "blue", "offset": [0.2, 0.3]}, "halo": {})",
        R"("halo": {"mode": "contrast", "ratio": 12, "width": 0.3}, "fill": "white")"}) {
    EXPECT_LT(
        share_unlike(fmt::format(R"({{"text": "Vale", "style": "s", "position": [40, 100], {}}},
                                          {{"text": "Plain", "style": "h", "position": [40, 250]}})",
                                 keys)),
        0.01)
        << keys;
    const std::string images = output_of("pdfimages -list a.pdf");
    EXPECT_EQ(image_count(), 1) << keys;
    // At most 399 x 199 pixels, so one label, at the resolution that was asked for.
    EXPECT_THAT(images, ContainsRegex("image +[1-3][0-9]{2} +1?[0-9]{2} .* 288 +288")) << keys;
    EXPECT_EQ(count_in(text(), "Vale"), 1) << keys;
  }
}

TEST_F(Pdf, AKnockoutErasesOnlyItsLayer) {
  save_png(bitmap_of(1260, 900, [](int, int) { return Pixel{0, 0, 200, 200}; }), path("sea.png"));
  EXPECT_LT(
      share_unlike(
          R"({"text": "Vale", "style": "s", "position": [40, 100],
                             "halo": {"mode": "knockout", "layers": "sea", "width": 0.4}})",
          R"(["white", "sea.png", {"color": "#f008", "dots": [[70, 90, 25], [80, 90, 25]]}])"),
      0.01);
  EXPECT_EQ(image_count(), 1);
}

TEST_F(Pdf, ImagesKeepTheirBytesOrTheirPixels) {
  ASSERT_EQ(output_of("convert land.png land.jpg"), "");
  write_scene(R"({"text": "a😀b😀", "style": "s", "position": [40, 100]})",
              R"(["land.jpg", "land.png"])");
  write_pdf();
  ASSERT_EQ(output_of("pdfimages -all a.pdf image"), "");
  EXPECT_EQ(read("image-000.jpg"), read("land.jpg"));
  EXPECT_EQ(compare(picture_by("cp image-001.png other.png"), read_bitmap(*this, "land.png")).worst,
            0);
  EXPECT_THAT(text(), HasSubstr("a😀b😀"));
}

TEST_F(Pdf, AColorEmojiIsAnImage) {
  EXPECT_LT(share_unlike(
                R"({"text": "😀", "font": "Noto Color Emoji", "size": 36, "position": [40, 100]})"),
            0.01);
  EXPECT_EQ(image_count(), 1);
  EXPECT_THAT(text(), HasSubstr("😀"));
}

TEST_F(Pdf, ABakedAtlasIsRasterisedAndStillFound) {
  run(fmt::format("atlas -font {} -imageout ui.png -json ui.json", font_path(kLato)));
  EXPECT_LT(share_unlike(R"({"text": "Baked", "font": "ui.json", "position": [40, 100]})"), 0.01);
  EXPECT_THAT(text(), HasSubstr("Baked"));
}

TEST_F(Pdf, HiddenLettersAreNotFound) {
  write_scene(R"({"text": "Run, now", "style": "s", "position": [40, 100], "reveal": 3})");
  write_pdf();
  EXPECT_EQ(split(text(), '\n').front(), "Run");
}

TEST_F(Pdf, TheDataLayersAreLayersAndTheBytesNeverVary) {
  write_scene(
      R"({"text": "Oslo", "style": "h", "position": [40, 100], "feature": "towns/Oslo@1,2", "shadow": {}})");
  write_pdf("--threads 1");
  EXPECT_THAT(output_of("qpdf --json a.pdf"), HasSubstr(R"("/Name": "u:towns")"));
  save_pdf(load_scene(path("s.json")), path("b.pdf"));
  EXPECT_EQ(read("a.pdf"), read("b.pdf"));
  EXPECT_THAT(refusal("render s.json -o a.pdf --only mask"), HasSubstr("cannot be a PDF"));
  write_scene("");
  write_pdf();
  EXPECT_THAT(output_of("pdffonts a.pdf"), Not(HasSubstr("CID")));
}

}  // namespace
}  // namespace isoglyph::test
