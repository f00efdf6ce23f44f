faultline_library(USES support model logic spectra source toolchain sampling isolation)
