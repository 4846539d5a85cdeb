# Ends the writing of a value, for which the C library gave eax, with the character in edi unless
# that is zero. A failure stops the program.
jopt.separate:
	pushq %rax
	.cfi_adjust_cfa_offset 8
	movb $1, jopt.check_output.wanted(%rip)
	testl %eax, %eax
	js 2f
	testl %edi, %edi
	jz 1f
	call putchar@PLT
	testl %eax, %eax
	js 2f
1:	popq %rax
	.cfi_adjust_cfa_offset -8
	ret
	.cfi_adjust_cfa_offset 8
2:	call jopt.lost_output
