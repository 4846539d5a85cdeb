# Copies rdx bytes to rdi from rsi, as memmove does.
jopt.move_bytes:
	movq %rdi, %rax
	subq %rsi, %rax
	cmpq %rdx, %rax			# below if the target starts within the source
	jb 1f
	movq %rdx, %rcx
	rep movsb
	ret
1:	movb -1(%rsi,%rdx), %al
	movb %al, -1(%rdi,%rdx)
	decq %rdx
	jnz 1b
	ret
