faultline_library(COLD
  USES support model spectra logic formats sampling isolation behavior localization false_pass reduction
       execution store project coverage)
