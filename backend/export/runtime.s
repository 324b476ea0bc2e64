# The runtime of exported libraries, as one relocatable object.
.section .rodata
.balign 16
.globl msc_export_runtime, msc_export_runtime_end
msc_export_runtime:
.incbin "export_runtime.o"
msc_export_runtime_end:
.section .note.GNU-stack, "", @progbits
