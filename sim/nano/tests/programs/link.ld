MEMORY {
  flash (rx) : ORIGIN = DEFINED(on_virt) ? 0x80000000 : 0x08000000, LENGTH = 128K
  ram (rwx) : ORIGIN = DEFINED(on_virt) ? 0x80100000 : 0x20000000, LENGTH = 32K
}
ENTRY(reset)
SECTIONS {
  .text : { KEEP(*(.reset)) *(.text* .rodata* .srodata*) . = ALIGN(4); } > flash
  .data : { data_start = .; *(.data* .sdata*) . = ALIGN(4); data_end = .; } > ram AT > flash
  .bss : { *(.bss* .sbss*) . = ALIGN(4); bss_end = .; } > ram
  /DISCARD/ : { *(.eh_frame) }
  data_image = LOADADDR(.data);
  stack_top = ORIGIN(ram) + LENGTH(ram);
}
