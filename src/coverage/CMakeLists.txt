add_subdirectory(runtime)

faultline_library(USES support spectra formats process LIBRARIES faultline_coverage_runtime)
