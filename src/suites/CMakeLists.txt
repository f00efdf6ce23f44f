faultline_library(COLD USES support formats reduction source spectra)
