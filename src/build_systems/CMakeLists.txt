# One folder for each build system, in the order in which `init` prefers them. FOLDER/FOLDER.hpp declares FOLDER_system().
set(systems featureide kconfig cmake cargo meson autoconf make plain_c)

faultline_library(COLD
  USES support model logic formats source toolchain process trace store project LIBRARIES nlohmann_json::nlohmann_json)
faultline_embed(cmake/real_values.cmake)
faultline_embed(cmake/remembered_checks.cmake)
faultline_embed(featureide/FaultlineJUnit.java)
faultline_embed(kconfig/read_kconfig.py)

list(TRANSFORM systems REPLACE ".+" "#include \"build_systems/\\0/\\0.hpp\"\n" OUTPUT_VARIABLE includes)
list(TRANSFORM systems APPEND "_system()," OUTPUT_VARIABLE calls)
string(CONCAT list_text ${includes} "#define FAULTLINE_BUILD_SYSTEMS " ${calls} "\n")
file(CONFIGURE OUTPUT embedded/build_system_list.inc CONTENT "${list_text}")
