faultline_tests(USES isolation sampling)
