faultline_tests(USES experiments)
