#include "shape/svg.hpp"

#include <numbers>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "geometry/boundary.hpp"
#include "support/errors.hpp"
#include "support/program.hpp"
#include "support/property.hpp"

namespace isoglyph::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string document(std::string_view body) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
      R"(viewBox="0 0 32 32">{}</svg>)",
      body);
}

Drawing parse(std::string_view body) { return parse_svg({"a.svg", document(body)}); }

double area_of(std::string_view body) {
  return signed_area(boundary_of(parse(body).shape, {16, {}}, 1)) / 256;
}

/// Of 256 x 256 pixels, those where our picture and librsvg's are over half apart.
int pixels_unlike_librsvg(std::string_view body) {
  const Workspace work;
  work.write("a.svg", document(body));
  work.run("shape -svg a.svg -size 256 256 -scale 8 -pxrange 4 -testrender ours.png 256 256");
  EXPECT_EQ(work.shell("rsvg-convert -w 256 -h 256 a.svg -o theirs.png").status, 0);
  const Image<std::uint8_t> ours = work.read_png("ours.png");
  const Image<std::uint8_t> theirs = work.read_png("theirs.png");
  int count = 0;
  for (int y = 0; y < 256; ++y) {
    for (int x = 0; x < 256; ++x) {
      count += std::abs(*ours.view().pixel(x, y) - theirs.view().pixel(x, y)[3]) > 128 ? 1 : 0;
    }
  }
  return count;
}

TEST(Svg, PathsAreUnited) {
  EXPECT_DOUBLE_EQ(area_of(R"(<path d="M0 0H10V10H0Z"/><path d="M5 5H15V15H5Z"/>)"), 175);
  EXPECT_DOUBLE_EQ(area_of(R"(<path d="M0 0H10V10H0Z"/><path d="M5 5V15H15V5Z"/>)"), 175);
}

TEST(Svg, EachPathHasItsOwnFillRule) {
  EXPECT_DOUBLE_EQ(area_of(R"(<path d="M0 0H20V20H0Z M5 5H15V15H5Z"/>)"), 400);
  EXPECT_DOUBLE_EQ(area_of(R"(<g fill-rule="evenodd"><path d="M0 0H20V20H0Z M5 5H15V15H5Z"/></g>)"),
                   300);
}

TEST(Svg, TheViewBoxIsReportedAndNotApplied) {
  const Drawing drawing = parse_svg(
      {"a.svg", R"(<svg width="9" viewBox="5 6 10 20"><rect x="7" width="1" height="2"/></svg>)"});
  EXPECT_TRUE(drawing.y_down);
  EXPECT_EQ(drawing.view_box.top, 26);
  EXPECT_EQ(drawing.bounds.left, 7);
}

TEST(Svg, ShapesAndTransformsMatchLibrsvg) {
  for (
      const char* body : {
          R"(<rect x="2" y="3" width="12" height="9" rx="3"/><circle cx="22" cy="8" r="15%"/><ellipse cx="9" cy="22" rx="7" ry="4"/>)",
          R"(<polygon points="3,3 14,5 6,14"/><polyline points="18 4 29 9 20 20"/>)",
          R"(<path d="m4 16a9 5 30 1110 8q6 3 9-4t4-9c-2-6-8-8-12-7s-9 2-8.5.5z"/>)",
          R"x(<g transform="rotate(20 16 16) skewX(10)"><g transform="matrix(1 0 .2 -1 0 30),scale(.8)"><rect x="4" y="6" width="9" height="17"/></g></g>)x",
          R"(<symbol id="s" viewBox="0 0 2 4"><path d="M0 0H2L1 4z"/></symbol><use xlink:href="#s" x="3" y="3" width="20" height="10"/><defs><circle id="c" r="4"/></defs><use href="#c" x="20" y="22"/>)",
          R"(<style>.a{fill:none} #b.a{stroke:#000;stroke-width:3px}</style><rect class="a" width="30" height="30"/><circle id="b" class="a" cx="16" cy="16" r="9"/><rect style="display:none" width="9" height="9"/>)",
      }) {
    EXPECT_LE(pixels_unlike_librsvg(body), 2) << body;
  }
}

TEST(Svg, StrokesMatchLibrsvg) {
  for (
      const char* attributes : {
          R"(d="M5 26L10 8L16 24L28 22")",
          R"(d="M5 26L10 8L13 26" stroke-miterlimit="2" stroke-linecap="square")",
          R"(d="M6 6H26L16 26Z" stroke-linejoin="bevel")",
          R"(d="M5 26C40 0-8 0 27 26M16 28z" stroke-linecap="round" stroke-linejoin="round")",
          R"(d="M6 6H20a1.5 1.5 0 010 3H9a.5 .5 0 000 1L26 26" stroke-linecap="round" stroke-linejoin="round")",
          R"(d="M6 6H26V26H6Z" stroke-dasharray="7 3 2" stroke-dashoffset="-4.5")",
          R"x(d="M4 8Q8 24 12 8" transform="scale(2 1)")x",
      }) {
    EXPECT_LE(pixels_unlike_librsvg(fmt::format(
                  R"(<path fill="none" stroke="red" stroke-width="3" {}/>)", attributes)),
              4)
        << attributes;
  }
}

TEST(Svg, APenWiderThanItsCircleFillsIt) {
  expect_property(40, [] {
    const double radius = pick(1, 40) / 10.0;
    const double inner = std::max(radius - 2, 0.0);
    const double area = area_of(
        fmt::format(R"(<circle r="{}" fill="none" stroke="red" stroke-width="4"/>)", radius));
    RC_ASSERT(std::abs(area - (std::numbers::pi * (std::pow(radius + 2, 2) - (inner * inner)))) <
              0.1);
  });
}

TEST(Svg, WhatIsLeftOutIsNamed) {
  EXPECT_THAT(parse(R"x(<text>a</text><rect width="4" height="4" filter="url(#f)" opacity=".5"/>)x")
                  .warnings,
              ElementsAre(AllOf(HasSubstr("<text>"), HasSubstr("filter"), HasSubstr("opacity"))));
  EXPECT_THAT(parse(R"(<rect width="4" height="4"/><circle r="1" fill="#fff"/>)").warnings,
              ElementsAre(HasSubstr("one colour")));
  EXPECT_THAT(parse(R"(<title>a</title><rect width="4" height="4"/>)").warnings, ElementsAre());
  EXPECT_THAT(error_of([] { parse("<text>a</text>"); }),
              HasSubstr("nothing but what is not supported: <text>"));
}

TEST(Svg, MistakesGetTheirPlace) {
  EXPECT_THAT(error_of([] { parse("\r\n <path d='M0 0 L1 x'/>"); }),
              HasSubstr("a.svg:2:2: in this <path>"));
  EXPECT_THAT(error_of([] { parse("\n<g>"); }), AllOf(HasSubstr("a.svg:2:"), HasSubstr("XML")));
  EXPECT_THAT(error_of([] { parse("<circle r='big'/>"); }), HasSubstr("cannot read r=\"big\""));
  EXPECT_THAT(error_of([] { parse("<g id='a'><use href='#a'/></g>"); }),
              HasSubstr("refer to itself"));
}

TEST(Svg, CopiesOfCopiesAreRefusedAtTheLimit) {
  std::string body = "<g id='0'/>";
  for (int i = 1; i < 40; ++i)
    body += fmt::format("<g id='{0}'><use href='#{1}'/><use href='#{1}'/></g>", i, i - 1);
  EXPECT_THAT(error_of([&] { parse(body); }), HasSubstr("limit of 200000 elements"));
}

TEST(Svg, AColourWithNoAlphaPaintsNothing) {
  for (const char* clear :
       {"rgba(0,0,0,0)", "#ffffff00", "#FFF0", "rgb(9 9 9 / 0%)", "hsla(0, 0%, 0%, 0.0)"})
    EXPECT_NEAR(area_of(fmt::format(
                    "<rect width='32' height='32' fill='{}'/><rect width='2' height='2'/>", clear)),
                4, 0.01)
        << clear;
  for (const char* solid : {"rgb(0,0,0)", "#ff0000", "#f00", "rgba(0,0,0,1)"})
    EXPECT_NEAR(area_of(fmt::format("<rect width='4' height='4' fill='{}'/>", solid)), 16, 0.01)
        << solid;
}

TEST(Svg, ANumberThatCannotBeReadInAPaintIsIgnored) {
  EXPECT_EQ(pixels_unlike_librsvg(
                "<g stroke='red' stroke-width='3' fill='none'><circle cx='16' cy='16' r='9' "
                "stroke-dasharray='null' opacity='undefined' stroke-width='NaN'/></g>"),
            0);
}

TEST(Svg, VariablesHaveTheirValuesOrTheirFallbacks) {
  const auto square = [](const char* style, const char* fill) {
    return area_of(
        fmt::format("<rect width='2' height='2'/><g style='{}'><rect x='8' width='4' height='4' "
                    "fill='{}'/></g>",
                    style, fill));
  };
  EXPECT_NEAR(square("", "var(--f, none)"), 4, 0.01);
  EXPECT_NEAR(square("--f: red", "var(--f, none)"), 20, 0.01);
  EXPECT_NEAR(square("--g: none", "var(--f, var(--g, red))"), 4, 0.01);
  EXPECT_NEAR(square("fill: none", "var(--f)"), 4, 0.01);
}

TEST(Svg, EntitiesInAStyleAndAPathsOwnLengthAreNamed) {
  EXPECT_THAT(parse("<circle r='9' style='&st0;'/><circle r='9' stroke='black' pathLength='4' "
                    "stroke-dasharray='3 1'/>")
                  .warnings,
              ElementsAre(AllOf(HasSubstr("a style that is an entity"), HasSubstr("pathLength"))));
}

TEST(Svg, ItsNamespaceMayHaveAnyPrefix) {
  const Drawing drawing =
      parse_svg({"a.svg",
                 "<?xml version='1.0'?><ns0:svg xmlns:ns0='http://www.w3.org/2000/svg' "
                 "xmlns:ns1='http://www.w3.org/1999/xlink' xmlns:ns2='other'>"
                 "<ns0:rect id='a' width='2' height='2'/><ns0:use ns1:href='#a' x='4'/><ns2:rect "
                 "width='9' height='9'/></ns0:svg><!-- End -->"});
  EXPECT_EQ(drawing.shape.size(), 2U);
}

}  // namespace
}  // namespace isoglyph::test
