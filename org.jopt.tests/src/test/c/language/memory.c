// Globals, constant expressions, unions, switches, function pointers and arrays of variable length.
#include <alloca.h>
#include <pthread.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct node { struct node *next; const char *name; short marks[3]; };
static struct node ring[3] = {{ring + 1, "a\"\\\n\xff"}, {ring + 2, "é" + 1, {1, -2}}, {ring, "c"}};
long distance = (long)&ring[2].marks[1] + 2;
void *fixed = (void *)0x1234;
_Alignas(256) char aligned[3];
union either { double d; unsigned char bytes[8]; struct { int low, high; }; } either = {.bytes = {1, 2}};
struct __attribute__((packed)) tight { char c; long l; short s; } tight[2] = {{1, 2, 3}, {4, 5, 6}};
struct flexible { int count; char tail[]; } flexible = {2, "ab"};
struct with_room { char c; max_align_t unused; int last; } roomy;
extern char **environ;

__attribute__((noinline)) const char *name(int i) {
  switch (i) {
  case 0: return "zero"; case 1: return "one"; case 2: return "two"; case 3: return "three";
  case 4: case 5: return "few"; default: return "many";
  }
}

static int twice(int x) { return 2 * x; }
int (*const table[])(int) = {twice, abs};
static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
int old_style();

// Two thousand such arrays would overflow the stack if they were not given back.
__attribute__((noinline)) long arrays(int size) {
  long total = 0;
  for (int i = 0; i < 2000; i++) {
    volatile char row[size + i];
    row[i] = i;
    total += row[i] + sizeof row;
  }
  char *more = alloca(size);
  memset(more, 3, size);
  return total + more[size - 1];
}

static int counter(void) { static int calls = 10; return calls++; }

static _Thread_local long own[2] = {1, 2};
static void *in_thread(void *i) { return (void *)(own[(long)i] += 10); }

int main(int argc, char **argv, char **envp) {
  printf("%d %d %d\n", argc, argv[argc] == NULL, envp == environ);
  for (struct node *n = ring->next; n != ring; n = n->next) printf("%zu %d\n", strlen(n->name), n->marks[1]);
  printf("%s %ld %p %d\n", ring->name, distance - (long)ring, fixed, (int)((long)aligned % 256));
  union either local = either;
  local.high = 0x3FF00000 + argc;
  local.bytes[2] = 9;
  printf("%a %d\n", local.d, local.low);
  struct tight copy = tight[argc];
  roomy.last = copy.s;
  printf("%d %ld %d %s %zu\n", copy.c, copy.l, roomy.last, flexible.tail, sizeof roomy);
  for (int i = 0; i < 7; i++) printf("%s %d ", name(i), table[i % 2](-i));
  int numbers[] = {3, argc, 2, -7};
  qsort(numbers, 4, sizeof *numbers, by_value);
  counter();
  printf("%d %d %ld %d %d\n", numbers[0], numbers[3], arrays(argc << 20), counter(), old_style(argc, 2.0));
  _Alignas(64) volatile struct tight moved = copy;
  copy = moved;
  fprintf(stdout, "%d %ld\n", (int)((long)&moved % 64), copy.l);
  pthread_t thread;
  void *theirs;
  own[1] = 5;
  pthread_create(&thread, NULL, in_thread, (void *)1);
  pthread_join(thread, &theirs);
  printf("%ld %ld\n", own[1], (long)theirs);
  return 3;
}

int old_style(int a, double b) { return a + b; }
