// Renders glyphs as bitmaps and as distance fields.
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>
#include "digest.h"

static unsigned char file[1 << 21], atlas[256 * 256];

int main(void) {
  FILE *in = fopen("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "rb");
  stbtt_fontinfo font;
  if (!in || !fread(file, 1, sizeof file, in) || !stbtt_InitFont(&font, file, 0)) return 1;
  float scale = stbtt_ScaleForPixelHeight(&font, 24);
  for (const int *c = L"Rg@&éß"; *c; c++) {
    int width, height;
    unsigned char *glyph = stbtt_GetCodepointBitmap(&font, 0, scale, *c, &width, &height, 0, 0);
    for (int i = 0; i < width * height; i++) printf("%c%s", " .:-=+*#"[glyph[i] >> 5], (i + 1) % width ? "" : "\n");
    glyph = stbtt_GetCodepointSDF(&font, scale, *c, 4, 128, 20, &width, &height, 0, 0);
    digest("distances", glyph, width * height);
    printf("kerning %d\n", stbtt_GetCodepointKernAdvance(&font, *c, 'A'));
  }
  stbtt_bakedchar baked[96];
  stbtt_BakeFontBitmap(file, 0, 30, atlas, 256, 256, 32, 96, baked);
  digest("atlas", atlas, sizeof atlas);
}
