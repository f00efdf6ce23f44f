set(parsers coverage build_systems false_pass localization reduction)
faultline_tests(USES ${parsers})

# Without libFuzzer it is only compiled, so that it cannot rot unseen.
list(TRANSFORM parsers PREPEND faultline_)
add_library(fuzzer_main OBJECT fuzzer/main.cpp)
target_link_libraries(fuzzer_main PRIVATE test_helpers)
if(FAULTLINE_SANITIZERS MATCHES fuzzer)
  add_executable(fuzzer readers.cpp)
  target_include_directories(fuzzer PRIVATE ..)
  target_link_libraries(fuzzer PRIVATE fuzzer_main ${parsers})
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  faultline_sanitize(fuzzer)
endif()
