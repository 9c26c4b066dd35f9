# Cross-compiling by custom commands, because a CMake project has only one C compiler, the host's.

find_program(RISCV_GCC riscv64-unknown-elf-gcc REQUIRED)
find_program(RISCV_OBJCOPY riscv64-unknown-elf-objcopy REQUIRED)

# firmware_compile(OBJECTS_VARIABLE SOURCE...) takes paths relative to the current folder.
function(firmware_compile result)
  set(objects)
  foreach(source IN LISTS ARGN)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/objects/${source}.o")
    cmake_path(GET object PARENT_PATH folder)
    file(MAKE_DIRECTORY "${folder}")
    # With the prefix mapped, an image is the same whatever folder it was built in.
    add_custom_command(OUTPUT "${object}"
      COMMAND "${RISCV_GCC}" -march=rv32imac -mabi=ilp32 -std=c11 -ffreestanding -O2 -g
              -ffunction-sections -fdata-sections -Wall -Wextra -Wshadow ${fatal_warnings}
              "-fdebug-prefix-map=${PROJECT_SOURCE_DIR}=." "-I${CMAKE_CURRENT_FUNCTION_LIST_DIR}"
              -MMD -MF "${object}.d" -c "${CMAKE_CURRENT_SOURCE_DIR}/${source}" -o "${object}"
      WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
      DEPENDS "${source}" DEPFILE "${object}.d" COMMENT "Cross-compiling ${source}" VERBATIM)
    list(APPEND objects "${object}")
  endforeach()
  set(${result} ${objects} PARENT_SCOPE)
endfunction()

# firmware_link(ELF OBJECTS object... [OPTIONS flag...])
function(firmware_link elf)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OBJECTS;OPTIONS")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/link.ld")
  cmake_path(GET elf PARENT_PATH folder)
  # libgcc has the 64-bit division that the core lacks.
  add_custom_command(OUTPUT "${elf}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${RISCV_GCC}" -march=rv32imac -mabi=ilp32 -nostdlib -T "${script}"
            -Wl,--gc-sections,--fatal-warnings ${arg_OPTIONS} ${arg_OBJECTS} -lgcc -o "${elf}"
    DEPENDS ${arg_OBJECTS} "${script}" VERBATIM)
endfunction()

# firmware_convert(ELF IMAGE) writes the format that IMAGE's extension names: .bin, .hex or .elf.
function(firmware_convert elf image)
  cmake_path(GET image EXTENSION LAST_ONLY extension)
  cmake_path(GET image PARENT_PATH folder)
  set(format.bin binary)
  set(format.hex ihex)
  set(format.elf elf32-littleriscv)
  add_custom_command(OUTPUT "${image}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${RISCV_OBJCOPY}" -O ${format${extension}} "${elf}" "${image}"
    DEPENDS "${elf}" VERBATIM)
endfunction()
