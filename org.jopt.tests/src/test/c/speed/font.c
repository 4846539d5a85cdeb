// stb_truetype renders glyphs as bitmaps and as distance fields.
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>
#include "workload.h"

int main(void) {
  FILE *in = fopen("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "rb");
  stbtt_fontinfo font;
  if (!in || !fread(file.bytes, 1, sizeof file.bytes, in) || !stbtt_InitFont(&font, file.bytes, 0)) return 1;
  for (int size = 10; size < 90; size++) {
    float scale = stbtt_ScaleForPixelHeight(&font, size);
    for (int c = '!'; c < 0x250; c++) {
      int width = 0, height = 0;
      unsigned char *glyph = size % 16 == 0 && c < '~'
          ? stbtt_GetCodepointSDF(&font, scale, c, 4, 128, 20, &width, &height, 0, 0)
          : stbtt_GetCodepointBitmap(&font, 0, scale, c, &width, &height, 0, 0);
      if (glyph) note_bytes(glyph, width * height);
      note(stbtt_GetCodepointKernAdvance(&font, c, 'A'));
      free(glyph);
    }
  }
  return finish();
}
