add_subdirectory(runtime)
find_library(MD_LIBRARY md REQUIRED)

faultline_library(USES support spectra formats process trace LIBRARIES faultline_coverage_runtime ${MD_LIBRARY})
