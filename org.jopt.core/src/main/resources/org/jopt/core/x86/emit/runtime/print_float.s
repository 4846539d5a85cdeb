# Writes xmm0 with 17 decimals as JavaScript does, then the separator in edi.
#
# printf rounds a tie to even and JavaScript rounds it up. So the number is also formatted with all
# of its digits. If the 18th is at least 5 and printf left the 17th alone, that one was even, and
# raising it cannot carry.
#
# The frame has the rounded text at 0, the exact text at 64 and the number at 896.
jopt.print_float:
	pushq %rdi
	.cfi_adjust_cfa_offset 8
	pushq %rbx			# the format, and then the rounded text's point
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rbx, 0
	subq $904, %rsp
	.cfi_adjust_cfa_offset 904
	movsd %xmm0, 896(%rsp)
	leaq jopt.print_float.nan(%rip), %rdi
	ucomisd %xmm0, %xmm0
	jp 3f
	movq %xmm0, %rax
	leaq jopt.print_float.infinity(%rip), %rdi
	btrq $63, %rax			# without their sign, floats are ordered as integers
	sbbq $0, %rdi			# a negative infinity starts at the minus
	cmpq jopt.print_float.infinite(%rip), %rax
	je 3f
	leaq jopt.print_float.fixed(%rip), %rbx
	testq %rax, %rax
	jz 1f
	leaq jopt.print_float.exponential(%rip), %rcx
	cmpq jopt.print_float.large(%rip), %rax
	cmovae %rcx, %rbx
	cmpq jopt.print_float.small(%rip), %rax
	cmovbe %rcx, %rbx
1:	movq %rsp, %rdi
	movl $64, %esi
	movq %rbx, %rdx
	movl $17, %ecx
	movl $1, %eax
	call snprintf@PLT
	leaq 64(%rsp), %rdi
	movl $832, %esi
	movq %rbx, %rdx
	movl $770, %ecx			# no f64 has more significant digits
	movsd 896(%rsp), %xmm0
	movl $1, %eax
	call snprintf@PLT
	movq %rsp, %rdi
	call jopt.find_point
	movq %rdi, %rbx
	leaq 64(%rsp), %rdi
	call jopt.find_point
	cmpb $'5', 18(%rdi)
	jb 2f
	movb 17(%rdi), %al
	cmpb %al, 17(%rbx)
	jne 2f
	incb 17(%rbx)
2:	movq %rsp, %rdi
3:	xorl %eax, %eax			# no text here holds a percent sign
	call printf@PLT
	addq $904, %rsp
	.cfi_adjust_cfa_offset -904
	popq %rbx
	.cfi_adjust_cfa_offset -8
	.cfi_restore %rbx
	popq %rdi
	.cfi_adjust_cfa_offset -8
	jmp jopt.separate
	.section .rodata
	.balign 8
jopt.print_float.infinite:
	.quad 0x7FF0000000000000
jopt.print_float.large:
	.double 1e10
jopt.print_float.small:
	.double 1e-10
jopt.print_float.fixed:
	.asciz "%.*f"
jopt.print_float.exponential:
	.asciz "%.*e"
jopt.print_float.nan:
	.asciz "NaN"
	.ascii "-"
jopt.print_float.infinity:
	.asciz "Infinity"
