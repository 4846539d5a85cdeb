# Calls the function at rdx with argc and argv, on a stack of 1 GiB: the usual 8 MiB would end
# recursion that the interpreter allows. Only the pages that get used take memory. The lowest MiB
# is a guard, and the highest is for the handler that reports running into it.
jopt.start:
	pushq %rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	movq %rsp, %rbp
	.cfi_def_cfa_register %rbp
	pushq %rdi
	pushq %rsi
	pushq %rdx
	subq $168, %rsp			# a stack_t, and later a struct sigaction
	xorl %edi, %edi
	movl $1 << 30, %esi
	movl $3, %edx			# PROT_READ | PROT_WRITE
	movl $0x24022, %ecx		# MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK
	movl $-1, %r8d
	xorl %r9d, %r9d
	call mmap@PLT
	cmpq $-1, %rax
	je 1f				# make do with the usual stack
	movq %rax, jopt.start.guard(%rip)
	movq %rax, %rdi
	movl $1 << 20, %esi
	xorl %edx, %edx			# PROT_NONE
	call mprotect@PLT
	movq jopt.start.guard(%rip), %rax
	addq $(1 << 30) - (1 << 20), %rax
	movq %rax, (%rsp)		# ss_sp
	movq $0, 8(%rsp)		# ss_flags
	movq $1 << 20, 16(%rsp)		# ss_size
	movq %rsp, %rdi
	xorl %esi, %esi
	call sigaltstack@PLT
	movq %rsp, %rdi
	movl $152, %ecx
	xorl %eax, %eax
	rep stosb
	leaq jopt.on_fault(%rip), %rax
	movq %rax, (%rsp)		# sa_sigaction
	movl $0x88000004, 136(%rsp)	# sa_flags: SA_RESETHAND | SA_ONSTACK | SA_SIGINFO
	movl $11, %edi			# SIGSEGV
	movq %rsp, %rsi
	xorl %edx, %edx
	call sigaction@PLT
	movq jopt.start.guard(%rip), %rax
	leaq (1 << 30) - (1 << 20)(%rax), %rsp
1:	movq -8(%rbp), %rdi
	movq -16(%rbp), %rsi
	call *-24(%rbp)
	leave
	.cfi_def_cfa %rsp, 8
	.cfi_restore %rbp
	ret
	.section .bss
	.balign 8
jopt.start.guard:
	.zero 8
