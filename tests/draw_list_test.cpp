// The run-time atlas, and the cutting of labels into pieces.

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "formats/style_json.hpp"
#include "label/runtime_atlas.hpp"
#include "render/pieces.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/pictures.hpp"
#include "support/property.hpp"

namespace isoglyph::test {
namespace {

using testing::HasSubstr;

std::string ideographs(char32_t first, char32_t count) {
  std::string text;
  for (char32_t c = first; c < first + count; ++c) text += to_utf8(0x4E00 + c);
  return text;
}

int dirty_texels(Typesetter& typesetter, const Label& label, double scale = 1) {
  int texels = 0;
  for (const DrawList::Rect& rect : typesetter.prepare({&label, 1}, {scale}).dirty)
    texels += rect.width * rect.height;
  return texels;
}

bool holds(const Box& box, float x, float y) {
  return x > box.left && x < box.right && y > box.top && y < box.bottom;
}

TEST(Pieces, AreDisjointAndListEveryBoxThatReachesThem) {
  PieceCutter cutter;
  expect_property(300, [&] {
    const auto tenths = [](int least, int most) {
      return static_cast<float>(pick(least, most)) / 10;
    };
    const int rows = pick(0, 1) * 60;
    std::vector<Box> boxes(static_cast<std::size_t>(pick(1, 30)));
    for (Box& box : boxes) {
      box = {tenths(-50, 50), tenths(0, 3 + rows), 0, 0};
      box = {box.left, box.top, box.left + tenths(1, 25), box.top + tenths(1, 15)};
    }
    cutter.cut(boxes);
    for (int i = 0; i < 100; ++i) {
      const float x = tenths(-50, 75) + 0.013F;
      const float y = tenths(0, 18 + rows) + 0.017F;
      std::vector<std::uint32_t> listed;
      int owners = 0;
      for (const Piece& piece : cutter.pieces()) {
        if (!holds(piece.box, x, y)) continue;
        ++owners;
        listed.assign(cutter.members(piece).begin(), cutter.members(piece).end());
      }
      RC_ASSERT(owners <= 1);
      for (std::uint32_t b = 0; b < boxes.size(); ++b)
        RC_ASSERT(!holds(boxes[b], x, y) || std::ranges::count(listed, b) == 1);
    }
  });
}

TEST(RuntimeAtlas, KeepsWhatAFrameUsesWhileItEvicts) {
  RuntimeAtlas atlas(1);
  expect_property(300, [&] {
    atlas.start_frame();
    std::vector<std::pair<RuntimeAtlas::Rect, std::uint8_t>> used;
    for (int i = 0; i < 8; ++i) {
      const int id = pick(1, 250);
      const RuntimeAtlas::Key key{static_cast<std::uint64_t>(id), 0};
      const RuntimeAtlas::Entry* entry = atlas.find(key);
      if (entry == nullptr) {
        entry = &atlas.add(key, {20 + (id * 37 % 400), 20 + (id * 11 % 40)},
                           [&](ImageView<std::uint8_t> texels, int, int) {
                             for (int y = 0; y < texels.height; ++y)
                               std::ranges::fill(texels.row(y), id);
                           });
      }
      used.emplace_back(entry->tiles.front().place, id);
    }
    for (const auto& [rect, id] : used) {
      const auto texels = atlas.texels().window(rect.x, rect.y, rect.width, rect.height);
      for (int y = 0; y < rect.height; ++y)
        RC_ASSERT(std::ranges::count(texels.row(y), id) == std::ptrdiff_t{4} * rect.width);
    }
  });
}

TEST(Typesetter, MakesGlyphsOnFirstUseAndReportsThem) {
  Typesetter typesetter;
  const int first = dirty_texels(typesetter, label_of("no", kRoboto, 40));
  EXPECT_GT(first, 0);
  EXPECT_EQ(dirty_texels(typesetter, label_of("noon", kRoboto, 44, R"("fill": "red")")), 0);
  EXPECT_GT(dirty_texels(typesetter, label_of("no", kRoboto, 40), 12), 8 * first);  // Finer fields.
  // The far field of a halo is coarse, or this one would take 18 times the room.
  EXPECT_LT(dirty_texels(typesetter, label_of("no", kRoboto, 40, R"("halo": {"width": 1})")),
            10 * first);
}

TEST(Typesetter, GrowsByPagesUpToItsLimitAndThenEvicts) {
  Typesetter typesetter({.max_atlas_pages = 2});
  std::vector<int> heights;
  for (char32_t first = 0; first < 1200; first += 200) {
    const Label label = label_of(ideographs(first, 200), kNotoCjk, 48);
    heights.push_back(typesetter.prepare({&label, 1}).atlas_height);
  }
  EXPECT_THAT(heights, testing::ElementsAre(512, 1024, 1024, 1024, 1024, 1024));
  EXPECT_EQ(dirty_texels(typesetter, label_of(ideographs(1000, 200), kNotoCjk, 48)), 0);
  EXPECT_GT(dirty_texels(typesetter, label_of(ideographs(0, 1), kNotoCjk, 48)), 0);
  EXPECT_THAT(
      error_of([&] { dirty_texels(typesetter, label_of(ideographs(0, 900), kNotoCjk, 48)); }),
      HasSubstr("2 pages"));
  EXPECT_GT(dirty_texels(typesetter, label_of("Still works", kRoboto, 48)), 0);
}

TEST(Typesetter, TakesTwoDrawCallsWhateverTheStyles) {
  std::vector<Label> labels;
  for (const std::string& name : preset_names())
    labels.push_back({"Two " + name, load_style(name)});
  EXPECT_EQ(Typesetter().prepare(labels).passes.size(), 2U);
  EXPECT_EQ(Typesetter().prepare({}).passes.size(), 0U);
}

TEST(Typesetter, NoLabelsHaloCoversAnothersLetters) {
  const Label under = label_of("■", kDejaVu, 40, R"("fill": "red")");
  Label over = label_of("I", kDejaVu, 40, R"("halo": {"width": 1})");
  over.x += 40;
  const Bitmap picture = render({{under, over}, 200, 120});
  EXPECT_EQ(pixel_at(picture, 90, 70), (Pixel{255, 0, 0, 255}));
  EXPECT_EQ(pixel_at(picture, 90, 45), (Pixel{255, 255, 255, 255}));
}

}  // namespace
}  // namespace isoglyph::test
