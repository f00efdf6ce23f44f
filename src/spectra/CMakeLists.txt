faultline_library(USES diagnostics model)
