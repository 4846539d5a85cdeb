# Replaces the trap that the caller has pushed by a new object. It keeps every register, so that a
# handler costs the code around it none. A trap is one more than the address of three words: a
# descriptor or zero, the object's size, and the message for when it cannot be made.
jopt.catch:
	pushq %rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	movq %rsp, %rbp
	.cfi_def_cfa_register %rbp
	.irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11
	pushq %\register
	.endr
	subq $14 * 8, %rsp
	andq $-16, %rsp
	.irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
	movsd %xmm\number, \number * 8(%rsp)
	.endr
	movq 16(%rbp), %rax
	movq -1(%rax), %rdi
	movq 7(%rax), %rsi
	testq %rdi, %rdi
	jz 1f
	call jopt.new
	testq %rax, %rax
	jz 1f
	movq %rax, 16(%rbp)
	.irp number, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
	movsd \number * 8(%rsp), %xmm\number
	.endr
	leaq -9 * 8(%rbp), %rsp
	.irp register, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax
	popq %\register
	.endr
	.cfi_remember_state
	leave
	.cfi_def_cfa %rsp, 8
	.cfi_restore %rbp
	ret
	.cfi_restore_state
1:	movq 16(%rbp), %rax
	movq 15(%rax), %rdi
	call jopt.trap
