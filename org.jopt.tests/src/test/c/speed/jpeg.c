// stb_image decodes JPEGs, with and without subsampled colour.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include "workload.h"

int main(void) {
  unsigned char *picture = paint(3);
  for (int quality = 80; quality < 100; quality += 15) {
    file.length = 0;
    stbi_write_jpg_to_func(append, NULL, WIDTH, HEIGHT, 3, picture, quality);
    for (int round = 0; round < 120; round++) {
      int width, height, channels;
      unsigned char *pixels = stbi_load_from_memory(file.bytes, file.length, &width, &height, &channels, 3);
      note_bytes(pixels, width * height * 3);
      stbi_image_free(pixels);
    }
  }
  return finish();
}
