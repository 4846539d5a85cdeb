# Advances rdi, past any sign and the digits, to the decimal point.
jopt.find_point:
	incq %rdi
	cmpb $'0', (%rdi)
	jae jopt.find_point
	ret
