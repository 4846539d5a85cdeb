# Takes the place of ret while the object or trap in rcx is thrown: it goes to the landing that the
# table has for the call. rdx has the message for when nothing catches it.
jopt.unwind:
	movq (%rsp), %rax
	leaq jopt.unwind.table(%rip), %rsi
	subq %rsi, %rax
	xorl %edi, %edi			# the rows before this one start below the return address
	movl $jopt.unwind.rows, %r8d	# and those from this one on do not
1:	leal (%rdi,%r8), %r9d
	shrl %r9d
	movslq (%rsi,%r9,8), %r10
	cmpq %rax, %r10
	jl 2f
	movl %r9d, %r8d
	jmp 3f
2:	leal 1(%r9), %edi
3:	cmpl %r8d, %edi
	jb 1b
	testl %edi, %edi
	jz jopt.uncaught
	movslq -4(%rsi,%rdi,8), %rax
	addq %rsi, %rax
	leaq jopt.uncaught(%rip), %rsi
	cmpq %rsi, %rax
	je jopt.uncaught		# which keeps the return address, for backtraces
	popq %rsi
	.cfi_def_cfa_offset 0
	.cfi_register %rip, %rsi
	jmp *%rax
