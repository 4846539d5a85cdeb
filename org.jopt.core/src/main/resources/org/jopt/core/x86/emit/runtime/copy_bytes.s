# Gives a copy of the rdi bytes at rsi, after a cell that holds their number; or null if there is no room.
jopt.copy_bytes:
	pushq %rdi
	.cfi_adjust_cfa_offset 8
	pushq %rsi
	.cfi_adjust_cfa_offset 8
	pushq %rax			# aligns the stack
	.cfi_adjust_cfa_offset 8
	call jopt.new_bytes
	popq %rcx
	.cfi_adjust_cfa_offset -8
	popq %rsi
	.cfi_adjust_cfa_offset -8
	popq %rcx
	.cfi_adjust_cfa_offset -8
	testq %rax, %rax
	jz 1f
	movq %rax, %rdi
	rep movsb
1:	ret
