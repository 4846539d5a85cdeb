// Wide and odd integers, and the builtins that become intrinsics, on values at every edge.
#include <stdint.h>
#include <stdio.h>

typedef unsigned __int128 u128;
static uint64_t sum;
static void mix(u128 x) { sum = (sum * 1000003 + (uint64_t)x) * 31 + (uint64_t)(x >> 64) + (sum >> 61); }
static void report(const char *name) { printf("%s %016lx\n", name, sum); }

static volatile uint64_t edges[] = {0, 1, 2, 7, 63, 64, 65, 127, 128, 255, 0x7FFF, 0x8000, 0x7FFFFFFF,
  0x80000000, 0xFFFFFFFF, 0x123456789ABCDEF1, INT64_MAX, 1ul << 63, -2, -1};
enum { EDGES = sizeof edges / sizeof *edges };
static u128 edge(int i) { return (u128)edges[i * 7 % EDGES] * (i % 3 != 0) << 64 | edges[i % EDGES]; }
#define PAIRS(T) for (int i = 0; i < 3 * EDGES; i++) for (int j = 0; j < 3 * EDGES; j++) \
  for (T a = (T)edge(i), b = (T)edge(j), *once = &a; once; once = 0)

#define WIDTH(N) static void width##N(void) { \
  typedef unsigned _BitInt(N) U; typedef signed _BitInt(N) S; \
  PAIRS(U) { \
    U r; S s; int n = (unsigned)j * 11 % N; \
    mix((U)(a + b)); mix((U)(a - b)); mix((U)(a * b) >> N / 2); mix(a & b); mix(a | ~b); mix(a ^ b); \
    mix((U)(a << n)); mix(a >> n); mix((S)a >> n); mix((U)(a << (N - 1)) >> 1); \
    mix(a < b); mix(a >= b); mix((S)a <= (S)b); mix((S)a > (S)b); mix(a == b); mix(a > b ? a : b); \
    mix(__builtin_add_overflow(a, b, &r)); mix(__builtin_sub_overflow(a, b, &r)); mix(r); \
    mix(__builtin_add_overflow((S)a, (S)b, &s)); mix(__builtin_sub_overflow((S)a, (S)b, &s)); \
    mix(__builtin_clzg(a, -1)); mix(__builtin_ctzg(a, -1)); mix(__builtin_popcountg(a)); \
    NARROW(N) \
  } \
  report("width " #N); }
#define NARROW(N) if (b) { mix(a / b); mix(a % b); if ((S)b != -1) { mix((S)a / (S)b); mix((S)a % (S)b); } } \
  mix(__builtin_mul_overflow(a, b, &r)); mix(__builtin_mul_overflow((S)a, (S)b, &s)); \
  mix((U)((double)(a >> 1) / 2)); mix((S)((float)(S)a / 4));
WIDTH(7) WIDTH(8) WIDTH(24) WIDTH(32) WIDTH(40) WIDTH(64) WIDTH(72) WIDTH(128)
#undef NARROW
#define NARROW(N)
WIDTH(200)

#define BITS(N) static void bits##N(void) { \
  PAIRS(uint##N##_t) { \
    int##N##_t x = a, y = b; \
    mix(__builtin_rotateleft##N(a, b)); mix(__builtin_rotateright##N(a, b)); mix(__builtin_rotateright##N(a, 3)); \
    mix(__builtin_bitreverse##N(a)); mix((uint##N##_t)(a << 3 | b >> (N - 3))); \
    mix((uint##N##_t)(a + b) < a ? (uint##N##_t)-1 : (uint##N##_t)(a + b)); mix(a > b ? a - b : 0); \
    mix((x > y) - (x < y)); mix((a > b) - (a < b)); mix(x < 0 ? -(u128)x : x); \
  } \
  report("bits " #N); }
BITS(8) BITS(16) BITS(32) BITS(64)

__attribute__((noinline)) int wide_switch(u128 x) {
  switch (x) { case 1: return 5; case (u128)1 << 64: return 6; case (u128)-1: return 8; default: return 7; }
}

struct __attribute__((packed)) fields { unsigned a : 3; signed b : 21; uint64_t c : 47; long d : 61; char e : 2; };
struct fields initial = {5, -77, 0x123456789AB, -4, 1};

int main(void) {
  width7(); width8(); width24(); width32(); width40(); width64(); width72(); width128(); width200();
  bits8(); bits16(); bits32(); bits64();
  PAIRS(long) {
    mix(__builtin_bswap16(a)); mix(__builtin_bswap32(a)); mix(__builtin_bswap64(a));
    mix(__builtin_elementwise_add_sat(a, b)); mix(__builtin_elementwise_sub_sat((int)a, (int)b));
    unsigned long mixed; mix(__builtin_mul_overflow(a, (unsigned long)b, &mixed));
    mix(wide_switch(edge(i)));
    volatile struct fields f = initial;
    f.b += a & 255; f.c ^= b; f.d = a;
    mix(f.a); mix(f.b); mix(f.c); mix(f.d); mix(f.e);
  }
  report("rest");
}
