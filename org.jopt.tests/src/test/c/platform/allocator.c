// The C library allocates through the program's own malloc, and frees through its free.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CELL = 8192, CELLS = 64 };
static _Alignas(16) char cells[CELLS][CELL];
static volatile int given, returned;

void *malloc(size_t size) { return size > CELL || given == CELLS ? NULL : cells[given++]; }
void *calloc(size_t count, size_t size) { return count * size > CELL ? NULL : cells[given++]; }
void *realloc(void *old, size_t size) { return old && size <= CELL ? old : malloc(size); }
void free(void *cell) { returned += cell != NULL; }

int main(int argc, char **argv) {
  char *text;
  if (asprintf(&text, "%d arguments", argc) < 0) return 1;
  printf("%s, in the pool: %d\n", text, text >= cells[0] && text < cells[CELLS]);
  int before = returned;
  fclose(fopen("/dev/null", "r"));
  printf("the library freed something: %d\n", returned > before);
}
