faultline_library(USES support model spectra localization LIBRARIES nlohmann_json::nlohmann_json)

foreach(method default knn)
  file(READ shipped/${method}.json ${method}_text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shipped/${method}.json)
endforeach()
configure_file(shipped/texts.cpp.in texts.cpp @ONLY)
target_sources(faultline_false_pass PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/texts.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/texts.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
