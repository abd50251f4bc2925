#include "render/headless.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include "base/error.hpp"

namespace isoglyph {
namespace {

/// The devices come first, since NVIDIA's driver has no surfaceless platform.
std::vector<EGLDisplay> list_displays() {
  std::vector<EGLDisplay> displays;
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    const auto query =
        reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    if (query != nullptr) query(devices.size(), devices.data(), &count);
    for (EGLDeviceEXT device : std::span(devices).first(static_cast<std::size_t>(count))) {
      displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    }
  }
  if (epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_MESA_platform_surfaceless")) {
    displays.push_back(
        eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr));
  }
  return displays;
}

/// `color` is premultiplied, and the pixel is not.
void blend_into(const float* color, std::uint8_t* pixel) {
  if (color[3] < 0.5F / 255) return;
  const float kept = static_cast<float>(pixel[3]) / 255 * (1 - color[3]);
  const float alpha = color[3] + kept;
  const auto level = [](float value) {
    return static_cast<std::uint8_t>(std::lrint(std::clamp(value, 0.0F, 255.0F)));
  };
  for (int c = 0; c < 3; ++c)
    pixel[c] = level(((255 * color[c]) + (static_cast<float>(pixel[c]) * kept)) / alpha);
  pixel[3] = level(255 * alpha);
}

}  // namespace

HeadlessContext::HeadlessContext(GlslVersion version) {
  if (epoxy_has_egl()) {
    before_ = {eglQueryAPI(), eglGetCurrentDisplay(), eglGetCurrentContext(),
               eglGetCurrentSurface(EGL_DRAW), eglGetCurrentSurface(EGL_READ)};
    for (EGLDisplay display : list_displays()) {
      if (try_display(display, version)) return;
    }
    eglBindAPI(before_.api);
  }
  fail(
      "EGL offers no OpenGL 3.3 here; install a driver (on Debian, libegl1 and libgl1-mesa-dri), "
      "or draw on the CPU");
}

bool HeadlessContext::try_display(void* display, GlslVersion version) {
  const bool is_es = version == GlslVersion::es_300;
  const std::vector<EGLint> attributes =
      is_es ? std::vector<EGLint>{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE}
            : std::vector<EGLint>{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                                  EGL_NONE};
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
  eglBindAPI(is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  EGLContext context =
      eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
  if (context == EGL_NO_CONTEXT) return false;
  if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
    eglDestroyContext(display, context);
    return false;
  }
  own_ = {.display = display, .context = context};
  renderer_name_ = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  return true;
}

// The display is the whole process's, so it is not terminated.
HeadlessContext::~HeadlessContext() {
  eglMakeCurrent(own_.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(own_.display, own_.context);
  eglBindAPI(before_.api);
  if (before_.context != EGL_NO_CONTEXT)
    eglMakeCurrent(before_.display, before_.draw, before_.read, before_.context);
}

Framebuffer::Framebuffer(int width, int height, unsigned format, int samples) {
  glGenRenderbuffers(1, &colors_);
  glBindRenderbuffer(GL_RENDERBUFFER, colors_);
  glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
  glGenFramebuffers(1, &framebuffer_);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colors_);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    fail("the OpenGL driver refuses a target of {} x {} pixels; draw on the CPU", width, height);
  }
  glViewport(0, 0, width, height);
  glClear(GL_COLOR_BUFFER_BIT);
}

Framebuffer::~Framebuffer() {
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteRenderbuffers(1, &colors_);
}

void draw_with_gl(const DrawList& list, const CpuTarget& target) {
  constexpr int kTileSide = 1024;
  const int width = std::min(target.width, kTileSide);
  const int height = std::min(target.height, kTileSide);
  // Bytes would lose the colour of what is nearly transparent.
  const Framebuffer framebuffer(width, height, GL_RGBA32F);
  std::vector<float> colors(std::size_t{4} * static_cast<std::size_t>(width * height));
  const std::ptrdiff_t stride =
      target.stride_bytes != 0 ? target.stride_bytes : std::ptrdiff_t{4} * target.width;
  GlRenderer renderer;
  for (int top = 0; top < target.height; top += height) {
    for (int left = 0; left < target.width; left += width) {
      // With y up in clip space, the top row is read first.
      Matrix matrix = pixel_matrix(1, 1);
      matrix[0] = static_cast<float>(2 * target.scale / width);
      matrix[5] = static_cast<float>(2 * target.scale / height);
      matrix[12] = static_cast<float>(-1 - (2 * ((target.left * target.scale) + left) / width));
      matrix[13] = static_cast<float>(-1 - (2 * ((target.top * target.scale) + top) / height));
      glClear(GL_COLOR_BUFFER_BIT);
      renderer.draw(list, matrix);
      glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, colors.data());
      for (std::ptrdiff_t y = 0; y < std::min(height, target.height - top); ++y) {
        for (std::ptrdiff_t x = 0; x < std::min(width, target.width - left); ++x) {
          blend_into(colors.data() + (4 * ((y * width) + x)),
                     target.pixels + ((top + y) * stride) + (4 * (left + x)));
        }
      }
    }
  }
  if (const GLenum error = glGetError(); error != GL_NO_ERROR)
    fail("OpenGL failed with error 0x{:X}; draw on the CPU", error);
}

}  // namespace isoglyph
