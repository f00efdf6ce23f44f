find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(faultline ${sources})
set_target_properties(faultline PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(arguments.cpp describe/manual_page.cpp PROPERTIES COMPILE_DEFINITIONS FAULTLINE_VERSION="${PROJECT_VERSION}")
# Nothing here is hot, and CLI11 and nlohmann-json take three times as long to compile when optimised.
target_compile_options(faultline PRIVATE -O0)
target_link_libraries(faultline PRIVATE
  CLI11::CLI11
  nlohmann_json::nlohmann_json
  Threads::Threads
  faultline_behavior
  faultline_build_systems
  faultline_evaluation
  faultline_false_pass
  faultline_formats
  faultline_localization
  faultline_hunt
    faultline_logic
  faultline_mending

  faultline_report
  faultline_sampling
  faultline_suites
)
