find_package(hwy REQUIRED)

faultline_library(USES support model logic LIBRARIES hwy::hwy)
# Highway compiles this file several times over within itself, so it cannot share a translation unit.
set_source_files_properties(vector_loops.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
