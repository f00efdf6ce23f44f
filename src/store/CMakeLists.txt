find_package(SQLite3 REQUIRED)
find_library(SQLITECPP_LIBRARY SQLiteCpp REQUIRED)

faultline_library(COLD USES support model toolchain
                  LIBRARIES nlohmann_json::nlohmann_json ${SQLITECPP_LIBRARY} SQLite::SQLite3)
