// Takes the place of the host layer in a build that does no I/O.

#include "base/error.hpp"
#include "host/saving.hpp"
#include "host/system.hpp"
#include "isoglyph/place.hpp"

namespace isoglyph {
namespace {

[[noreturn]] void fail_to_save() {
  fail(ErrorCode::unsupported,
       "this build of isoglyph cannot write files; get the bytes and save them yourself, or build "
       "it with ISOGLYPH_HOST");
}

}  // namespace

std::unique_ptr<System> make_system() { return nullptr; }

void write_png(const Bitmap& /*bitmap*/, const std::filesystem::path& /*path*/) { fail_to_save(); }

void save_png(const Bitmap& /*bitmap*/, const std::filesystem::path& /*path*/) { fail_to_save(); }

void save_jpeg(const Bitmap& /*bitmap*/, const std::filesystem::path& /*path*/, int /*quality*/) {
  fail_to_save();
}

void save_svg(const Scene& /*scene*/, const std::filesystem::path& /*path*/,
              const RenderOptions& /*options*/) {
  fail_to_save();
}

void save_pdf(const Scene& /*scene*/, const std::filesystem::path& /*path*/,
              const RenderOptions& /*options*/) {
  fail_to_save();
}

PlacedMap place_labels_in_file(const std::filesystem::path& /*scene*/,
                               const PlaceOptions& /*options*/) {
  fail_to_save();
}

}  // namespace isoglyph
