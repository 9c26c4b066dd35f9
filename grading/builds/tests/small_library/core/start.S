        .section .init, "ax"
        .globl  _start
_start:
        lui     t0, %hi(in_flash)       // Reset starts at the flash's alias, at 0.
        jr      %lo(in_flash)(t0)
in_flash:
        csrci   mstatus, 8
        la      sp, stack_top
        la      t0, data_in_flash
        la      t1, data_start
        la      t2, data_end
1:      bgeu    t1, t2, 2f
        lw      t3, (t0)
        sw      t3, (t1)
        addi    t0, t0, 4
        addi    t1, t1, 4
        j       1b
2:      call    __libc_init_array       // The emulator's RAM starts as zeros.
        call    main
        tail    exit
