// stb_image decodes a PNG.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include "workload.h"

int main(void) {
  stbi_write_png_to_func(append, NULL, WIDTH, HEIGHT, 3, paint(3), WIDTH * 3);
  for (int round = 0; round < 150; round++) {
    int width, height, channels, wanted = 3 + round % 2;
    unsigned char *pixels = stbi_load_from_memory(file.bytes, file.length, &width, &height, &channels, wanted);
    note_bytes(pixels, width * height * wanted);
    stbi_image_free(pixels);
  }
  return finish();
}
