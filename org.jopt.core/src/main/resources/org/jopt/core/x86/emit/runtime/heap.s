# The heap of objects. Compressed references count from its start. All zero until the first object.
	.section .bss
	.balign 8
jopt.heap:
	.zero 8
jopt.heap.free:
	.zero 8
jopt.heap.end:
	.zero 8
jopt.heap.alone:			# points to a byte that is set while there is only one thread
	.zero 8
jopt.heap.never:			# that byte, if the C library has none
	.zero 1
