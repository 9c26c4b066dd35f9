find_package(nlohmann_json REQUIRED GLOBAL)
find_package(PNG REQUIRED GLOBAL)
find_package(SQLiteCpp REQUIRED GLOBAL)
pkg_check_modules(kj REQUIRED IMPORTED_TARGET GLOBAL kj)
pkg_check_modules(uchardet REQUIRED IMPORTED_TARGET uchardet)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

playgrade_library(io PUBLIC sim_core SQLiteCpp
  PRIVATE PkgConfig::kj PkgConfig::uchardet PkgConfig::zstd PNG::PNG nlohmann_json::nlohmann_json)
playgrade_tests(io_tests LINK io)
