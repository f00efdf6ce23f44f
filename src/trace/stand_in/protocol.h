// What the tracer, the preloaded library and the stand-in agree on.
//
// The stand-in is started as `STAND_IN PATH ARGV0 ARGUMENT...`. It appends one field of the kind `field_record` to the
// records, whose content is more fields. A field is a tag, its length in four bytes of the machine's order, and bytes.
#pragma once

#define TRACE_RECORDS "FAULTLINE_TRACE"
#define TRACE_STAND_IN "FAULTLINE_TRACE_STAND_IN"
#define TRACE_COMPILE_FLAGS "FAULTLINE_TRACE_COMPILE"
#define TRACE_LINK_FLAGS "FAULTLINE_TRACE_LINK"
#define TRACE_DRY_RUN "FAULTLINE_TRACE_DRY_RUN"
#define TRACE_OBJECT_CACHE "FAULTLINE_TRACE_OBJECTS"
#define TRACE_FLAG_END "\x1f"
#define TRACE_LIBRARY_NAME "libfaultline-trace.so"

enum TraceField {
  field_record = 'R',
  field_link = 'L',     // empty; without it or the next, the action is a compile
  field_archive = 'A',  // empty
  field_probe = 'P',    // empty
  field_absent = 'N',   // empty; a source was not there when the action began
  field_folder = 'f',   // comes before all paths
  field_launcher = 'c',
  field_program = 'p',
  field_tool = 't',
  field_argument = 'a',
  field_delivered = 'x',
  field_variable = 'v',  // NAME=VALUE
  field_source = 's',
  field_output = 'o',
  field_input = 'i',
  field_status = 'w',          // as from waitpid, in decimal; comes before the rules
  field_compiler_rules = 'd',  // the text of a dependency file
  field_linker_rules = 'l',
  field_printed = 'e',
};
