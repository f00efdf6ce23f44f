find_package(tomlplusplus REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

faultline_library(COLD
  USES support model logic formats source behavior process LIBRARIES PkgConfig::xxhash tomlplusplus::tomlplusplus)
