// What the workloads share: a checksum that costs little beside them, and a picture.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t checksum;

static void note(uint64_t value) { checksum = checksum * 1000003 + value; }

static void note_bytes(const void *bytes, size_t count) {
  const unsigned char *at = bytes;
  for (uint64_t word; count >= 8; at += 8, count -= 8) {
    memcpy(&word, at, 8);
    note(word);
  }
  while (count--) note(*at++);
}

static int finish(void) {
  printf("%016lx\n", checksum);
  return 0;
}

static uint32_t next_random(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state >> 33;
}

enum { WIDTH = 384, HEIGHT = 256 };

// Gradients, edges and a little noise, as a photograph has.
static unsigned char *paint(int channels) {
  unsigned char *picture = malloc(WIDTH * HEIGHT * channels), *at = picture;
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      for (int c = 0; c < channels; c++)
        *at++ = (x * x + y * y) / (300 + 170 * c) + (x / 48 + y / 32) % 3 * 20 * c + next_random() % 4;
  return picture;
}

static struct {
  unsigned char bytes[1 << 21];
  int length;
} file;

static void append(void *context, void *data, int size) {
  memcpy(file.bytes + file.length, data, size);
  file.length += size;
}
