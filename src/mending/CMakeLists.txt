faultline_library(COLD
  USES support model spectra logic source toolchain sampling isolation scanning trace store project build_systems runner hunt)
