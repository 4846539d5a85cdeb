// The arrays and hash maps of stb_ds.
#define STB_DS_IMPLEMENTATION
#include <stb/stb_ds.h>
#include "digest.h"

typedef struct { int x, y; } point;

int main(void) {
  int *list = NULL;
  struct { point key; double value; } *points = NULL;
  struct { char *key; int value; } *words = NULL;
  sh_new_arena(words);
  for (int i = 0; i < 5000; i++) {
    char word[16];
    point at = {i * 7 % 101, i % 13};
    sprintf(word, "w%d", i * i % 977);
    int seen = shget(words, word);
    arrput(list, i * i);
    hmput(points, at, i / 4.0);
    shput(words, word, seen + 1);
    if (i % 5 == 4) {
      at.x++;
      arrdel(list, i / 2);
      arrins(list, i / 3, -i);
      hmdel(points, at);
    }
  }
  digest("list", (unsigned char *)list, arrlen(list) * sizeof *list);
  digest("points", (unsigned char *)points, hmlen(points) * sizeof *points);
  for (int i = 0; i < shlen(words); i += 40) printf("%s %d\n", words[i].key, words[i].value);
  arrfree(list);
  hmfree(points);
  shfree(words);
}
