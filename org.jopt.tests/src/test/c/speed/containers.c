// The arrays and hash maps of stb_ds.
#define STB_DS_IMPLEMENTATION
#include <stb/stb_ds.h>
#include "workload.h"

typedef struct { int x, y, z; } point;

int main(void) {
  for (int round = 0; round < 60; round++) {
    int *list = NULL;
    struct { point key; double value; } *points = NULL;
    struct { int key, value; } *numbers = NULL;
    struct { char *key; int value; } *words = NULL;
    sh_new_arena(words);
    for (int i = 0; i < 40000; i++) {
      char word[12] = "word ";
      for (int n = next_random() % 3000, at = 5; n; n /= 26) word[at++] = 'a' + n % 26;
      point place = {next_random() % 101, i % 13, i % 7};
      int number = next_random() % 8000, seen = shget(words, word);
      shput(words, word, seen + 1);
      hmput(points, place, i / 4.0);
      if (hmgeti(numbers, number) < 0) hmput(numbers, number, seen);
      else hmdel(numbers, number);
      arrput(list, seen);
    }
    note_bytes(list, arrlen(list) * sizeof *list);
    note_bytes(numbers, hmlen(numbers) * sizeof *numbers);
    note(hmlen(points));
    arrfree(list);
    hmfree(points);
    hmfree(numbers);
    shfree(words);
  }
  return finish();
}
