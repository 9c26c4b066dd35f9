# One image that becomes any of many games once a test has written traits into it; see traits.h.
# Of the reference firmware it keeps only the drivers and the font.
firmware_compile(objects draw.c input.c play.c scenes.c traits.c)
set(stem "${PROJECT_BINARY_DIR}/tests/generated/blank")
firmware_link("${stem}.elf" OBJECTS ${firmware_objects_2023-v0} ${objects} OPTIONS -Wl,--wrap=main)
firmware_convert("${stem}.elf" "${stem}.bin")
add_custom_target(sokoban_generated DEPENDS "${stem}.bin")
add_dependencies(sokoban_generated firmware)
