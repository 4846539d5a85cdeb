# Stops the program with the message at rdi, after the output so far. The stack need not be aligned.
jopt.trap:
	leaq jopt.trap.nothing(%rip), %rsi
	jmp jopt.stop
	.section .rodata
jopt.trap.nothing:
	.byte 0
