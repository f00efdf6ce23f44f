find_library(BUDDY_LIBRARY bdd REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmpxx)

faultline_library(USES support model LIBRARIES ${BUDDY_LIBRARY} ${CADICAL_LIBRARY} PkgConfig::GMP)
