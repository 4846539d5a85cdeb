# Reports running into the guard of the large stack. Any other fault is raised again, and then ends
# the program as usual.
jopt.on_fault:
	movq 16(%rsi), %rax		# si_addr
	subq jopt.start.guard(%rip), %rax
	cmpq $1 << 20, %rax
	jb 1f
	jmp raise@PLT
1:	leaq jopt.on_fault.overflow(%rip), %rdi
	jmp jopt.trap
	.section .rodata
jopt.on_fault.overflow:
	.asciz "error: the stack is full; is a recursion endless, or a slot too large?"
