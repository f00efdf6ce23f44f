faultline_library(COLD USES support model formats isolation scanning toolchain process store project runner hunt mending
                  LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml)
target_compile_definitions(faultline_report PRIVATE FAULTLINE_VERSION="${PROJECT_VERSION}")

# The scripts only declare functions and constants, so their order is free; page.html calls the first.
file(GLOB scripts CONFIGURE_DEPENDS page/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/page.html page/page.css ${scripts})
file(READ page/page.html skeleton)
file(READ page/page.css style)
foreach(file IN LISTS scripts)
  file(READ ${file} text)
  string(APPEND script "${text}\n")
endforeach()
configure_file(page/parts.cpp.in parts.cpp @ONLY)
target_sources(faultline_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/parts.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/parts.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-overlength-strings)
