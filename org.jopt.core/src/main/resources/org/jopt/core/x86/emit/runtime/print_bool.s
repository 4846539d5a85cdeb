# Writes the bool in edi as a word, then the separator in esi.
jopt.print_bool:
	pushq %rsi
	.cfi_adjust_cfa_offset 8
	testl %edi, %edi
	leaq jopt.print_bool.true(%rip), %rdi
	leaq jopt.print_bool.false(%rip), %rax
	cmovz %rax, %rdi
	xorl %eax, %eax
	call printf@PLT
	popq %rdi
	.cfi_adjust_cfa_offset -8
	jmp jopt.separate
	.section .rodata
jopt.print_bool.true:
	.asciz "true"
jopt.print_bool.false:
	.asciz "false"
