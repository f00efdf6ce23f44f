add_subdirectory(runtime)

faultline_library(USES support spectra formats execution LIBRARIES faultline_coverage_runtime)
