# Stops the program with the message at rdi and the name at rsi, after the output so far. The stack
# need not be aligned. It writes by a system call, since C programs often have a dprintf of their own.
jopt.stop:
	pushq %rbp
	.cfi_def_cfa_offset 16
	.cfi_offset %rbp, -16
	movq %rsp, %rbp
	.cfi_def_cfa_register %rbp
	leaq jopt.stop.newline(%rip), %rdx
	.irp text, rdx, rsi, rdi	# three iovecs, the last one first
	movq $-1, %rax
1:	incq %rax
	cmpb $0, (%\text,%rax)
	jne 1b
	pushq %rax
	pushq %\text
	.endr
	andq $-16, %rsp
	xorl %edi, %edi
	call fflush@PLT
	movl $2, %edi
	leaq -48(%rbp), %rsi
	movl $3, %edx
	movl $20, %eax			# writev
	syscall
	movl $1, %edi
	call exit@PLT
	.section .rodata
jopt.stop.newline:
	.asciz "\n"
