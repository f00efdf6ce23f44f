#include "store/database.hpp"

#include <SQLiteCpp/Transaction.h>
#include <fmt/core.h>
#include <sqlite3.h>

namespace faultline::store {
namespace {

constexpr int application_id = 0x464C544E;  // "FLTN"

// docs/state.md describes these tables. Lists of names have a line for each.
constexpr const char* format_1 = R"(
CREATE TABLE runs (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  build_key TEXT NOT NULL,
  test_key TEXT NOT NULL,
  selected TEXT NOT NULL,
  wanted TEXT,
  clean INTEGER NOT NULL,
  rebuild INTEGER NOT NULL,
  listed TEXT NOT NULL DEFAULT '',
  finished INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX runs_by_key ON runs (build_key);
CREATE TABLE steps (
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  kind TEXT NOT NULL,
  test TEXT NOT NULL,
  verdict TEXT NOT NULL,
  ending TEXT NOT NULL,
  seconds REAL NOT NULL,
  error_lines TEXT NOT NULL,
  attempts INTEGER NOT NULL,
  flaky_signature TEXT NOT NULL,
  UNIQUE (run, kind, test)
);
CREATE TABLE notes (
  topic TEXT NOT NULL,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (topic, name)
);
)";

// A new store takes the same way as an old one, so that the two cannot differ.
constexpr const char* to_format_2 = R"(
ALTER TABLE runs ADD COLUMN strict INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN facts BLOB NOT NULL DEFAULT x'';
ALTER TABLE steps ADD COLUMN details BLOB NOT NULL DEFAULT x'';
ALTER TABLE steps ADD COLUMN in_order INTEGER NOT NULL DEFAULT 0;
ALTER TABLE steps ADD COLUMN alone INTEGER NOT NULL DEFAULT 0;
)";

}  // namespace

SQLite::Database open_database(const std::filesystem::path& file) {
  constexpr int busy_milliseconds = 10'000;
  SQLite::Database database(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busy_milliseconds);
  const int format = database.execAndGet("PRAGMA user_version").getInt();
  const bool empty = database.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0;
  if (!empty && database.execAndGet("PRAGMA application_id").getInt() != application_id) {
    throw InputError({.file = file.string()}, "this is not a store of faultline", "choose another folder with --state");
  }
  if (format > store_format) {
    throw InputError(
        {.file = file.string()},
        fmt::format("the store has format {}, and this version of faultline reads only up to {}", format, store_format),
        "upgrade faultline, or choose another folder with --state");
  }
  // With a write-ahead log, a commit survives a kill without waiting for the disk.
  database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON");
  if (empty || format < store_format) {
    SQLite::Transaction transaction(database);
    if (empty) database.exec(format_1);
    database.exec(to_format_2);
    database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, store_format));
    transaction.commit();
  }
  return database;
}

void explain_failure(const std::filesystem::path& file, const SQLite::Exception& failure) {
  const int code = failure.getErrorCode();
  if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT) {
    throw InputError({.file = file.string()}, fmt::format("the store is damaged: {}", failure.what()),
                     "move it away to start afresh, or choose another folder with --state");
  }
  if (code == SQLITE_READONLY || code == SQLITE_CANTOPEN || code == SQLITE_PERM) {
    throw InputError({.file = file.string()}, fmt::format("cannot write to the store: {}", failure.what()),
                     "choose a folder that you may write to with --state");
  }
  throw UnfinishedError(fmt::format("cannot write to {}: {}", file.string(), failure.what()),
                        "free some disk space and run the command again; it resumes where it stopped");
}

}  // namespace faultline::store
