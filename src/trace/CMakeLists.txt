add_subdirectory(stand_in)

pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
faultline_library(USES support toolchain process LIBRARIES faultline_trace_programs PkgConfig::xxhash)
