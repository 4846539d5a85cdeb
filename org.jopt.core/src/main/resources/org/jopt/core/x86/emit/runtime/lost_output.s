# Ends the process with status 1, and says why a write failed. exit may be under way already.
jopt.lost_output:
	pushq %rax
	.cfi_adjust_cfa_offset 8
	leaq jopt.lost_output.message(%rip), %rdi
	call perror@PLT
	xorl %edi, %edi
	call fflush@PLT
	movl $1, %edi
	call _Exit@PLT
	.section .rodata
jopt.lost_output.message:
	.asciz "error: cannot write to standard output"
