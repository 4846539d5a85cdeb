# Stops the program for the object or trap in rcx, with the message at rdx and an object's type.
jopt.uncaught:
	movq %rdx, %rdi
	testb $1, %cl
	jnz jopt.trap
	movq (%rcx), %rax
	movslq 8(%rax), %rsi
	addq %rax, %rsi
	jmp jopt.stop
