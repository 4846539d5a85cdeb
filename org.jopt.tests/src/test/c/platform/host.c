#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

static double (*visit)(double, long);

// The library takes this for its own, if the program exports it.
int hook(void) { return 2; }

static void *work(void *unused) {
  double first = visit(0.5, 0);
  printf("%g %g\n", first, visit(0.5, 0));
  return NULL;
}

int main(void) {
  void *library = dlopen("./library.so", RTLD_NOW);
  if (!library) return puts(dlerror()), 1;
  const char *names[] = {"level", "firm", "spare", "inner", "secret", "elsewhere", "visits"};
  for (int i = 0; i < 7; i++) printf("%s %d\n", names[i], dlsym(library, names[i]) != NULL);
  printf("asked %d\n", ((int (*)(void))dlsym(library, "asked"))());
  visit = dlsym(library, "visit");
  work(NULL);
  pthread_t thread;
  pthread_create(&thread, NULL, work, NULL);
  return pthread_join(thread, NULL);
}
