// The C library reads and writes variables that the program defines, unless they are hidden.
#include <argp.h>
#include <stdio.h>
#include <unistd.h>

int optind = 2;
__attribute__((visibility("hidden"))) int optopt = 5;
const char *argp_program_version = "hooks 0.3";

int main(void) {
  char *words[] = {"hooks", "-a", "-b", "-z", NULL};
  int first = getopt(4, words, ":ab");
  int second = getopt(4, words, ":ab");
  printf("%c %c %d %d\n", first, second, optind, optopt);
  char *asking[] = {"hooks", "--version", NULL};
  return argp_parse(NULL, 2, asking, 0, NULL, NULL) + 9;
}
