// A shared library, which user.c is linked with and host.c loads.
int level = 3;
int *const where = &level;
_Thread_local long spare[1 << 15] = {5};
static _Thread_local int visits;

__attribute__((visibility("hidden"))) int inner = 10;
__attribute__((visibility("hidden"))) int secret(void) { return inner++; }
__attribute__((visibility("protected"), noinline)) int firm(void) { return level + 100; }
__attribute__((noinline)) int hook(void) { return level + 200; }

// Only this declaration says that it is hidden.
__attribute__((visibility("hidden"))) int elsewhere(void);

int raise_level(void) { return level += secret() + elsewhere(); }
int asked(void) { return 1000 * firm() + hook(); }
int (*own_address(void))(void) { return raise_level; }
double visit(double kept, long index) { return kept * ++visits + spare[index]++ + kept; }
