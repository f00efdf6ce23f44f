faultline_tests(USES process)
