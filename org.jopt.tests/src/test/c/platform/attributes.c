// Attributes that show in what a program does, or in whether it links.
#include <stdint.h>
#include <stdio.h>

int before(void) { return 1; }
__attribute__((aligned(1024))) int spaced(void) { return 2; }
__attribute__((aligned(256))) static int local(void) { return 3; }

// No file has this function's external definition.
__attribute__((always_inline)) inline int twice(int n) { return 2 * n; }

static _Thread_local int counted __attribute__((tls_model("initial-exec"))) = 20;

struct wide { long cells[40]; };
static volatile struct wide port;

int main(int argc, char **argv) {
  int (*volatile first)(void) = spaced, (*volatile second)(void) = local;
  printf("%d %d\n", (int)((uintptr_t)first % 1024), (int)((uintptr_t)second % 256));
  struct wide sent = {{[39] = twice(counted += argc)}};
  port = sent;
  struct wide received = port;
  printf("%ld\n", received.cells[39]);
}
