faultline_tests(USES hunt report)
