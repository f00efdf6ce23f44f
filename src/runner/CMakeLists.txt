faultline_library(COLD
  USES support model spectra formats toolchain isolation scanning experiments reduction process trace store coverage project
       build_systems
  LIBRARIES nlohmann_json::nlohmann_json)
