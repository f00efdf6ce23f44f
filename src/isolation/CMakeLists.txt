faultline_library(USES support model logic)
