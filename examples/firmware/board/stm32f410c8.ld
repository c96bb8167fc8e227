/* The STM32F410C8, a small part. Its images also run on an F405, and so under QEMU. */
MEMORY {
  FLASH (rx) : ORIGIN = 0x08000000, LENGTH = 64K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 32K
}
INCLUDE sections.ld
