ENTRY(_start)
MEMORY {
  flash (rx) : ORIGIN = 0x08000000, LENGTH = 128K
  ram (rw) : ORIGIN = 0x20000000, LENGTH = 32K
}
SECTIONS {
  .text : { KEEP(*(.init)) *(.text* .rodata* .srodata*) . = ALIGN(8); } >flash
  .init_array : { __init_array_start = .; KEEP(*(.init_array)) __init_array_end = .; } >flash
  .data : ALIGN(8) { data_start = .; *(.data* .sdata*) . = ALIGN(4); data_end = .; } >ram AT>flash
  data_in_flash = LOADADDR(.data);
  .bss : { *(.sbss* .bss* COMMON) . = ALIGN(8); _end = .; } >ram
  stack_top = ORIGIN(ram) + LENGTH(ram);
}
