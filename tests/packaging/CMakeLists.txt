faultline_tests(WHOLE)
