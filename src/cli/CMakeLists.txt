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

# Of each template of the standard library, the linker keeps the first copy that it meets. So the optimised folders come
# first, or their inner loops would call the copies from those that are not.
foreach(folder support model logic source sampling isolation scanning localization experiments trace)
  list(APPEND optimised $<TARGET_FILE:faultline_${folder}>)
endforeach()
target_link_options(faultline PRIVATE LINKER:--whole-archive ${optimised} LINKER:--no-whole-archive)
