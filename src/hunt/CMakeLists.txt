faultline_library(COLD
  USES support model spectra logic formats toolchain sampling isolation behavior localization false_pass reduction
       process store project build_systems runner)
