// Puts three files in flash, each behind its address and its length.
.macro blob name, path
  .section .rodata.\name
  .balign 4
  .global \name
\name:
  .word 1f, 2f - 1f
1:
  .incbin "\path"
2:
.endm

blob boot_public_key, PUBLIC_KEY
blob boot_signature, SIGNATURE
blob boot_image, IMAGE
