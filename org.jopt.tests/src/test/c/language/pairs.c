// Structs of two floats, on which LLVM computes with vectors even when vectorization is off.
#include <stdio.h>
#include <string.h>

#define APART __attribute__((noinline))

typedef struct { float x, y; } point;
static volatile float edges[] = {0, -0.0f, 1, -2.5f, __builtin_nanf("")};
enum { EDGES = sizeof edges / sizeof *edges };

APART point add(point a, point b) { return (point){a.x + b.x, a.y + b.y}; }
APART point least(point a, point b) { return (point){a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y}; }
APART int below(point a, point b) { return a.x < b.x && a.y < b.y; }
APART int same(point a, point b) { return (a.x == b.x) & (a.y == b.y); }
APART int positive(point a) { return (a.x > 0) & (a.y > 0); }

APART unsigned hash(point a) {
  unsigned bits[2];
  memcpy(bits, &a, sizeof bits);
  return bits[0] * 31 + bits[1];
}

APART unsigned folded(point a) {
  unsigned bits[2];
  memcpy(bits, &a, sizeof bits);
  return bits[0] ^ bits[1];
}

int main(void) {
  for (int i = 0; i < EDGES * EDGES; i++) {
    point a = {edges[i / EDGES], edges[i % EDGES]};
    printf("%d %x %x", positive(a), hash(a), folded(a));
    for (int j = 0; j < EDGES * EDGES; j++) {
      point b = {edges[j / EDGES], edges[j % EDGES]};
      printf(" %d%d%d %x", below(a, b), same(a, b), positive(add(a, b)), hash(least(a, b)));
    }
    puts("");
  }
}
