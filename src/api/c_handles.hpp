#pragma once

#include <map>
#include <optional>

#include "formats/scene_json.hpp"
#include "isoglyph/isoglyph.h"
#include "isoglyph/isoglyph.hpp"
#include "isoglyph/label_batch.h"

// What lies behind the C interface's handles, and how its functions report failure.

namespace isoglyph {

/// The last atlas that a context baked, and the arrays through which C sees it.
struct CAtlas {
  BakedAtlas baked;
  std::vector<const std::uint8_t*> pages;
  std::vector<std::vector<isoglyph_atlas_glyph>> glyphs;
  std::vector<std::vector<isoglyph_kerning_pair>> kerning;
  std::vector<isoglyph_atlas_font> fonts;
  std::vector<isoglyph_diagnostic> diagnostics;
  std::vector<std::uint8_t> png;
};

/// A layout, in the arrays through which C sees it.
struct CLayout {
  std::vector<isoglyph_glyph> glyphs;
  std::vector<double> angles;
  std::vector<double> sizes;
  std::vector<isoglyph_line> lines;
  std::vector<std::string> fonts;
  std::vector<const char*> font_names;
  std::vector<std::uint32_t> missing;

  /// The result is valid until the next call.
  isoglyph_layout take(const Layout& layout);
};

/// The result refers to `map`.
GlMap to_gl_map(const isoglyph_gl_map& map);
/// Empty if `on_warning` is null.
OnWarning to_on_warning(void (*on_warning)(const char* message, void* user), void* user);

/// What C calls an isoglyph_context.
struct CContext {
  Host host;
  OnWarning on_warning;
  int threads = 0;
  Typesetter typesetter;
  CpuRenderer cpu;
  std::optional<GlRenderer> gl;
  Scene scene;
  NamedStyles styles;
  const DrawList* list = nullptr;
  double scale = 1;
  std::string error;
  int error_code = 0;
  CLayout layout;
  std::vector<isoglyph_pass> passes;
  std::map<std::pair<std::uint32_t, GlslVersion>, Shaders> shaders;
  CAtlas atlas;

  Label& label(std::size_t index) {
    if (index >= scene.labels.size())
      fail("there is no label {}; there are {}", index, scene.labels.size());
    return scene.labels[index];
  }
  [[nodiscard]] const DrawList& prepared() const {
    if (list == nullptr) fail("there is no draw list; call isoglyph_prepare first");
    return *list;
  }
};

/// What C calls an isoglyph_batch.
struct CBatch {
  Host host;
  OnWarning on_warning;
  LabelBatch labels;
  std::optional<CpuRenderer> cpu{};
  std::optional<GlRenderer> gl{};
  const BatchList* list = nullptr;
  std::string error{};
  int error_code = 0;

  // The memory that C gets pointers into, and scratch space for converting C's arrays.
  CLayout layout{};
  Shaders shaders{};
  std::vector<isoglyph_batch_pass> passes{};
  std::vector<const isoglyph_batch_pass*> pass_pointers{};
  isoglyph_batch_list c_list{};
  isoglyph_batch_pass label_pass{};
  std::vector<const char*> layers{};
  std::vector<isoglyph_skipped_label> skipped{};
  std::vector<ClusterPose> poses{};
  std::vector<LetterAnimation> animations{};

  [[nodiscard]] const BatchList& updated() const {
    if (list == nullptr) fail("there is no list to draw; call isoglyph_batch_update first");
    return *list;
  }
  GlRenderer& gl_renderer() { return gl ? *gl : gl.emplace(); }
};

/// Runs `work`, and turns an exception into -1 and the error of a context or a batch.
int guarded(auto* context, const auto& work) noexcept {
  if (context == nullptr) return -1;
  try {
    work();
    return 0;
  } catch (const Error& error) {
    context->error_code = static_cast<int>(error.code());
    context->error = error.what();
  } catch (const std::bad_alloc&) {
    context->error_code = ISOGLYPH_ERROR_OUT_OF_MEMORY;
    context->error = "out of memory";
  } catch (const std::exception& error) {
    context->error_code = ISOGLYPH_ERROR_OTHER;
    context->error = error.what();
  }
  return -1;
}

template <class T>
T* given(T* pointer) {
  if (pointer == nullptr) fail("an argument is null");
  return pointer;
}

/// Fails if the caller's struct is smaller than ours. No release has had a smaller one.
template <class Struct>
void require_size_of(std::string_view what, std::size_t size) {
  if (size < sizeof(Struct)) fail("{} is {}, and must be the size of its struct", what, size);
}

template <class Enum>
Enum to_enum(std::string_view what, int number, Enum last) {
  if (number < 0 || number > static_cast<int>(last)) fail("{} is no {}", number, what);
  return static_cast<Enum>(number);
}

}  // namespace isoglyph

// NOLINTBEGIN(readability-identifier-naming): the names are C's.
struct isoglyph_context : isoglyph::CContext {};
struct isoglyph_batch : isoglyph::CBatch {};
struct isoglyph_host {
  isoglyph::Host host;
};
// NOLINTEND(readability-identifier-naming)
