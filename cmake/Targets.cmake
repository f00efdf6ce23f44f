add_library(faultline_settings INTERFACE)
target_include_directories(faultline_settings INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(faultline_settings INTERFACE fmt::fmt)
# Designated initialisers leave fields at their defaults on purpose.
target_compile_options(faultline_settings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
# g++ 12 reports overlaps and overflows that are not there in std::string (GCC bug 105329).
target_compile_options(faultline_settings INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
# Counting bits is the inner loop of most methods here; every x86-64 processor since 2008 has the instruction.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(faultline_settings INTERFACE -mpopcnt)
endif()

# The tests' own code is not instrumented, so a sanitized build finds it in ccache.
function(faultline_sanitize target)
  if(FAULTLINE_SANITIZERS)
    target_compile_options(${target} PRIVATE
      -fsanitize=${FAULTLINE_SANITIZERS} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS -Og -g1 -w)
    # These checks of every access nearly double g++'s time, and AddressSanitizer catches most of what they would.
    target_compile_options(${target} PRIVATE
      $<$<CXX_COMPILER_ID:GNU>:-fno-sanitize=null,alignment,vptr,object-size,pointer-overflow>)
    target_link_options(${target} PUBLIC -fsanitize=${FAULTLINE_SANITIZERS})
  endif()
endfunction()

# Makes the current folder's sources the library faultline_<folder>.
#   USES       folders that it includes from; they must stand earlier in src/CMakeLists.txt
#   LIBRARIES  outside libraries
#   COLD       it mostly waits for other programs, so it is not optimised and compiles in half the time
function(faultline_library)
  cmake_parse_arguments(PARSE_ARGV 0 arg "COLD" "" "USES;LIBRARIES")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(faultline_${folder} STATIC ${sources})
  target_link_libraries(faultline_${folder} PUBLIC faultline_settings ${arg_LIBRARIES})
  if(arg_COLD)
    target_compile_options(faultline_${folder} PRIVATE $<$<CONFIG:Release>:-O0>)
  endif()
  if(NOT FAULTLINE_SANITIZED_FOLDERS OR folder IN_LIST FAULTLINE_SANITIZED_FOLDERS)
    faultline_sanitize(faultline_${folder})
  endif()
  foreach(used IN LISTS arg_USES)
    if(NOT TARGET faultline_${used})
      message(FATAL_ERROR "src/${folder} may not use src/${used}, which does not come before it")
    endif()
    target_link_libraries(faultline_${folder} PUBLIC faultline_${used})
  endforeach()
endfunction()

# Lets the current folder's library include "<file>.inc", which is the file's text as a string literal.
function(faultline_embed file)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  cmake_path(GET file FILENAME name)
  file(READ ${file} text)
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  target_include_directories(faultline_${folder} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()

# Makes the current folder's sources the GoogleTest program <folder>_test.
#   WHOLE  it tests the whole program; the others are built by the target unit_tests, and have the label unit
function(faultline_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg "WHOLE" "" "USES;LIBRARIES")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(TRANSFORM arg_USES PREPEND faultline_)
  add_executable(${folder}_test ${sources})
  target_link_libraries(${folder}_test PRIVATE test_helpers GTest::gmock_main ${arg_USES} ${arg_LIBRARIES})
  # Tests spend their time in the libraries, so optimising them would only slow the build.
  target_compile_options(${folder}_test PRIVATE -O0)
  if(arg_WHOLE)
    add_dependencies(${folder}_test faultline)
    set(label whole)
  else()
    add_dependencies(unit_tests ${folder}_test)
    set(label unit)
  endif()
  gtest_discover_tests(${folder}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 900 LABELS ${label})
endfunction()

# Makes <name>.cpp the benchmark program build/bench/<name>.
function(faultline_benchmark name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LIBRARIES")
  list(TRANSFORM arg_USES PREPEND faultline_)
  add_executable(bench_${name} ${name}.cpp)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(bench_${name} PRIVATE ${arg_USES} ${arg_LIBRARIES})
endfunction()
