// A breakpoint raises SIGTRAP and goes on; a trap raises SIGILL.
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static volatile int seen;

static void note(int number) { seen = number; }

static void last(int number) {
  printf("then %d\n", number);
  fflush(stdout);
  signal(number, SIG_DFL);
}

int main(void) {
  signal(SIGTRAP, note);
  signal(SIGILL, last);
  __builtin_debugtrap();
  printf("went on after %d\n", seen);
  __builtin_trap();
}
