# Runs as the program ends, after other destructors. exit would flush what is left of the output
# without a word if that fails. A program that has not printed keeps its status in any case.
jopt.check_output:
	pushq %rax
	.cfi_adjust_cfa_offset 8
	cmpb $0, jopt.check_output.wanted(%rip)
	je 1f
	call __errno_location@PLT
	movl $5, (%rax)			# EIO stands for the cause of an earlier failure
	movq stdout@GOTPCREL(%rip), %rdi
	movq (%rdi), %rdi
	movq %rdi, (%rsp)
	call fflush@PLT
	movq (%rsp), %rdi
	call ferror@PLT
	testl %eax, %eax
	jz 1f
	call jopt.lost_output
1:	popq %rax
	.cfi_adjust_cfa_offset -8
	ret
	.section .fini_array.00101,"aw"
	.balign 8
	.quad jopt.check_output
	.section .bss
jopt.check_output.wanted:
	.zero 1
