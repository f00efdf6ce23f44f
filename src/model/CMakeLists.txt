faultline_library(USES support)
