// stb_image_resize shrinks and enlarges a picture.
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb/stb_image_resize.h>
#include "workload.h"

int main(void) {
  unsigned char *picture = paint(4);
  for (int round = 0; round < 64; round++) {
    int width = 100 + 9 * round, height = 70 + 6 * round;
    if (round % 2) stbir_resize_uint8(picture, WIDTH, HEIGHT, 0, file.bytes, width, height, 0, 4);
    else stbir_resize_uint8_srgb(picture, WIDTH, HEIGHT, 0, file.bytes, width, height, 0, 4, 3, 0);
    note_bytes(file.bytes, width * height * 4);
  }
  return finish();
}
