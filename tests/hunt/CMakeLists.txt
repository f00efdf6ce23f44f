faultline_tests(USES hunt report)
target_sources(hunt_test PRIVATE ../isolation/project_judge.cpp ../isolation/random_project.cpp)
