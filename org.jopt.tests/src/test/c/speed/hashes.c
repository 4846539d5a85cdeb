// The four hashes of xxhash, on long and on short input.
#define XXH_INLINE_ALL
#include <xxhash.h>
#include "workload.h"

static void hash(const unsigned char *bytes, size_t count) {
  note(XXH32(bytes, count, 7));
  note(XXH64(bytes, count, 7));
  note(XXH3_64bits(bytes, count));
  note(XXH3_128bits_withSeed(bytes, count, count).high64);
}

int main(void) {
  unsigned char *bytes = paint(1);
  for (int round = 0; round < 5000; round++) {
    hash(bytes + round, WIDTH * HEIGHT - round);
    for (size_t count = 0; count < 400; count++) hash(bytes + round, count);
  }
  return finish();
}
