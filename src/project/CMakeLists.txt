find_package(tomlplusplus REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

faultline_library(COLD
  USES support model logic formats source behavior execution
  LIBRARIES nlohmann_json::nlohmann_json PkgConfig::xxhash tomlplusplus::tomlplusplus)
faultline_embed(presets/real_values.cmake)
faultline_embed(presets/FaultlineJUnit.java)
