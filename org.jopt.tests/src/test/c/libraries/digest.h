#include <stddef.h>
#include <stdio.h>

static void digest(const char *name, const unsigned char *bytes, size_t count) {
  unsigned long sum = 0;
  for (size_t i = 0; i < count; i++) sum = sum * 1000003 + bytes[i];
  printf("%s: %zu bytes, %016lx\n", name, count, sum);
}
