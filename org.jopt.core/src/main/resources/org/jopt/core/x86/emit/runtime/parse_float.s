# Gives in rax the text at rdi as a float of edx bits, or stops with the complaint at rsi. strtod
# reads more than is allowed, so the text must first be a known word or have only decimal characters.
jopt.parse_float:
	pushq %rdi			# at 32, the text
	.cfi_adjust_cfa_offset 8
	pushq %rsi			# at 24, the complaint
	.cfi_adjust_cfa_offset 8
	pushq %rdx			# at 16, the width
	.cfi_adjust_cfa_offset 8
	pushq %rbx
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rbx, 0
	pushq %rax			# at 0, where the number ends
	.cfi_adjust_cfa_offset 8
	leaq jopt.parse_float.decimal(%rip), %rsi
	call strspn@PLT
	movq 32(%rsp), %rdi
	cmpb $0, (%rdi,%rax)
	je 2f
	leaq jopt.parse_float.words(%rip), %rbx
1:	cmpb $0, (%rbx)
	je 5f
	movq 32(%rsp), %rdi
	movq %rbx, %rsi
	addq $5, %rbx
	call strcmp@PLT
	testl %eax, %eax
	jnz 1b
2:	movq 32(%rsp), %rdi
	movq %rsp, %rsi
	cmpl $32, 16(%rsp)
	je 3f
	call strtod@PLT
	jmp 4f
3:	call strtof@PLT
4:	movq (%rsp), %rcx
	cmpq 32(%rsp), %rcx
	je 5f
	cmpb $0, (%rcx)
	jne 5f
	movq %xmm0, %rax
	movq 8(%rsp), %rbx
	.cfi_remember_state
	.cfi_restore %rbx
	addq $40, %rsp
	.cfi_adjust_cfa_offset -40
	ret
	.cfi_restore_state
5:	movq 32(%rsp), %rdi
	movq 24(%rsp), %rsi
	call jopt.bad_argument
	.section .rodata
jopt.parse_float.decimal:
	.asciz "0123456789+-.eE"
jopt.parse_float.words:			# five bytes each, and then an empty one
	.asciz "inf\0", "-inf", "nan\0", ""
