# Gives rdi bytes on the heap of objects, after a cell that holds their number; or null if there is
# no room. Even no bytes take a cell, so as to have an address of their own.
jopt.new_bytes:
	leaq 8 + 7(%rdi), %rsi
	cmpq $1, %rdi
	adcq $0, %rsi			# one more if there are none
	andq $-8, %rsi
	pushq %rax			# aligns the stack
	.cfi_adjust_cfa_offset 8
	call jopt.new			# which stores rdi in the first cell
	popq %rcx
	.cfi_adjust_cfa_offset -8
	testq %rax, %rax
	jz 1f
	addq $8, %rax
1:	ret
