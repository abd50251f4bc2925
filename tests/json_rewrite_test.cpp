#include "formats/json_rewrite.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "formats/json_reader.hpp"
#include "support/property.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;

std::string patched(const std::string& text, const char* patch) {
  const json before = parse_json({"", text});
  return rewritten(text, before, before.patch(json::parse(patch)));
}

constexpr const char* kScene = R"(// Mine.
{
  "zoo": 1.50, /* Kept. */ "labels": [
    // Towns.
    {"text": "A\u0041", "mine": [1e2], "size": 12},  // The first.

    {"text": "B"}
  ]
}
)";

std::string with(std::string text, const std::string& old, const std::string& replacement) {
  return text.replace(text.find(old), old.size(), replacement);
}

TEST(JsonRewrite, ChangesOnlyWhatHasChanged) {
  EXPECT_EQ(patched(kScene, "[]"), kScene);
  EXPECT_EQ(patched(kScene, R"([{"op": "add", "path": "/labels/0/size", "value": 14.5}])"),
            with(kScene, "12", "14.5"));
  EXPECT_EQ(patched(kScene, R"([{"op": "add", "path": "/labels/1/position", "value": [1, 2]}])"),
            with(kScene, R"("B")", R"("B", "position": [1, 2])"));
  EXPECT_EQ(patched(kScene, R"([{"op": "remove", "path": "/labels/0/text"}])"),
            with(kScene, R"("text": "A\u0041", )", ""));
}

TEST(JsonRewrite, ALabelComesAndGoesWithItsLineAndAHeadingStays) {
  const char* add = R"([{"op": "add", "path": "/labels/-", "value": {"size": 9, "text": "C"}}])";
  EXPECT_EQ(patched(kScene, add),
            with(kScene, R"("B"})", "\"B\"},\n    {\"text\": \"C\", \"size\": 9}"));
  EXPECT_EQ(patched("{\r\n  \"labels\": [\r\n  ]\r\n}", add),
            "{\r\n  \"labels\": [\r\n    {\"text\": \"C\", \"size\": 9}\r\n  ]\r\n}");
  EXPECT_THAT(patched(kScene, R"([{"op": "remove", "path": "/labels/0"}])"),
              testing::HasSubstr("[\n    // Towns.\n    {\"text\": \"B\"}\n  ]"));
  EXPECT_THAT(patched(kScene, R"([{"op": "remove", "path": "/labels/1"}])"),
              testing::HasSubstr("12}  // The first.\n  ]"));
}

std::string any_gap() {
  constexpr std::array kGaps{"",           "",     " ",   "\n  ", "\r\n", " // a, \"b]\n",
                             "/* {,\n */", "/**/", "//\r"};
  return kGaps.at(static_cast<std::size_t>(pick(0, 8)));
}

std::string any_text(int depth) {  // NOLINT(misc-no-recursion)
  constexpr std::array kPlain{"1",    "1.0",       "-2e1",    "true",
                              "null", R"("a//b")", R"("\\")", R"("\",]")"};
  const int kind = pick(depth > 0 ? -8 : 0, 7);
  if (kind >= 0) return kPlain.at(static_cast<std::size_t>(kind));
  const bool is_object = kind % 2 == 0;
  std::string text = any_gap();
  for (int left = pick(0, 4); left > 0; --left) {
    if (is_object) text += fmt::format("\"{}\"{}:{}", pick(0, 4), any_gap(), any_gap());
    text += fmt::format("{}{}{}{}", any_text(depth - 1), any_gap(), left > 1 ? "," : "", any_gap());
  }
  return is_object ? fmt::format("{{{}}}", text) : fmt::format("[{}]", text);
}

TEST(JsonRewrite, AnyTextIsMadeToReadAsAnyValue) {
  expect_property(1500, [] {
    const std::string text = fmt::format("{}{}{}", any_gap(), any_text(3), any_gap());
    const json before = parse_json({"", text});
    json after = parse_json({"", any_text(3)});
    if (before.is_array() && pick(0, 1) == 0) {
      const json item = std::exchange(after, before);
      const auto place = after.begin() + pick(0, static_cast<int>(after.size()));
      place == after.end() || pick(0, 1) == 0 ? after.insert(place, item) : after.erase(place);
    }
    RC_ASSERT(parse_json({"", rewritten(text, before, after)}) == after);
  });
}

}  // namespace
}  // namespace isoglyph::test
