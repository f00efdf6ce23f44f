# What instrumented tests need at run time, carried inside the binary as the library faultline_coverage_runtime.

add_library(faultline_endings MODULE endings.c heap.c snapshot.c)
target_compile_definitions(faultline_endings PRIVATE _GNU_SOURCE)
target_compile_options(faultline_endings PRIVATE -Wall -Wextra -fvisibility=hidden)
target_link_libraries(faultline_endings PRIVATE ${CMAKE_DL_LIBS})
# With its own unwinder, and with every symbol bound before a signal handler needs it.
target_link_options(faultline_endings PRIVATE -static-libgcc -s LINKER:-z,now)
set_target_properties(faultline_endings PROPERTIES UNITY_BUILD OFF)

set(files ${CMAKE_CURRENT_BINARY_DIR}/libfaultline_endings.so ${CMAKE_CURRENT_SOURCE_DIR}/ProbeLines.java
  ${CMAKE_CURRENT_SOURCE_DIR}/rustc-with-coverage)
foreach(jar org.jacoco.agent org.jacoco.core asm asm-analysis asm-commons asm-tree)
  find_file(${jar}_JAR ${jar}.jar PATHS /usr/share/java REQUIRED)
  list(APPEND files ${${jar}_JAR})
endforeach()
# JaCoCo's agent is a jar inside a jar.
file(ARCHIVE_EXTRACT INPUT ${org.jacoco.agent_JAR} DESTINATION ${CMAKE_CURRENT_BINARY_DIR} PATTERNS jacocoagent.jar)
list(TRANSFORM files REPLACE ".*/org.jacoco.agent.jar" ${CMAKE_CURRENT_BINARY_DIR}/jacocoagent.jar)

foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  string(MAKE_C_IDENTIFIER faultline_${name} symbol)
  string(APPEND definitions "EMBED(${symbol}, \"${file}\")\n")
  string(APPEND entries "{\"${name}\", {${symbol}, ${symbol}_end}}, ")
endforeach()
configure_file(embedded_files.cpp.in embedded_files.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp PROPERTIES
  OBJECT_DEPENDS "${files}" SKIP_UNITY_BUILD_INCLUSION ON)
add_library(faultline_coverage_runtime STATIC ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
target_link_libraries(faultline_coverage_runtime PRIVATE faultline_settings)
