// The commands that the program for Node.js leaves out, so that it is small and starts quickly.

#include "base/error.hpp"
#include "cli/commands.hpp"

namespace isoglyph::cli {
namespace {

[[noreturn]] void refuse(std::string_view command) {
  fail(ErrorCode::unsupported,
       "`{}` needs the native isoglyph program; the npm package has atlas, shape, glyphs and "
       "inspect",
       command);
}

}  // namespace

void run_layout(const Invocation& /*invocation*/) { refuse("layout"); }
void run_bake(const Invocation& /*invocation*/) { refuse("bake"); }
void run_render(const Invocation& /*invocation*/) { refuse("render"); }
void run_place(const Invocation& /*invocation*/) { refuse("place"); }
void run_studio(const Invocation& /*invocation*/) { refuse("studio"); }

}  // namespace isoglyph::cli
