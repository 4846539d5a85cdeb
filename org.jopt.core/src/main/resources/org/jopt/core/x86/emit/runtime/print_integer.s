# Writes rdi in decimal, then the separator in esi.
jopt.print_integer:
	pushq %rsi
	.cfi_adjust_cfa_offset 8
	movq %rdi, %rsi
	leaq jopt.print_integer.format(%rip), %rdi
	xorl %eax, %eax
	call printf@PLT
	popq %rdi
	.cfi_adjust_cfa_offset -8
	jmp jopt.separate
	.section .rodata
jopt.print_integer.format:
	.asciz "%ld"
