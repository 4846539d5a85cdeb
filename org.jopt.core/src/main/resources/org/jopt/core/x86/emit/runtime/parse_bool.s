# Gives the text at rdi as a bool, or stops with the complaint at rsi.
jopt.parse_bool:
	pushq %rsi
	.cfi_adjust_cfa_offset 8
	pushq %rdi
	.cfi_adjust_cfa_offset 8
	pushq %rdi
	.cfi_adjust_cfa_offset 8
	leaq jopt.parse_bool.false(%rip), %rsi
	call strcmp@PLT
	testl %eax, %eax
	jz 1f
	movq (%rsp), %rdi
	leaq jopt.parse_bool.true(%rip), %rsi
	call strcmp@PLT
	movq (%rsp), %rdi
	movq 16(%rsp), %rsi
	testl %eax, %eax
	movl $1, %eax
	jz 1f
	call jopt.bad_argument
1:	addq $24, %rsp
	.cfi_adjust_cfa_offset -24
	ret
	.section .rodata
jopt.parse_bool.true:
	.asciz "true"
jopt.parse_bool.false:
	.asciz "false"
