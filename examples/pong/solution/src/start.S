        .section .start, "ax"
        .globl  _start
_start: li      sp, 0x20008000
        lui     t0, %hi(main)
        jalr    zero, %lo(main)(t0)
