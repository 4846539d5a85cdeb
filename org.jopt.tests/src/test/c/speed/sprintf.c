// stb_sprintf formats numbers and text.
#define STB_SPRINTF_IMPLEMENTATION
#include <stb/stb_sprintf.h>
#include "workload.h"

int main(void) {
  static const char *const names[] = {"north", "south by south-west", "east", ""};
  for (int i = 0; i < 1000000; i++) {
    char text[200];
    unsigned number = next_random();
    note_bytes(text, stbsp_sprintf(text, "%d: %-12s %08x %llu %.3f %g", i, names[i % 4], number,
                                   1ull * number * number, number / 977.0, i / 7e5));
  }
  return finish();
}
