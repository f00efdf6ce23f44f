find_package(SQLite3 REQUIRED)
find_library(SQLITECPP_LIBRARY SQLiteCpp REQUIRED)

faultline_library(COLD USES support model formats execution LIBRARIES ${SQLITECPP_LIBRARY} SQLite::SQLite3)
