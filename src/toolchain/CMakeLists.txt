faultline_library(COLD USES support spectra)
