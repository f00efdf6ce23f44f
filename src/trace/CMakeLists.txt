add_subdirectory(stand_in)

faultline_library(USES support toolchain process LIBRARIES faultline_trace_programs)
