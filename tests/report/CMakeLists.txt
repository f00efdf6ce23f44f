# The reports are read as their users read them: by a browser, a schema and parsers of XML and Markdown.
foreach(name page story firefox formats)
  add_test(NAME report_${name} COMMAND node --test-reporter=spec ${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.mjs)
  set_tests_properties(report_${name} PROPERTIES ENVIRONMENT FAULTLINE=$<TARGET_FILE:faultline> TIMEOUT 900)
endforeach()
