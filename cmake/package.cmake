# The documents, and the .deb. Rubrics, kits and probes are compiled into the programs.
install(FILES CHANGELOG.md README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/playgrade
  PATTERN tests EXCLUDE PATTERN __pycache__ EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Playgrade project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "grader that plays students' games")
set(CPACK_PACKAGE_DESCRIPTION
  "Plays each submission to a course's game assignment, judges it against the\nhandout, and backs every verdict with a replay.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
if(CMAKE_CROSSCOMPILING)
  configure_file(cmake/cross_depends.cmake.in cross_depends.cmake @ONLY)
  set(CPACK_PROJECT_CONFIG_FILE "${PROJECT_BINARY_DIR}/cross_depends.cmake")
else()
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
set(CPACK_DEBIAN_PACKAGE_DEPENDS "bubblewrap, python3, tzdata")
# What students' sources are built with, and what the rig runs.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "ccache, cmake, g++, gcc-riscv64-unknown-elf, libncurses-dev, make, mono-mcs, picolibc-riscv64-unknown-elf, qt6-base-dev, qtbase5-dev, qtmultimedia5-dev")
# What the desk shows their documents with.
string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", cmark-gfm, libreoffice-writer-nogui, poppler-utils")
# What Unity and WPF games run on.
string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libbullet3.24")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  file(STRINGS tools/packages/wpf.txt wpf_packages)
  list(JOIN wpf_packages ", " wpf_packages)
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", ${wpf_packages}, unzip")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "dfu-util, ffmpeg, openocd, sigrok-cli, stm32flash")
if(PLAYGRADE_VIEWER)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", fonts-dejavu-core")
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", fonts-wqy-microhei")
endif()
include(CPack)
