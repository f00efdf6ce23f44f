# The two small C programs that trace a build, carried inside the binary as the library faultline_trace_programs.

add_library(faultline_preload MODULE preload.c loadable.c tools.c)
target_link_libraries(faultline_preload PRIVATE ${CMAKE_DL_LIBS})
# With every symbol bound before a child of vfork needs it.
target_link_options(faultline_preload PRIVATE -s LINKER:-z,now)

# Static, so that it starts quickly and the preloaded library stays out of it.
add_executable(faultline_stand_in stand_in.c command_line.c dry_run.c object_cache.c buffers.c tools.c)
target_link_options(faultline_stand_in PRIVATE -s -static)

foreach(target faultline_preload faultline_stand_in)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  target_compile_options(${target} PRIVATE -Wall -Wextra -fvisibility=hidden)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

set(preload ${CMAKE_CURRENT_BINARY_DIR}/libfaultline_preload.so)
set(stand_in ${CMAKE_CURRENT_BINARY_DIR}/faultline_stand_in)
configure_file(programs.cpp.in programs.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/programs.cpp PROPERTIES
  OBJECT_DEPENDS "${preload};${stand_in}" SKIP_UNITY_BUILD_INCLUSION ON)
add_library(faultline_trace_programs STATIC ${CMAKE_CURRENT_BINARY_DIR}/programs.cpp)
add_dependencies(faultline_trace_programs faultline_preload faultline_stand_in)
target_link_libraries(faultline_trace_programs PRIVATE faultline_settings)
