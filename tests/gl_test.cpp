#include <cmath>
#include <numbers>

#include <epoxy/gl.h>
#include <gmock/gmock.h>

#include "gl/headless.hpp"
#include "isoglyph/isoglyph.h"
#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/gl_pictures.hpp"

namespace isoglyph::test {
namespace {

Matrix matrix_for(const Scene& scene) {
  return pixel_matrix(static_cast<float>(scene.width), static_cast<float>(scene.height));
}

Bitmap draw_in_gl(const Scene& scene, const Matrix& matrix) {
  const Framebuffer target(scene.width, scene.height, GL_RGBA8);
  GlRenderer().draw(Typesetter().prepare(scene.labels), matrix);
  return read_back(scene.width, scene.height);
}

class Gl : public testing::TestWithParam<GlslVersion> {
  HeadlessContext context_{GetParam()};
};

TEST_P(Gl, MatchesTheCpuInEveryStyleAtOnce) {
  const Workspace folder;
  const Scene scene = busy_scene(folder);
  expect_alike(draw_in_gl(scene, matrix_for(scene)), render(scene));
}

TEST_P(Gl, MatchesTheCpuWithTheShortShaders) {
  for (const char* style : {"", R"("fill": "#00f8", "halo": {"width": 0.1, "color": "#ff08"})",
                            R"("preset": "outline", "glow": {"width": 0.1})"}) {
    const Scene scene = scene_of(label_of("Colonia del Sacramento", kNotoSans, 18, style));
    expect_alike(draw_in_gl(scene, matrix_for(scene)), render(scene));
  }
}

TEST_P(Gl, MatchesTheCpuInEveryHaloModeAndPlacement) {
  const Workspace folder;
  const Scene scene = map_scene(folder);
  const Framebuffer target(scene.width, scene.height, GL_RGBA8);
  Typesetter typesetter;
  const DrawList& list = typesetter.prepare(scene.labels);
  const auto without = [&](std::span<const std::string> layers) {
    Scene::Background rest = scene.background;
    rest.layers.resize(layers.empty() ? 1 : 2);
    return texture_of(rest);
  };
  GlRenderer().draw(list, matrix_for(scene),
                    {texture_of(scene.background), 601, 555, {0, 555, 601, -555}, without});
  expect_alike(read_back(scene.width, scene.height),
               render(scene, {.content = RenderOptions::Content::labels}));
  EXPECT_THAT(error_of([&] { GlRenderer().draw(list, matrix_for(scene), {.without = without}); }),
              testing::HasSubstr("give its texture"));
}

TEST_P(Gl, TheCApiTakesAMap) {
  const Workspace folder;
  Scene::Background background = write_layers(folder, 200, 80);
  folder.write("s.json", R"({"background": ["land.png", "rivers.png", "roads.png"], "labels": [
    {"text": "Vale", "position": [9, 50], "halo": {"mode": "knockout", "layers": "roads"}},
    {"text": "Hill", "position": [109, 50], "halo": {"mode": "blur"}}]})");
  const std::unique_ptr<isoglyph_context, decltype(&isoglyph_destroy)> c(
      isoglyph_create(0, 0, nullptr, nullptr), isoglyph_destroy);
  ASSERT_EQ(
      isoglyph_load_scene(c.get(), folder.path("s.json").c_str()) + isoglyph_prepare(c.get(), 1, 0),
      0);
  const auto without = [](const char* const* layers, std::size_t count, void* user) {
    EXPECT_EQ(std::vector<std::string>(layers, layers + count), std::vector<std::string>{"roads"});
    return texture_of(*static_cast<Scene::Background*>(user));
  };
  const isoglyph_gl_map map{
      texture_of(background), 200, 80, 0, 80, 200, -80, 0, 0, without, &background};
  background.layers.pop_back();
  const Framebuffer target(200, 80, GL_RGBA8);
  ASSERT_EQ(isoglyph_draw_gl_on_map(c.get(), pixel_matrix(200, 80).data(), &map), 0);
  expect_alike(read_back(200, 80), render(load_scene(folder.path("s.json")),
                                          {.content = RenderOptions::Content::labels}));
}

TEST_P(Gl, AMatrixTurnsAndZoomsAsALabelDoes) {
  Label label = label_of("Turned", kRoboto, 40, R"("halo": {"color": "#f008"})");
  label.x = label.y = 0;
  const float c = 1.5F * std::cos(0.5F) / 150;
  const float s = 1.5F * std::sin(0.5F) / 150;
  const Bitmap gl =
      draw_in_gl({{label}, 300, 300}, {c, -s, 0, 0, -s, -c, 0, 0, 0, 0, 1, 0, -0.8F, 0.6F, 0, 1});
  label = {label.text, label.style, 30, 60, label.align, 0.5 * 180 / std::numbers::pi};
  Bitmap cpu{300, 300, std::vector<std::uint8_t>(gl.pixels.size())};
  label.x /= 1.5;
  label.y /= 1.5;
  CpuRenderer().draw(Typesetter().prepare({&label, 1}), {cpu.pixels.data(), 300, 300, 0, 1.5});
  expect_alike(gl, cpu);
}

TEST_P(Gl, EdgesInPerspectiveAreAPixelWide) {
  const Scene scene = scene_of(label_of("HOHOH", kRoboto, 120));
  Matrix matrix = matrix_for(scene);
  matrix[5] /= 3;
  matrix[13] /= 3;
  matrix[3] = 0.001F;
  const std::vector<int> drawn = alpha_of(draw_in_gl(scene, matrix));
  // The reference is a picture at four times the resolution, averaged down.
  const std::vector<int> fine =
      alpha_of(draw_in_gl({scene.labels, 4 * scene.width, 4 * scene.height}, matrix));
  const auto width = static_cast<std::size_t>(scene.width);
  std::vector<int> averaged(drawn.size());
  for (std::size_t i = 0; i < fine.size(); ++i)
    averaged[(i / (16 * width) * width) + (i % (4 * width) / 4)] += fine[i];
  for (int& sum : averaged) sum /= 16;
  const Difference error = compare(drawn, averaged, 48);
  EXPECT_GT(error.inked, 1000);
  EXPECT_LT(error.mean, 4);
  EXPECT_LT(error.over_limit, error.inked / 50);
}

TEST_P(Gl, MultisamplingShowsNoSliverOfANeighbour) {
  const Label label = label_of("Lk_", kRoboto, 64);
  const Scene scene = scene_of(label);
  Typesetter typesetter;
  const Label neighbours = label_of("█▓■WM@#", kDejaVu, 64);
  typesetter.prepare({&neighbours, 1});
  const DrawList& list = typesetter.prepare(scene.labels);
  for (const int shrink : {1, 4}) {
    const int width = scene.width / shrink;
    const int height = scene.height / shrink;
    const Framebuffer resolved(width, height, GL_RGBA8);
    const Framebuffer sampled(width, height, GL_RGBA8, 4);
    GlRenderer().draw(list, pixel_matrix(static_cast<float>(width * shrink),
                                         static_cast<float>(height * shrink)));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved.name());
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, resolved.name());
    const std::vector<int> drawn = alpha_of(read_back(width, height));
    const std::vector<int> exact = exact_coverage(label, 0.008 * shrink);
    for (int i = 0; i < width * height; ++i) {
      const int middle = (((i / width * shrink) + (shrink / 2)) * scene.width) +
                         (i % width * shrink) + (shrink / 2);
      ASSERT_TRUE(exact[static_cast<std::size_t>(middle)] > 0 ||
                  drawn[static_cast<std::size_t>(i)] < 80)
          << shrink << " " << i;
    }
    EXPECT_GT(std::ranges::max(drawn), 240);
  }
}

TEST_P(Gl, FollowsTheAtlasThroughGrowthEvictionAndMissedLists) {
  Typesetter typesetter({.max_atlas_pages = 2});
  GlRenderer renderer;
  const Framebuffer target(400, 300, GL_RGBA8);
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    std::string text{letter};
    for (int i = 1; i < 6; ++i)
      text += {'\xD0', static_cast<char>(0x90 + ((letter + (8 * i)) % 48))};
    const Label label{
        text, {.font = {font_path(kDejaVu)}, .size = 210, .oblique = letter - 'A' + 0.0}, 0, 220};
    const DrawList& list = typesetter.prepare({&label, 1});
    if (letter % 5 == 0) continue;
    glClear(GL_COLOR_BUFFER_BIT);
    renderer.draw(list, pixel_matrix(400, 300));
    expect_alike(read_back(400, 300), render({{label}, 400, 300}));
  }
}

TEST_P(Gl, LeavesTheCallersStateAsItWas) {
  Scene scene = scene_of(label_of("State", kRoboto, 32, R"("halo": {"mode": "blur"})"));
  const Workspace folder;
  scene.background = write_layers(folder, scene.width, scene.height);
  const GlMap map{texture_of(scene.background),
                  scene.width,
                  scene.height,
                  {0, 1.0 * scene.height, 1.0 * scene.width, -1.0 * scene.height}};
  const Framebuffer target(scene.width, scene.height, GL_RGBA8);
  std::array<GLuint, 4> names{};
  glGenBuffers(1, names.data());
  glGenTextures(1, &names[1]);
  glGenSamplers(1, &names[2]);
  glGenVertexArrays(1, &names[3]);
  glBindVertexArray(names[3]);
  for (const int buffer : {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_UNPACK_BUFFER})
    glBindBuffer(static_cast<GLenum>(buffer), names[0]);
  glBindTexture(GL_TEXTURE_2D, names[1]);
  glBindSampler(0, names[2]);
  glActiveTexture(GL_TEXTURE5);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
  glPixelStorei(GL_UNPACK_SKIP_PIXELS, 3);
  glEnable(GL_SCISSOR_TEST);
  glScissor(3, 3, scene.width, scene.height);
  glEnable(GL_CULL_FACE);
  glCullFace(GL_FRONT_AND_BACK);
  glBlendFuncSeparate(GL_DST_COLOR, GL_ZERO, GL_SRC_ALPHA, GL_ONE);
  glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
  const auto state = [] {
    std::vector<GLint> values;
    for (const int name :
         {GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING, GL_CURRENT_PROGRAM,
          GL_VERTEX_ARRAY_BINDING, GL_ARRAY_BUFFER_BINDING, GL_ELEMENT_ARRAY_BUFFER_BINDING,
          GL_PIXEL_UNPACK_BUFFER_BINDING, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_CULL_FACE,
          GL_BLEND, GL_BLEND_SRC_RGB, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB,
          GL_BLEND_EQUATION_ALPHA, GL_DEPTH_WRITEMASK, GL_SCISSOR_TEST,
          GL_DRAW_FRAMEBUFFER_BINDING}) {
      glGetIntegerv(static_cast<GLenum>(name), &values.emplace_back());
      if (name == GL_ACTIVE_TEXTURE) glActiveTexture(GL_TEXTURE0);
    }
    glActiveTexture(static_cast<GLenum>(values.front()));
    return values;
  };
  const std::vector<GLint> before = state();
  GlRenderer().draw(Typesetter().prepare(scene.labels), matrix_for(scene), map);
  EXPECT_EQ(state(), before);
  expect_alike(read_back(scene.width, scene.height),
               render(scene, {.content = RenderOptions::Content::labels}));
}

INSTANTIATE_TEST_SUITE_P(Versions, Gl, testing::Values(GlslVersion::core_330, GlslVersion::es_300),
                         [](const auto& one) { return one.index == 0 ? "Core33" : "Es30"; });

TEST(Headless, DrawsALargeSceneInTilesAsTheCpuDoes) {
  const Workspace folder;
  const Scene scene = busy_scene(folder);
  expect_alike(render(scene, {.scale = 1.4, .gpu = true}), render(scene, {.scale = 1.4}));
}

TEST(Headless, DrawsHalosOnAnOpaqueOrATranslucentMapAsTheCpuDoes) {
  const Workspace folder;
  Scene scene = map_scene(folder);
  for (const double opacity : {1.0, 0.5}) {
    scene.background.layers[0].opacity = opacity;
    const Difference error =
        compare(render(scene, {.scale = 1.8, .gpu = true}), render(scene, {.scale = 1.8}), 4);
    EXPECT_LE(error.over_limit, 200) << "worst " << error.worst;
  }
}

}  // namespace
}  // namespace isoglyph::test
