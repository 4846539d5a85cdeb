# Stops the program with the message at rdi and the name at rsi, after the output so far. The stack
# need not be aligned.
jopt.stop:
	andq $-16, %rsp
	movq %rdi, %rbx
	movq %rsi, %r12
	xorl %edi, %edi
	call fflush@PLT
	movl $2, %edi
	leaq jopt.stop.format(%rip), %rsi
	movq %rbx, %rdx
	movq %r12, %rcx
	xorl %eax, %eax
	call dprintf@PLT
	movl $1, %edi
	call exit@PLT
	.section .rodata
jopt.stop.format:
	.asciz "%s%s\n"
