faultline_library(USES support spectra source localization)
