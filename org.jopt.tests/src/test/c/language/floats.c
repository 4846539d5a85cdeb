// Comparisons, classes and builtins of floats, and structs of them in registers.
#include <math.h>
#include <stdio.h>
#include <string.h>

static volatile double edges[] = {0, -0.0, 1, -2.5, 0.1, 1e-310, -1e-40, 3e9, 1e300, INFINITY, -INFINITY, NAN};
enum { EDGES = sizeof edges / sizeof *edges };
float payload = __builtin_nanf("0x123"), signalling = __builtin_nansf("1");

typedef struct { float x, y; } pair;
typedef struct { float x, y, z; } triple;
__attribute__((noinline)) pair turn(pair p, float by) { return (pair){p.y * by, -p.x}; }
__attribute__((noinline)) triple sum(triple a, triple b) { return (triple){a.x + b.x, a.y + b.y, a.z + b.z}; }
__attribute__((noinline)) pair constant(void) { return (pair){1.5f, 1.5f}; }

static void show(double x) { isnan(x) ? printf(" nan") : printf(" %a", x); }

int main(void) {
  for (int i = 0; i < EDGES; i++) {
    double a = edges[i];
    float f = a;
    printf("%d%d%d%d%d%d%d%d", !!isnan(a), !!isinf(f), !!isfinite(a), !!isnormal(f), !!isnormal(a),
           !!signbit(a), fpclassify(a), __builtin_issubnormal(f));
    printf(" %d%d%d", __builtin_isfpclass(a, 0x1C), __builtin_isfpclass(f, 0x2C2), __builtin_iszero(a));
    show(fabs(a)); show(sqrt(a)); show(sqrtf(f)); show(floor(a)); show(ceilf(f)); show(round(a)); show(-f);
    int exponent = 0; double whole;
    if (isfinite(a)) { show(frexp(a, &exponent)); show(modf(a, &whole)); show(whole + exponent); }
    for (int j = 0; j < EDGES; j++) {
      double b = edges[j];
      printf(" %d%d%d%d%d%d%d%d%d", a < b, !(a < b), !(a <= b), !(a > b), !(a >= b), a == b, a != b,
             islessgreater(a, b), isunordered(a, b));
      show(copysign(a, b)); show(fmod(a, b)); show(a * b + 1);
      if (a != b) show(fmin(a, b));
    }
    pair p = turn((pair){f, 2}, constant().y);
    triple t = sum((triple){p.x, p.y, 3}, (triple){1, 2, f});
    show(t.x); show(t.y); show(t.z);
    double _Complex z = __builtin_complex(a, 1.0);
    if (isfinite(a)) show(__real__(z * z / (z + 2)));
    puts("");
  }
  unsigned bits[3];
  volatile float local = __builtin_nanf("7");
  float copy = local;
  memcpy(bits, &payload, 4); memcpy(bits + 1, &signalling, 4); memcpy(bits + 2, &copy, 4);
  printf("%x %x %x\n", bits[0], bits[1], bits[2]);
}
