// One function for each way in which the ABI passes a value. CALLEE gives them a prefix.
#include <stdarg.h>

typedef struct { char a, b, c; } three;
typedef struct { long a; int b; } ints;
typedef struct { double a; long b; } mixed;
typedef struct { long a; float b, c; } floats;
typedef struct { double a, b; } doubles;
typedef struct { float a; } single;
typedef struct { long a; char b[13]; } large;
typedef struct { _Alignas(16) long a; long b[40]; } huge;
typedef struct __attribute__((packed)) { char a; int b; short c; } unaligned;

#define DECLARE(P) \
  three P##three(three); ints P##ints(ints, ints, ints, ints); mixed P##mixed(mixed); \
  floats P##floats(floats); doubles P##doubles(doubles); large P##large(int, large, unaligned, int); \
  huge P##huge(large, huge); \
  long P##narrow(unsigned char, signed char, unsigned short, short, _Bool); unsigned char P##byte(int); \
  __int128 P##wide(int, __int128, __int128, __int128, long); \
  double P##rest(const char *, double, ...); double P##list(const char *, va_list); \
  void P##calls(void); extern _Thread_local int P##shared;
DECLARE(left_)
DECLARE(right_)
