ENTRY(board_reset)

SECTIONS {
  .text : {
    KEEP(*(.vectors))
    /* A skipped branch at a function's end runs on into the next one. Before the jump lies a trap. */
    LONG(0xDEFFDEFF)
    *(.text.boot_jump)
    *(.text .text.*)
    KEEP(*(.entry_points))
    *(.rodata .rodata.*)
    . = ALIGN(4);
    board_constructors = .;
    KEEP(*(SORT(.init_array.*) .init_array))
    board_constructors_end = .;
  } > FLASH

  .data : ALIGN(8) {
    board_data = .;
    *(.data .data.*)
    . = ALIGN(4);
    board_data_end = .;
  } > RAM AT > FLASH
  board_data_image = LOADADDR(.data);

  .bss (NOLOAD) : ALIGN(8) {
    board_bss = .;
    *(.bss .bss.* COMMON)
    . = ALIGN(4);
    board_bss_end = .;
  } > RAM

  /* Firmware never exits and never unwinds. */
  /DISCARD/ : { *(.fini_array*) *(.ARM.exidx*) *(.ARM.extab*) }
}

board_flash_used = board_data_image + SIZEOF(.data) - ORIGIN(FLASH);
board_ram_used = board_bss_end - ORIGIN(RAM);

/* The RAM that must be left for the stack. To change it: -Wl,--defsym=board_stack_size=12K */
PROVIDE(board_stack_size = 24K);
board_stack_top = ORIGIN(RAM) + LENGTH(RAM);
ASSERT(board_stack_top - board_bss_end >= board_stack_size,
       "less RAM is left for the stack than board_stack_size, which is 24 KB unless you set it")
ASSERT(!DEFINED(malloc) && !DEFINED(_malloc_r), "something pulled in malloc, and there is no heap")
