faultline_library(COLD
  USES support model spectra logic formats toolchain sampling isolation scanning behavior localization false_pass reduction
       process store project build_systems runner
  LIBRARIES nlohmann_json::nlohmann_json)
