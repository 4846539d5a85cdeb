// main finds the process as the kernel and the C library made it.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>

extern char **environ;

int main(int argc, char **argv, char **envp) {
  printf("envp is environ: %d\n", envp == environ);
  char *top = (char *)getauxval(AT_RANDOM), *here = (char *)&argc;
  printf("on the first stack: %d\n", here < top && top - here < 1 << 20);
  for (int number = 1; number < 32; number++) {
    struct sigaction action;
    sigaction(number, NULL, &action);
    if (action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN) printf("handles %d\n", number);
  }
  stack_t other;
  sigaltstack(NULL, &other);
  printf("no other stack: %d\n", other.ss_flags == SS_DISABLE);
  return 7;
}
