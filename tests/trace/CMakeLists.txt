faultline_tests(USES trace)
