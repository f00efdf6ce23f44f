file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(test_helpers STATIC ${sources})
target_include_directories(test_helpers PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_helpers PUBLIC faultline_formats GTest::gmock)
set_source_files_properties(places.cpp PROPERTIES COMPILE_DEFINITIONS
  "FAULTLINE_ROOT=\"${PROJECT_SOURCE_DIR}\";FAULTLINE_BINARY=\"${PROJECT_BINARY_DIR}/faultline\"")
