// `isoglyph studio`, in a program that was linked without it. src/CMakeLists.txt says why.

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "cli/platform.hpp"

namespace isoglyph::cli {

void run_studio(const Invocation& invocation) {
  std::vector<std::string> words{"isoglyph", "studio"};
  words.insert(words.end(), invocation.words.begin(), invocation.words.end());
  // As it is built, and as it is installed.
  for (const char* place : {"isoglyph-studio", ISOGLYPH_LIBEXEC "/isoglyph-studio"})
    become_program(to_path(place), words);
  fail(
      "the studio's program, isoglyph-studio, is missing; keep it beside this one, or install "
      "esbuild and cpp-httplib and build again");
}

}  // namespace isoglyph::cli
