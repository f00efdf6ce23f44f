faultline_tests(WHOLE LIBRARIES nlohmann_json::nlohmann_json)
