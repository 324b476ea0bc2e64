/* Links in the archive FILE, which embed_main.cpp wrote, as SYMBOL. */
	.section .rodata.msc_python, "a"
	.balign 16
	.globl SYMBOL
SYMBOL:
	.incbin FILE

	.section .note.GNU-stack, "", %progbits
