#include "gl/gl_canvas.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <vector>

#include <epoxy/gl.h>

#include "base/error.hpp"
#include "gl/headless.hpp"
#include "image/image.hpp"
#include "image/rgba.hpp"

namespace isoglyph {
namespace {

constexpr int kTileSide = 1024;

/// A texture that its constructor leaves bound.
class Texture {
 public:
  Texture(int width, int height, GLint format, GLenum type, const void* texels) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (std::max(width, height) > largest)
      fail("a halo reads the map, which is wider than this GPU's limit of {}; draw on the CPU",
           largest);
    glGenTextures(1, &name_);
    glBindTexture(GL_TEXTURE_2D, name_);
    glTexImage2D(GL_TEXTURE_2D, 0, format, width, height, 0, GL_RGBA, type, texels);
  }
  Texture(const Texture&) = delete;
  Texture(Texture&&) = delete;
  Texture& operator=(const Texture&) = delete;
  Texture& operator=(Texture&&) = delete;
  ~Texture() { glDeleteTextures(1, &name_); }

  [[nodiscard]] GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
};

void to_floats(const std::uint8_t* pixel, float* color) {
  color[3] = static_cast<float>(pixel[3]) / 255;
  for (int c = 0; c < 3; ++c) color[c] = static_cast<float>(pixel[c]) / 255 * color[3];
}

void to_bytes(const float* color, std::uint8_t* pixel) {
  const auto level = [](float value) {
    return static_cast<std::uint8_t>(std::lrint(255 * std::clamp(value, 0.0F, 1.0F)));
  };
  pixel[3] = level(color[3]);
  for (int c = 0; c < 3; ++c) pixel[c] = pixel[3] > 0 ? level(color[c] / color[3]) : 0;
}

class GlCanvas final : public GpuCanvas {
 public:
  void draw(const DrawList& list, const CpuTarget& target, const CpuMap& map) override;

 private:
  void draw_tile(const DrawList& list, const CpuTarget& tile, const GlMap& map);

  HeadlessContext context_;
  GlRenderer renderer_;
  std::vector<float> colors_;
  std::uint64_t revision_ = 0;
};

void GlCanvas::draw(const DrawList& list, const CpuTarget& target, const CpuMap& map) {
  std::map<const std::string*, Texture> knockouts;
  std::optional<Texture> whole;
  GlMap textures{
      .width = map.width, .height = map.height, .area = map.area, .revision = ++revision_};
  std::vector<std::uint8_t> bytes;
  const auto premultiplied = [&](const std::uint8_t* pixels) {
    bytes.assign(pixels, pixels + (std::ptrdiff_t{4} * map.width * map.height));
    premultiply(bytes);
    for (std::size_t i = 3; i < bytes.size() && !textures.has_alpha; i += 4)
      textures.has_alpha = bytes[i] < 255;
    return bytes.data();
  };
  for (const DrawList::Pass& pass : list.passes) {
    if ((pass.features & DrawList::kKnockout) != 0) {
      knockouts.try_emplace(pass.without.data(), map.width, map.height, GL_RGBA8, GL_UNSIGNED_BYTE,
                            premultiplied(map.without(pass.without)));
    } else if ((pass.features & DrawList::kReadsMap) != 0) {
      textures.texture =
          whole
              .emplace(map.width, map.height, GL_RGBA8, GL_UNSIGNED_BYTE, premultiplied(map.pixels))
              .name();
    }
  }
  textures.without = [&](std::span<const std::string> layers) {
    return knockouts.at(layers.data()).name();
  };

  const std::ptrdiff_t stride = std::ptrdiff_t{4} * target.width;
  for (int top = 0; top < target.height; top += kTileSide) {
    for (int left = 0; left < target.width; left += kTileSide) {
      draw_tile(list,
                {target.pixels + (top * stride) + (std::ptrdiff_t{4} * left),
                 std::min(target.width - left, kTileSide), std::min(target.height - top, kTileSide),
                 stride, target.scale, target.left + (left / target.scale),
                 target.top + (top / target.scale)},
                textures);
    }
  }
  if (const GLenum error = glGetError(); error != GL_NO_ERROR)
    fail("OpenGL failed with error 0x{:X}; draw on the CPU", error);
}

void GlCanvas::draw_tile(const DrawList& list, const CpuTarget& tile, const GlMap& map) {
  // The target has floats, because premultiplied bytes would lose nearly transparent colours.
  colors_.resize(std::size_t{4} * static_cast<std::size_t>(tile.width * tile.height));
  const ImageView<float> colors{colors_.data(), tile.width, tile.height, 4,
                                std::ptrdiff_t{4} * tile.width};
  const ImageView<std::uint8_t> pixels{tile.pixels, tile.width, tile.height, 4, tile.stride_bytes};
  const auto for_each_pixel = [&](const auto& visit) {
    for (int y = 0; y < tile.height; ++y) {
      for (int x = 0; x < tile.width; ++x) visit(pixels.pixel(x, y), colors.pixel(x, y));
    }
  };
  for_each_pixel(to_floats);
  const Framebuffer framebuffer(tile.width, tile.height, GL_RGBA32F);
  const Texture under(tile.width, tile.height, GL_RGBA32F, GL_FLOAT, colors_.data());
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, under.name(), 0);

  // With y up in clip space, the top row is read first.
  Matrix matrix = pixel_matrix(1, 1);
  matrix[0] = static_cast<float>(2 * tile.scale / tile.width);
  matrix[5] = static_cast<float>(2 * tile.scale / tile.height);
  matrix[12] = static_cast<float>(-1 - (2 * tile.left * tile.scale / tile.width));
  matrix[13] = static_cast<float>(-1 - (2 * tile.top * tile.scale / tile.height));
  renderer_.draw(list, matrix, map);
  glReadPixels(0, 0, tile.width, tile.height, GL_RGBA, GL_FLOAT, colors_.data());
  for_each_pixel([](std::uint8_t* pixel, const float* color) { to_bytes(color, pixel); });
}

}  // namespace

std::unique_ptr<GpuCanvas> make_gl_canvas() { return std::make_unique<GlCanvas>(); }

}  // namespace isoglyph
