// Runs the program one instruction at a time, and unwinds from each that is not the C library's.
// Linked with --wrap=main. On exit it writes how many it saw, and where unwinding went wrong.
#define _GNU_SOURCE
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <ucontext.h>
#include <unwind.h>

extern char __executable_start[], _start[], etext[], stepped[], step_done[];
static long steps, lost;
static uintptr_t first_lost;

// Calls main with the trap flag set, and with a known value in each callee-saved register.
int step(int, char **, char **);
__asm__(".text; step: .cfi_startproc\n"
        ".irp r, rbx, rbp, r12, r13, r14, r15; push %\\r; mov $77, %\\r; .endr; push %rax\n"
        ".cfi_undefined %rip\n"
        "pushf; orl $0x100, (%rsp); popf; call __real_main\n"
        "stepped: pushf; andl $~0x100, (%rsp); popf; pop %rcx\n"
        ".irp r, r15, r14, r13, r12, rbp, rbx; pop %\\r; .endr; ret; step_done: .cfi_endproc");

static _Unwind_Reason_Code visit(struct _Unwind_Context *frame, void *arrived) {
  if (_Unwind_GetIP(frame) != (uintptr_t)stepped) return _URC_NO_REASON;
  static const int saved[] = {3, 6, 12, 13, 14, 15};
  *(int *)arrived = 1;
  for (int i = 0; i < 6; i++) *(int *)arrived &= _Unwind_GetGR(frame, saved[i]) == 77;
  return _URC_END_OF_STACK;
}

static void on_step(int number, siginfo_t *info, void *context) {
  char *at = (char *)((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
  if (at == (char *)exit) ((ucontext_t *)context)->uc_mcontext.gregs[REG_EFL] &= ~0x100;
  if (at < _start || at >= etext || (at >= (char *)step && at < step_done)) return;
  int arrived = 0;
  _Unwind_Backtrace(visit, &arrived);
  steps++;
  if (!arrived && !lost++) first_lost = at - __executable_start;
}

static void report(void) { fprintf(stderr, "steps %ld, lost %ld at %lx\n", steps, lost, first_lost); }

int __wrap_main(int argc, char **argv, char **envp) {
  atexit(report);
  sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
  return step(argc, argv, envp);
}
