faultline_tests(USES scanning)
