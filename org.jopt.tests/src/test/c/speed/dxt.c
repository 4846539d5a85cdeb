// stb_dxt compresses a texture.
#include "workload.h"
#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>

int main(void) {
  unsigned char *picture = paint(4), block[64], packed[16];
  for (int round = 0; round < 120; round++)
    for (int y = 0; y < HEIGHT; y += 4)
      for (int x = 0; x < WIDTH; x += 4) {
        for (int row = 0; row < 4; row++) memcpy(block + 16 * row, picture + ((y + row) * WIDTH + x) * 4, 16);
        stb_compress_dxt_block(packed, block, 1, round % 2 ? STB_DXT_HIGHQUAL : STB_DXT_NORMAL);
        note_bytes(packed, sizeof packed);
      }
  return finish();
}
