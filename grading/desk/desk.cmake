# In Debian 13 its header calls OpenSSL itself.
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib libcrypto)

playgrade_library(grading_desk FOLDERS desk desk/assets
  PUBLIC grading_html grading_similar
  PRIVATE PkgConfig::httplib PkgConfig::intake nlohmann_json::nlohmann_json Threads::Threads)
playgrade_optimise_lightly(grading_desk)
playgrade_embed(grading_desk desk_html desk/page/index.html)
playgrade_typescript(grading_desk desk desk/page/main.ts)
