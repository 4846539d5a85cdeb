# Gives an array of rsi elements of rdx bytes, with the descriptor at rdi; or null if there is no room.
jopt.new_array:
	movq %rsi, %rax
	shrq $35, %rax			# longer than the heap, and the size could overflow
	jz 1f
	xorl %eax, %eax
	ret
1:	pushq %rsi
	.cfi_adjust_cfa_offset 8
	imulq %rdx, %rsi
	addq $16 + 7, %rsi		# the descriptor and the length, then round up
	andq $-8, %rsi
	call jopt.new
	popq %rsi
	.cfi_adjust_cfa_offset -8
	testq %rax, %rax
	jz 2f
	movq %rsi, 8(%rax)
2:	ret
