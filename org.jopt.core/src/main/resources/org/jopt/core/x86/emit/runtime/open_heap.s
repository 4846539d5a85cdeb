# Reserves the 32 GiB that compressed references reach, or half as much until the system agrees, and
# gives null if it never does. Only the pages that get used take memory. Of several threads that
# come here, one's mapping wins, and each finishes setting that up so that none has to wait.
jopt.open_heap:
	movabsq $1 << 35, %rsi
	xorl %edi, %edi
	movl $3, %edx			# PROT_READ | PROT_WRITE
	movl $0x4022, %r10d		# MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE
	movq $-1, %r8
	xorl %r9d, %r9d
1:	movl $9, %eax			# mmap
	syscall
	testq %rax, %rax
	jns 2f
	shrq %rsi
	cmpq $4096, %rsi
	jae 1b
	jmp 3f
2:	movq %rax, %rdi
	addq %rsi, %rax
	movq %rax, (%rdi)		# the first cell holds the end; an object there would compress to null
	xorl %eax, %eax
	lock cmpxchgq %rdi, jopt.heap(%rip)
	je 3f
	movl $11, %eax			# munmap
	syscall
3:	movq jopt.heap(%rip), %rdi
	xorl %eax, %eax
	testq %rdi, %rdi
	jz 5f
	leaq 8(%rdi), %rcx
	lock cmpxchgq %rcx, jopt.heap.free(%rip)
	.weak __libc_single_threaded
	movq __libc_single_threaded@GOTPCREL(%rip), %rax
	testq %rax, %rax
	jnz 4f
	leaq jopt.heap.never(%rip), %rax
4:	movq %rax, jopt.heap.alone(%rip)
	movq (%rdi), %rax
	movq %rax, jopt.heap.end(%rip)	# last, since it lets threads in
5:	ret
