// Families whose files arrive when they are asked for, as in a web page.

#include "font/font_families.hpp"

#include <gmock/gmock.h>

#include "base/services.hpp"
#include "isoglyph/isoglyph.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"

namespace isoglyph::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr const char* kLatoBold = "Lato-Bold.ttf";
constexpr const char* kLatoItalic = "Lato-Italic.ttf";

/// Its resources are named after the test fonts.
class Families : public testing::Test {
 protected:
  static Host host_that_fetches(std::vector<std::string>& fetched) {
    const Host host({.use_system = false});
    Services::of(host).families = std::make_shared<FontFamilies>(
        [&fetched](const std::string& resource) { fetched.push_back(resource); });
    return host;
  }

  FontFamilies& families() { return *Services::of(host_).families; }
  void add(const std::string& family, FamilyFace face, bool is_fallback = false) {
    families().add_face(family, std::move(face), is_fallback);
  }
  LabelId add_label(const std::string& text, std::vector<std::string> fonts) {
    return batch_.add({.text = text, .style = {.font = std::move(fonts)}, .y = 50, .markup = true});
  }
  const BatchList& update() { return batch_.update({pixel_camera(900, 100), 0, {}, 1e9}); }

  /// Runs a frame, and then delivers what that has asked for.
  std::vector<std::string> deliver() {
    update();
    for (const std::string& name : fetched_) {
      host_.add(name, Bytes(font_bytes(name)));
      families().settle(name);
    }
    return std::exchange(fetched_, {});
  }

  std::vector<std::string> fetched_;
  std::vector<std::string> warnings_;
  Host host_ = host_that_fetches(fetched_);
  LabelBatch batch_{{.atlas_pages = 1,
                     .on_warning = [&](const std::string& one) { warnings_.push_back(one); },
                     .host = host_}};
};

TEST_F(Families, OnlyTheFilesThatATextNeedsAreFetchedAndTogether) {
  add("Sans", {kNotoDevanagari, {{0x900, 0x97F}}});
  add("Sans", {kNotoArabic, {{0x600, 0x6FF}}});
  add("Sans", {kNotoSans, {{0x400, 0x4FF}, {0x370, 0x3FF}}});
  add("Sans", {kLato, {{0x20, 0xFF}}});
  add("Other", {kDejaVu});
  const LabelId id = add_label("a б م γ", {"Sans", "Other"});
  EXPECT_THAT(deliver(), ElementsAre(kLato));
  EXPECT_THAT(deliver(), ElementsAre(kNotoArabic)) << "Lato has Cyrillic and Greek too";
  EXPECT_EQ(update().waiting, 0U);
  EXPECT_THAT(batch_.lay_out(id).fonts, ElementsAre("Lato Regular", "Noto Sans Arabic Regular"));

  batch_.set_text(id, "क ☃");
  EXPECT_THAT(deliver(), ElementsAre(kNotoDevanagari, kDejaVu));
  EXPECT_THAT(batch_.lay_out(id).missing, IsEmpty());
  EXPECT_THAT(warnings_, IsEmpty());
}

TEST_F(Families, ALaterFamilyIsFetchedOnlyOnceAnEarlierOneProvesToLackTheCharacter) {
  add("First", {kLato});
  add("Second", {kNotoArabic});
  add("Third", {kDejaVu});
  add_label("☃", {"First", "Second", "Third"});
  for (const char* next : {kLato, kNotoArabic, kDejaVu}) EXPECT_THAT(deliver(), ElementsAre(next));
  EXPECT_THAT(deliver(), IsEmpty());
}

TEST_F(Families, ALabelKeepsItsOldTextWhileItWaits) {
  add("Sans", {kLato});
  add("Arabic", {kNotoArabic}, true);
  const LabelId id = add_label("a    b    c", {"Sans"});
  EXPECT_EQ(update().waiting, 1U);
  deliver();
  const std::uint32_t quads = update().passes.front().quad_count;
  batch_.set_text(id, "م");
  for (int frame = 0; frame < 3; ++frame) {
    const BatchList& list = update();
    EXPECT_EQ(list.waiting, 1U);
    EXPECT_EQ(list.passes.front().quad_count, quads);
    EXPECT_THAT(list.skipped, IsEmpty());
  }
  EXPECT_THROW(batch_.lay_out(id), FontIsLoading);
  EXPECT_THAT(deliver(), ElementsAre(kNotoArabic));
  EXPECT_LT(update().passes.front().quad_count, quads);
}

TEST_F(Families, BoldAndItalicComeFromTheirOwnFiles) {
  add("Sans", {kLato});
  add("Sans", {kLatoBold, {}, std::pair(700, 700)});
  add("Sans", {kLatoItalic, {}, {}, true});
  const LabelId id = add_label("a [b]b[/b] [i]c[/i]", {"Sans"});
  EXPECT_THAT(deliver(), ElementsAre(kLato));
  EXPECT_THAT(deliver(), ElementsAre(kLatoBold, kLatoItalic));
  EXPECT_THAT(batch_.lay_out(id).fonts, ElementsAre("Lato Regular", "Lato Bold", "Lato Italic"));
  EXPECT_THAT(batch_.lay_out(add_label("a", {"Sans?wght=800"})).fonts, ElementsAre("Lato Bold"));
}

TEST_F(Families, AVariableFaceTakesTheWeight) {
  add("Inter", {kInter, {}, std::pair(100, 900)});
  const LabelId light = add_label("a", {"Inter?wght=200"});
  const LabelId heavy = add_label("[weight=900]a", {"Inter"});
  EXPECT_THAT(deliver(), ElementsAre(kInter));
  EXPECT_THAT(batch_.lay_out(light).fonts, Contains(HasSubstr("wght=200")));
  EXPECT_THAT(batch_.lay_out(heavy).fonts, Contains(HasSubstr("wght=900")));
}

TEST_F(Families, AFacesOwnWeightOrAxesSetAVariableFont) {
  add("Declared", {kInter, {}, std::pair(600, 600)});
  add("Set", {.resource = kInter, .axes = {{"wght", 800}}});
  const std::array labels{add_label("a", {"Declared"}), add_label("a", {"Set"}),
                          add_label("a", {"Set?wght=300"})};
  deliver();
  EXPECT_THAT(batch_.lay_out(labels[0]).fonts, Contains(HasSubstr("wght=600")));
  EXPECT_THAT(batch_.lay_out(labels[1]).fonts, Contains(HasSubstr("wght=800")));
  EXPECT_THAT(batch_.lay_out(labels[2]).fonts, Contains(HasSubstr("wght=300")));
}

TEST_F(Families, AKeycapDoesNotFetchEachFamilysDigits) {
  add("Sans", {kLato, {{0x20, 0xFF}}}, true);
  add("Arabic", {kNotoArabic, {{0x20, 0xFF}}}, true);
  add("Emoji", {"NotoColorEmoji.ttf", {{'0', '9'}, {0x20E3, 0x20E3}}}, true);
  add_label("1\uFE0F\u20E3", {"Sans"});
  EXPECT_THAT(deliver(), ElementsAre(kLato));
  EXPECT_THAT(deliver(), ElementsAre("NotoColorEmoji.ttf"));
}

TEST(NearestFaces, FollowCss) {
  FontFamily family;
  for (const double weight : {100, 300, 500, 600, 900})
    family.faces.push_back({"", {}, std::pair(weight, weight)});
  for (const auto [wanted, found] : std::to_array<std::array<double, 2>>(
           {{400, 500}, {390, 300}, {250, 100}, {50, 100}, {510, 600}, {650, 900}, {950, 900}}))
    EXPECT_EQ(nearest_faces(family, U"a", wanted, false).front()->weight_nearest(1), found)
        << wanted;
  family.faces.erase(family.faces.begin() + 2);
  EXPECT_EQ(nearest_faces(family, U"a", 480, false).front()->weight_nearest(1), 300);
}

TEST_F(Families, AFileThatFailsCostsOnlyTheLabelsThatHaveNoOtherFont) {
  add("Lost", {"lost.ttf"});
  add("Junk", {"junk.ttf"});
  add("Sans", {kLato});
  families().settle("lost.ttf", "the server answers 404");
  host_.add("junk.ttf", Bytes(std::string("junk")));
  families().settle("junk.ttf");
  const LabelId alone = add_label("a", {"Lost"});
  const LabelId helped = add_label("a", {"Lost", "Junk", "Sans"});
  deliver();
  const BatchList& list = update();
  ASSERT_EQ(list.skipped.size(), 1U);
  EXPECT_EQ(list.skipped[0].label, alone);
  EXPECT_THAT(list.skipped[0].message, HasSubstr("the server answers 404"));
  EXPECT_GT(batch_.pass_of(helped).quad_count, 0U);
  EXPECT_THAT(warnings_, Contains(HasSubstr("junk.ttf is not a font")));
}

TEST_F(Families, AFamilyThatIsAddedLaterMendsTheLabelsThatLackedIt) {
  const LabelId id = batch_.add({.text = "aم", .y = 50, .wrap_width = 500});
  EXPECT_THAT(error_of([&] { batch_.lay_out(id); }), HasSubstr("no family has been added"));
  EXPECT_EQ(update().skipped.size(), 1U);
  add("Sans", {kLato}, true);
  deliver();
  EXPECT_THAT(update().skipped, IsEmpty());
  EXPECT_THAT(batch_.lay_out(id).missing, ElementsAre(U'م'));
  add("Arabic", {kNotoArabic}, true);
  deliver();
  EXPECT_THAT(batch_.lay_out(id).missing, IsEmpty());
  const LabelId strict = batch_.add({.text = "م", .style = {.system_fallback = false}});
  EXPECT_THAT(batch_.lay_out(strict).missing, Not(IsEmpty()));
}

}  // namespace
}  // namespace isoglyph::test
