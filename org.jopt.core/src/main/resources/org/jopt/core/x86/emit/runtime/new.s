# Gives an object of rsi bytes, a multiple of 8, with the descriptor at rdi; or null if the heap is
# full. Nothing is ever freed, so the bytes are still the kernel's zeros. The bus is locked unless
# the C library vouches that there is only one thread.
jopt.new:
	movq jopt.heap.free(%rip), %rax
1:	leaq (%rax,%rsi), %rcx
	movq jopt.heap.end(%rip), %rdx
	cmpq %rdx, %rcx
	ja 3f
	movq jopt.heap.alone(%rip), %rdx
	cmpb $0, (%rdx)
	je 2f
	movq %rcx, jopt.heap.free(%rip)
	movq %rdi, (%rax)
	ret
2:	lock cmpxchgq %rcx, jopt.heap.free(%rip)
	jne 1b
	movq %rdi, (%rax)
	ret
3:	xorl %eax, %eax
	testq %rdx, %rdx
	jnz 4f
	pushq %rdi
	.cfi_adjust_cfa_offset 8
	pushq %rsi
	.cfi_adjust_cfa_offset 8
	call jopt.open_heap
	popq %rsi
	.cfi_adjust_cfa_offset -8
	popq %rdi
	.cfi_adjust_cfa_offset -8
	testq %rax, %rax
	jnz jopt.new
4:	ret
