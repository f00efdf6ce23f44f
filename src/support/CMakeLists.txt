pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)

faultline_library(LIBRARIES PkgConfig::re2 Threads::Threads)
