/* Links in the archive that embed_main.cpp writes. */
	.section .rodata.msc_library_archive, "a"
	.balign 16
	.globl msc_library_archive
msc_library_archive:
	.incbin "library.bin"

	.section .note.GNU-stack, "", %progbits
