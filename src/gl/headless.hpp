#pragma once

#include <string>

#include "isoglyph/renderers.hpp"

namespace isoglyph {

/// An OpenGL context with no window, through EGL: on a GPU if there is one, or else on Mesa's
/// llvmpipe. It is current while it exists. The destructor makes the previous context current
/// again.
class HeadlessContext {
 public:
  explicit HeadlessContext(GlslVersion version = GlslVersion::core_330);
  HeadlessContext(const HeadlessContext&) = delete;
  HeadlessContext(HeadlessContext&&) = delete;
  HeadlessContext& operator=(const HeadlessContext&) = delete;
  HeadlessContext& operator=(HeadlessContext&&) = delete;
  ~HeadlessContext();

  /// Such as "llvmpipe (LLVM 15.0.6, 256 bits)".
  [[nodiscard]] const std::string& renderer_name() const { return renderer_name_; }

 private:
  struct Current {
    unsigned api = 0;
    void* display = nullptr;
    void* context = nullptr;
    void* draw = nullptr;
    void* read = nullptr;
  };
  bool try_display(void* display, GlslVersion version);

  Current before_, own_;
  std::string renderer_name_;
};

/// A framebuffer that its constructor binds. The constructor also sets the viewport.
class Framebuffer {
 public:
  Framebuffer(int width, int height, unsigned format, int samples = 0);
  Framebuffer(const Framebuffer&) = delete;
  Framebuffer(Framebuffer&&) = delete;
  Framebuffer& operator=(const Framebuffer&) = delete;
  Framebuffer& operator=(Framebuffer&&) = delete;
  ~Framebuffer();

  [[nodiscard]] unsigned name() const { return framebuffer_; }

 private:
  unsigned framebuffer_ = 0;
  unsigned colors_ = 0;
};

}  // namespace isoglyph
