# Stops with status 2, after formatting rsi and rdx by the string at rdi.
jopt.usage:
	pushq %rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	movq %rsp, %rbp
	.cfi_def_cfa_register %rbp
	andq $-16, %rsp
	movq %rdx, %rcx
	movq %rsi, %rdx
	movq %rdi, %rsi
	movl $2, %edi
	xorl %eax, %eax
	call dprintf@PLT
	movl $2, %edi
	call exit@PLT
