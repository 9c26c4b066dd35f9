pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)

# Linked statically, as it is started for every run and must need nothing from the sandbox.
playgrade_glob_sources(warden_sources warden)
add_executable(playgrade-warden ${warden_sources})
playgrade_compile_in_batches(playgrade-warden)
playgrade_see_own_layer(playgrade-warden PRIVATE)
target_include_directories(playgrade-warden PRIVATE
  "${PROJECT_BINARY_DIR}/layers/io" ${seccomp_INCLUDE_DIRS})
target_link_libraries(playgrade-warden PRIVATE ${seccomp_STATIC_LDFLAGS})
target_link_options(playgrade-warden PRIVATE -static -s -Wl,--gc-sections)
# The sandbox has no sanitizer's runtime.
target_compile_options(playgrade-warden PRIVATE -fno-sanitize=all)
target_link_options(playgrade-warden PRIVATE -fno-sanitize=all)

set(image "${CMAKE_CURRENT_BINARY_DIR}/warden_image")
file(GENERATE OUTPUT "${image}.S" INPUT warden/image.S.in)
add_custom_command(OUTPUT "${image}.o"
  COMMAND "${CMAKE_C_COMPILER}" -c "${image}.S" -o "${image}.o"
  DEPENDS playgrade-warden "${image}.S")

playgrade_library(grading_sandbox PUBLIC io sim Threads::Threads)
target_sources(grading_sandbox PRIVATE "${image}.o")

if(BUILD_TESTING)
  add_executable(sandbox_misbehaver EXCLUDE_FROM_ALL tests/misbehaver.c)
  target_link_libraries(sandbox_misbehaver PRIVATE Threads::Threads)
endif()
playgrade_tests(grading_sandbox_tests LINK grading_sandbox NEEDS sandbox_misbehaver)
playgrade_benchmarks(sandbox_bench LINK grading_sandbox)
