/* Uses the DLL as a program with no manifest does, on files whose names are in no one code page.
   It is run in a folder that has "шрифты 東/scène.json". */
#include <stdio.h>

#include <isoglyph/isoglyph.h>

int main(void) {
  isoglyph_context* context = isoglyph_create(0, 0, NULL, NULL);
  const int has_failed = isoglyph_version() != ISOGLYPH_VERSION ||
                         isoglyph_load_scene(context, "шрифты 東/scène.json") != 0 ||
                         isoglyph_save_png(context, "шрифты 東/από DLL.png", 1) != 0;
  if (has_failed) puts(isoglyph_error(context));
  isoglyph_destroy(context);
  return has_failed;
}
