#pragma once

#include <SQLiteCpp/Database.h>

#include <filesystem>

#include "support/error.hpp"

namespace faultline::store {

inline constexpr int store_format = 2;

/// Opens the store's file, and gives a new or older one the tables of today. Throws InputError, and changes nothing, if
/// the file is of a newer format or none of ours.
SQLite::Database open_database(const std::filesystem::path& file);

/// Throws what the user should read about a failure of SQLite.
[[noreturn]] void explain_failure(const std::filesystem::path& file, const SQLite::Exception& failure);

}  // namespace faultline::store
