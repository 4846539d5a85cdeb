// Compiled twice, by two compilers: OWN and OTHER are left_ and right_, or the reverse.
#include <stdio.h>
#include "abi.h"

#define JOIN(a, b) a##b
#define NAME(a, b) JOIN(a, b)
#define own(name) NAME(OWN, name)
#define other(name) NAME(OTHER, name)

_Thread_local int own(shared) = 5;
static int hidden = 1;
static int bump(void) { return hidden++; }

three own(three)(three t) { return (three){t.c, t.a, t.b + bump()}; }
ints own(ints)(ints a, ints b, ints c, ints d) { return (ints){a.a + b.b + d.a, c.a - d.b}; }
mixed own(mixed)(mixed m) { return (mixed){m.b, m.a}; }
floats own(floats)(floats f) { return (floats){f.c, f.a, f.b}; }
doubles own(doubles)(doubles d) { return (doubles){d.b, d.a / 4}; }
large own(large)(int a, large l, unaligned u, int b) { l.a += a * u.b + u.c; l.b[12] = b; return l; }
huge own(huge)(large l, huge h) { h.b[39] += l.a + (long)&h % 16; return h; }
long own(narrow)(unsigned char a, signed char b, unsigned short c, short d, _Bool e) {
  return a + 1000L * b + 1000000L * c + 7 * d + e;
}
unsigned char own(byte)(int x) { return x; }
__int128 own(wide)(int a, __int128 b, __int128 c, __int128 d, long e) { return a + b * c - d + e; }

double own(list)(const char *kinds, va_list list) {
  double total = 0;
  for (; *kinds; kinds++) {
    total *= 1.5;
    switch (*kinds) {
    case 'i': total += va_arg(list, int); break;
    case 'd': total += va_arg(list, double); break;
    case 'm': total += va_arg(list, mixed).a; break;
    case 's': total += va_arg(list, single).a; break;
    case 'l': total += va_arg(list, large).b[3]; break;
    case 'h': total += va_arg(list, huge).b[39]; break;
    }
  }
  return total;
}

double own(rest)(const char *kinds, double first, ...) {
  va_list list, again;
  va_start(list, first);
  va_copy(again, list);
  double total = first + own(list)(kinds, list) + 3 * other(list)(kinds, again);
  va_end(again);
  va_end(list);
  return total;
}

void own(calls)(void) {
  three t = other(three)((three){1, 2, -3});
  ints i = other(ints)((ints){1, 2}, (ints){3, 4}, (ints){5, 6}, (ints){7, 8});
  mixed (*volatile pointer)(mixed) = other(mixed);
  mixed m = pointer((mixed){2.5, 9});
  floats f = other(floats)((floats){4, 5, 6});
  doubles d = other(doubles)((doubles){1, 2});
  printf("%d %d %d %ld %d %g %ld %ld %g %g %g %g\n", t.a, t.b, t.c, i.a, i.b, m.a, m.b, f.a, f.b, f.c, d.a, d.b);
  large before = {10, "abcdefghijkl"};
  large (*volatile indirect)(int, large, unaligned, int) = other(large);
  large l = indirect(2, before, (unaligned){1, 300, 4}, 'z');
  huge h = other(huge)(l, (huge){1, {[39] = 4}});
  printf("%ld %ld %.13s %ld\n", before.a, l.a, l.b, h.b[39]);
  printf("%ld %d %d\n", other(narrow)(200, -3, 60000, -4, 1), other(byte)(-1), other(shared)++);
  __int128 w = other(wide)(1, (__int128)1 << 70, -3, (__int128)5 << 64, 6);
  printf("wide %lx %lx\n", (long)(w >> 64), (long)w);
  printf("%g\n", other(rest)("idmsliiiihdddddddmi", 0.5, 1, 2.0, m, (single){3}, l, 4, 5, 6, 7, h, 1.0, 2.0,
                             3.0, 4.0, 5.0, 6.0, 7.0, m, 8));
}

#ifdef MAIN
int main(void) {
  left_calls();
  right_calls();
}
#endif
