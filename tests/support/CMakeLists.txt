faultline_tests(USES support)
