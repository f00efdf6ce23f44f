cmake_minimum_required(VERSION 3.25)
project(faultline VERSION 0.1.0 LANGUAGES C CXX)

option(FAULTLINE_TESTS "Build the tests and the benchmarks" ON)
set(FAULTLINE_SANITIZERS "" CACHE STRING "What to give -fsanitize= for the libraries under src/")
set(FAULTLINE_SANITIZED_FOLDERS "" CACHE STRING "The folders under src/ that get it; all if empty")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src)
include(cmake/Packaging.cmake)
if(FAULTLINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
