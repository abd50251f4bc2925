#include "gl/headless.hpp"

#include <array>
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
  fail(ErrorCode::unsupported,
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

// The whole process shares the EGL display, so it is not terminated.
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

}  // namespace isoglyph
