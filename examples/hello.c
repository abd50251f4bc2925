#include <isoglyph/isoglyph.h>
#include <stdio.h>

int main(void) {
  const char* label = "{\"text\": \"Lisboa\", \"style\": \"sticker\", \"size\": 96}";
  isoglyph_context* context = isoglyph_create(0, 0, NULL, NULL);
  const int failed =
      isoglyph_set_label(context, 0, label) || isoglyph_save_png(context, "hello.png", 1);
  if (failed) puts(isoglyph_error(context));
  isoglyph_destroy(context);
  return failed;
}
