// The program has routines of its own under the names of those that compiled code calls.
#include <stddef.h>

int printf(const char *, ...);
void _Exit(int);
int fflush(void *);

static volatile int fills, moves;
static volatile int three = 3;

// A fill in line that called memset would never end.
void *memset(void *target, int byte, size_t size) {
  fills++;
  char *at = target;
  for (; size >= 200; size -= 200, at += 200) __builtin_memset_inline(at, byte, 200);
  for (; size > 0; size--) __builtin_memset_inline(at++, byte, 1);
  return target;
}

// Nor would a copy of ranges that lie apart, if it called memmove.
void *memmove(void *target, const void *source, size_t size) {
  moves++;
  char spare[400];
  __builtin_memcpy(spare, source, size);
  __builtin_memcpy(target, spare, size);
  return target;
}

int dprintf(int level) { return printf("debug %d\n", level); }

void exit(int status) {
  printf("own exit\n");
  fflush(NULL);
  _Exit(status);
}

int main(void) {
  static char text[400], copy[400];
  void *(*volatile fill)(void *, int, size_t) = memset;
  void *(*volatile move)(void *, const void *, size_t) = memmove;
  fill(text, 'a', 300);
  text[2] = 'b';
  move(text + 1, text, 299);
  int before = fills + moves;
  __builtin_memcpy_inline(copy, text, 300);
  __builtin_memcpy_inline(copy, "x", 0);
  __builtin_memset_inline(copy + 6, 'c', 250);
  printf("%.8s %c%c, calls in line: %d\n", copy, copy[255], copy[256], fills + moves - before);
  dprintf(12 / three);
  exit(4);
}
