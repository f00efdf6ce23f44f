#include "store/store.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>

#include <algorithm>
#include <array>
#include <mutex>

#include "model/notation.hpp"
#include "model/validity.hpp"
#include "store/database.hpp"
#include "store/encoding.hpp"
#include "support/wording.hpp"

namespace faultline::store {
namespace {

constexpr std::array<std::string_view, 4> verdict_names{"passed", "failed", "timed out", "unjudged"};

template <typename Names>
std::string as_lines(const Names& names) {
  std::string text;
  for (const std::string& name : names) text += name + '\n';
  return text;
}

template <typename Names>
Names from_lines(const std::string& text) {
  Names names;
  for (const std::string_view line : split_lines(text)) names.insert(names.end(), std::string(line));
  return names;
}

template <typename... Values>
void execute(SQLite::Database& database, const char* sql, const Values&... values) {
  SQLite::Statement statement(database, sql);
  SQLite::bind(statement, values...);
  statement.exec();
}

constexpr const char* step_insertion =
    "INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, CAST(? AS BLOB), ?, ?)";

void insert_step(SQLite::Statement& insert, const Run& run, const char* kind, const TestResult& result) {
  const toolchain::Step& step = result.step;
  insert.tryReset();
  SQLite::bind(insert, run.id, kind, result.name, std::string(verdict_names[static_cast<std::size_t>(step.verdict)]),
               toolchain::ending_of(step), step.seconds, step.error_lines, static_cast<std::int64_t>(result.attempts),
               result.flaky_signature, encode_details(step), result.in_order, result.alone);
  insert.exec();
}

/// Gives the run its id.
void insert_run(SQLite::Database& database, const FeatureModel& model, const RunKey& key, Run& run) {
  SQLite::Statement insert(
      database,
      "INSERT INTO runs (build_key, test_key, selected, clean, rebuild, strict, wanted) VALUES (?, ?, ?, ?, ?, ?, ?)");
  SQLite::bind(insert, key.build, key.test, as_lines(selected_names(model, run.configuration)), run.clean, run.rebuild,
               run.strict);
  if (run.wanted) insert.bind(7, as_lines(*run.wanted));
  insert.exec();
  run.id = database.getLastInsertRowid();
}

void update_run(SQLite::Database& database, const Run& run) {
  execute(database, "UPDATE runs SET clean = ?, listed = ?, finished = ?, facts = CAST(? AS BLOB) WHERE id = ?",
          run.clean, as_lines(run.listed), run.finished, encode_facts(run.facts), run.id);
  SQLite::Statement insert(database, step_insertion);
  if (run.build) insert_step(insert, run, "build", {.step = *run.build});
  if (run.listing) insert_step(insert, run, "list", {.step = *run.listing});
}

void load_steps(SQLite::Statement& steps, Run& run) {
  steps.reset();
  steps.bind(1, run.id);
  while (steps.executeStep()) {
    const auto text = [&](const char* column) { return steps.getColumn(column).getString(); };
    const auto verdict =
        static_cast<toolchain::Verdict>(std::ranges::find(verdict_names, text("verdict")) - verdict_names.begin());
    toolchain::Step step{
        .verdict = verdict, .seconds = steps.getColumn("seconds").getDouble(), .error_lines = text("error_lines")};
    decode_details(text("details"), step);
    if (text("kind") == "test") {
      run.results.push_back({text("test"), std::move(step), steps.getColumn("attempts").getUInt(),
                             text("flaky_signature"), steps.getColumn("in_order").getInt() != 0,
                             steps.getColumn("alone").getInt() != 0});
    } else {
      (text("kind") == "build" ? run.build : run.listing) = std::move(step);
    }
  }
}

}  // namespace

struct Store::Connection {
  std::filesystem::path file;
  std::optional<SQLite::Database> database;
  /// Kept, since parsing it for each verdict would cost a tenth of a quick test.
  std::optional<SQLite::Statement> insert_result;
  std::mutex mutex;

  template <typename Work>
  void use(Work work) {
    const std::scoped_lock lock(mutex);
    try {
      if (!database) database = open_database(file);
      work();
    } catch (const SQLite::Exception& failure) {
      explain_failure(file, failure);
    }
  }

  template <typename Work>
  void transact(Work work) {
    use([&] {
      SQLite::Transaction transaction(*database);
      work(*database);
      transaction.commit();
    });
  }
};

Store::Store(const std::filesystem::path& file, const FeatureModel& model)
    : connection_(std::make_unique<Connection>()), model_(model) {
  connection_->file = file;
}

Store::~Store() = default;

std::vector<Run> Store::load(const RunKey& key) {
  std::vector<Run> runs;
  connection_->transact([&](SQLite::Database& database) {
    SQLite::Statement rows(database, "SELECT * FROM runs WHERE build_key = ? ORDER BY id");
    SQLite::Statement steps(database, "SELECT * FROM steps WHERE run = ? ORDER BY rowid");
    rows.bind(1, key.build);
    while (rows.executeStep()) {
      Run run{.id = rows.getColumn("id").getInt64(),
              .configuration = Configuration(model_.size()),
              .clean = rows.getColumn("clean").getInt() != 0,
              .rebuild = rows.getColumn("rebuild").getInt() != 0,
              .strict = rows.getColumn("strict").getInt() != 0,
              .facts = decode_facts(rows.getColumn("facts").getString()),
              .listed = from_lines<std::vector<std::string>>(rows.getColumn("listed").getString()),
              .finished = rows.getColumn("finished").getInt() != 0};
      for (const std::string& name : from_lines<std::vector<std::string>>(rows.getColumn("selected").getString()))
        run.configuration.set({model_.require(name), true});
      if (!rows.getColumn("wanted").isNull())
        run.wanted = from_lines<std::set<std::string>>(rows.getColumn("wanted").getString());
      load_steps(steps, run);
      const bool needs_no_tests = run.build && (!run.build->passed() || (run.wanted && run.wanted->empty()));
      const bool holds = needs_no_tests || rows.getColumn("test_key").getString() == key.test;
      if (holds && !find_violation(model_, run.configuration)) runs.push_back(std::move(run));
    }
  });
  return runs;
}

TrackRecords Store::track_records(bool by_entry) {
  constexpr int runs_remembered = 2000;
  TrackRecords records;
  connection_->transact([&](SQLite::Database& database) {
    SQLite::Statement rows(database, R"(
      SELECT iif(?2, selected, '') AS product, test, count(*), sum(verdict IN ('failed', 'timed out')), sum(seconds)
      FROM steps JOIN runs ON run = id
      WHERE kind != 'list' AND seconds > 0 AND id > (SELECT max(id) FROM runs) - ?1
      GROUP BY product, test)");
    SQLite::bind(rows, runs_remembered, by_entry);
    while (rows.executeStep()) {
      Configuration configuration(model_.size());
      for (const std::string& name : from_lines<std::vector<std::string>>(rows.getColumn(0).getString())) {
        if (const auto feature = model_.find(name)) configuration.set({*feature, true});
      }
      const std::string test = rows.getColumn(1).getString();
      for (TrackRecord* record : {&records.by_test[test], &records.by_entry[{configuration, test}]}) {
        record->runs += rows.getColumn(2).getUInt();
        record->failures += rows.getColumn(3).getUInt();
        record->total_seconds += rows.getColumn(4).getDouble();
      }
    }
  });
  if (!by_entry) records.by_entry.clear();
  return records;
}

void Store::plan(std::span<Run> runs, const RunKey& key) {
  connection_->transact([&](SQLite::Database& database) {
    for (Run& run : runs) insert_run(database, model_, key, run);
  });
}

std::vector<std::int64_t> Store::adopt(std::span<const Run> runs, const RunKey& key) {
  std::vector<std::int64_t> ids;
  connection_->transact([&](SQLite::Database& database) {
    for (const Run& foreign : runs) {
      Run run = foreign;
      insert_run(database, model_, key, run);
      update_run(database, run);
      SQLite::Statement insert(database, step_insertion);
      for (const TestResult& result : run.results) insert_step(insert, run, "test", result);
      ids.push_back(run.id);
    }
  });
  return ids;
}

void Store::update(const Run& run) {
  connection_->transact([&](SQLite::Database& database) { update_run(database, run); });
}

void Store::add_result(const Run& run, const TestResult& result) {
  connection_->use([&] {
    std::optional<SQLite::Statement>& insert = connection_->insert_result;
    if (!insert) insert.emplace(*connection_->database, step_insertion);
    insert_step(*insert, run, "test", result);
  });
}

void Store::remove_result(const Run& run, const std::string& test) {
  connection_->transact([&](SQLite::Database& database) {
    execute(database, "DELETE FROM steps WHERE run = ? AND kind = 'test' AND test = ?", run.id, test);
    execute(database, "UPDATE runs SET finished = 0 WHERE id = ?", run.id);
  });
}

void Store::remove(const Run& run) {
  connection_->transact(
      [&](SQLite::Database& database) { execute(database, "DELETE FROM runs WHERE id = ?", run.id); });
}

void Store::start_over(Run& run) {
  run = {.id = run.id,
         .configuration = run.configuration,
         .wanted = run.wanted,
         .clean = run.clean,
         .rebuild = true,
         .strict = run.strict};
  connection_->transact([&](SQLite::Database& database) {
    execute(database, "DELETE FROM steps WHERE run = ?", run.id);
    update_run(database, run);
  });
}

void Store::retire(const std::string& build_key) {
  connection_->transact([&](SQLite::Database& database) {
    execute(database, "UPDATE runs SET build_key = 'retired' WHERE build_key = ?", build_key);
  });
}

Store::Notes Store::notes(const std::string& topic) {
  Notes found;
  connection_->transact([&](SQLite::Database& database) {
    SQLite::Statement rows(database, "SELECT name, value FROM notes WHERE topic = ?");
    rows.bind(1, topic);
    while (rows.executeStep()) found.emplace(rows.getColumn(0).getString(), rows.getColumn(1).getString());
  });
  return found;
}

void Store::add_notes(const std::string& topic, const Notes& notes) {
  connection_->transact([&](SQLite::Database& database) {
    for (const auto& [name, value] : notes)
      execute(database, "INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", topic, name, value);
  });
}

void Store::set_notes(const std::string& topic, const Notes& notes) {
  connection_->transact([&](SQLite::Database& database) {
    execute(database, "DELETE FROM notes WHERE topic = ?", topic);
    for (const auto& [name, value] : notes) execute(database, "INSERT INTO notes VALUES (?, ?, ?)", topic, name, value);
  });
}

}  // namespace faultline::store
