// As examples/firmware/payload.S, with room that the campaign fills.
.macro blank name, size
  .section .rodata.\name
  .balign 4
  .global \name
\name:
  .word 1f, \size
1:
  .space \size
.endm

blank boot_public_key, 1952
blank boot_signature, 3309
blank boot_image, 1024
