faultline_tests(USES build_systems)
