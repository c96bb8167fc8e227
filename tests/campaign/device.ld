/* A chip unlike the demos': flash after a boot loader, and two RAMs, with the stack in the second. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x00027000, LENGTH = 64K
  FAST (rwx) : ORIGIN = 0x10000000, LENGTH = 8K
  RAM (rw) : ORIGIN = 0x24000000, LENGTH = 16K
}
ENTRY(reset)
SECTIONS {
  .text : { LONG(ORIGIN(RAM) + LENGTH(RAM)) LONG(reset | 1) *(.text* .rodata*) } > FLASH
  /DISCARD/ : { *(.ARM.exidx*) }
  .init_array : { *(.init_array) } > FLASH
  .data : { *(.fast .data*) } > FAST AT > FLASH
  .bss : { *(.bss*) } > RAM
}
