/* No variable has a first value, so there is nothing to copy from flash. */
ENTRY(_start)
SECTIONS {
  .text 0x08000000 : { KEEP(*(.start)) *(.text* .rodata* .srodata*) }
  .bss 0x20000000 (NOLOAD) : { *(.sbss* .bss*) }
}
