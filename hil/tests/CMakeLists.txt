# The reference firmware with one symbol replaced, as build/tests/hil/NAME.elf.
set(images)
foreach(variant IN ITEMS lockout-0ms lockout-250ms lockout-400ms mute dead-buttons)
  set(replaced lockout_ms)
  if(variant STREQUAL "mute")
    set(replaced usart_poll)
  elseif(variant STREQUAL "dead-buttons")
    set(replaced buttons_read)
  endif()
  firmware_compile(object firmware/${variant}.c)
  set(image "${PROJECT_BINARY_DIR}/tests/hil/${variant}.elf")
  firmware_link("${image}" OBJECTS ${firmware_objects_2023-v0} ${object}
    OPTIONS -Wl,--wrap=${replaced})
  list(APPEND images "${image}")
endforeach()
add_custom_target(hil_variants DEPENDS ${images})
add_dependencies(hil_variants sokoban_samples)

add_executable(hil_guest_board EXCLUDE_FROM_ALL guest/board.cpp)
target_link_libraries(hil_guest_board PRIVATE hil hil_gpiod)

playgrade_tests(hil_tests FOLDER . LINK hil hil_gpiod pugixml::pugixml NEEDS hil_variants sokoban_variants)
