faultline_library(USES support model source spectra toolchain)
