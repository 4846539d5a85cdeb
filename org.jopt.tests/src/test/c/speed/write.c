// stb_image_write encodes PNGs and JPEGs, for about as long each.
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image_write.h>
#include "workload.h"

int main(void) {
  unsigned char *picture = paint(3);
  for (int round = 0; round < 8; round++) {
    file.length = 0;
    stbi_write_png_to_func(append, NULL, WIDTH, HEIGHT, 3, picture, WIDTH * 3);
    for (int quality = 55; quality < 100; quality += 4)
      stbi_write_jpg_to_func(append, NULL, WIDTH, HEIGHT, 3, picture, quality);
    note_bytes(file.bytes, file.length);
  }
  return finish();
}
