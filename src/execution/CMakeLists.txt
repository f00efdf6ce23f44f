faultline_library(COLD USES support model process)
