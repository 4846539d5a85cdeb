# Sets rdx bytes at rdi to the one in sil, as memset does.
jopt.fill_bytes:
	movl %esi, %eax
	movq %rdx, %rcx
	rep stosb
	ret
