# Writes the char in edi as UTF-8, then the separator in esi.
jopt.print_char:
	pushq %rsi
	.cfi_adjust_cfa_offset 8
	pushq %rbx			# the char
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %rbx, 0
	pushq %r12			# how many of its bits are still to be written
	.cfi_adjust_cfa_offset 8
	.cfi_rel_offset %r12, 0
	movl %edi, %ebx
	xorl %r12d, %r12d
	xorl %eax, %eax			# the marker of the first byte
	cmpl $0x80, %ebx
	jb 1f
	movl $6, %r12d
	movl $0xC0, %eax
	cmpl $0x800, %ebx
	jb 1f
	movl $12, %r12d
	movl $0xE0, %eax
	cmpl $0x10000, %ebx
	jb 1f
	movl $18, %r12d
	movl $0xF0, %eax
1:	movl %r12d, %ecx
	shrl %cl, %edi
	orl %eax, %edi
2:	call putchar@PLT
	testl %eax, %eax
	js 3f
	subl $6, %r12d
	jb 3f
	movl %ebx, %edi
	movl %r12d, %ecx
	shrl %cl, %edi
	andl $0x3F, %edi
	orl $0x80, %edi
	jmp 2b
3:	popq %r12
	.cfi_adjust_cfa_offset -8
	.cfi_restore %r12
	popq %rbx
	.cfi_adjust_cfa_offset -8
	.cfi_restore %rbx
	popq %rdi
	.cfi_adjust_cfa_offset -8
	jmp jopt.separate
