# Small firmware for the tests and benchmarks: each function that PROGRAM defines becomes an image.
find_program(RISCV_GCC riscv64-unknown-elf-gcc REQUIRED)
find_program(RISCV_OBJCOPY riscv64-unknown-elf-objcopy REQUIRED)
set(flags -march=rv32imac -misa-spec=2.2 -mabi=ilp32 -ffreestanding -nostdlib)
set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(images)

# add_programs(SOURCE SUFFIX FLAG...)
function(add_programs source suffix)
  set(object "${source}${suffix}.o")
  add_custom_command(OUTPUT ${object} DEPENDS ${source} chip.h VERBATIM
    COMMAND "${RISCV_GCC}" ${flags} ${ARGN} -ffunction-sections -fdata-sections -Wall
            -Werror -c "${here}/${source}" -o ${object})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(STRINGS ${source} names REGEX "^PROGRAM\\(")
  list(TRANSFORM names REPLACE "^PROGRAM\\(([a-z0-9_]+)\\).*" "\\1")
  foreach(name IN LISTS names)
    set(stem ${name}${suffix})
    add_custom_command(OUTPUT ${stem}.elf ${stem}.bin ${stem}.hex
      DEPENDS ${object} start.S link.ld VERBATIM
      COMMAND "${RISCV_GCC}" ${flags} ${ARGN} -DENTRY=${name} -T "${here}/link.ld" "${here}/start.S"
              ${object} -lgcc -Wl,--gc-sections,--no-warn-rwx-segments -o ${stem}.elf
      COMMAND "${RISCV_OBJCOPY}" -O binary ${stem}.elf ${stem}.bin
      COMMAND "${RISCV_OBJCOPY}" -O ihex ${stem}.elf ${stem}.hex)
    list(APPEND images ${stem}.elf)
  endforeach()
  set(images ${images} PARENT_SCOPE)
endfunction()

add_programs(core.c "" -Os)
add_programs(loops.c "" -Os)
add_programs(loops.c _unoptimised -O0)
add_programs(work.c "" -Os)
add_programs(work.c _virt -Os -DON_VIRT -Wl,--defsym=on_virt=1)
add_custom_target(sim_nano_programs DEPENDS ${images})
