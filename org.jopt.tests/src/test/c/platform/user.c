#include <stdio.h>

extern int level, *const where;
extern _Thread_local long spare[];
int raise_level(void), asked(void), (*own_address(void))(void);
double visit(double, long);

int firm(void) { return 1; }
int hook(void) { return 2; }
int secret(void) { return 3; }

int main(void) {
  level = 4;
  int raised = raise_level();
  printf("%d %d, asked %d\n", raised, level, asked());
  printf("one address: %d %d\n", where == &level, own_address() == raise_level);
  spare[1] = 8;
  printf("%g\n", visit(0.5, 1));
}
