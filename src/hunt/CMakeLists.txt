faultline_library(COLD
  USES support model spectra logic formats source toolchain sampling isolation scanning behavior localization experiments false_pass
       reduction process trace store project build_systems runner
  LIBRARIES nlohmann_json::nlohmann_json)
