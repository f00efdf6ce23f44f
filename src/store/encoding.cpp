// The form is CBOR, because the output of commands and the names of tests need not be UTF-8. Kinds go by name, so that
// the enumerations may change.

#include "store/encoding.hpp"

#include <nlohmann/json.hpp>

#include "support/error.hpp"

namespace faultline {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FileLine, file, line)

namespace toolchain {

NLOHMANN_JSON_SERIALIZE_ENUM(Exit::Kind, {{Exit::Kind::exited, "exited"},
                                          {Exit::Kind::signalled, "signalled"},
                                          {Exit::Kind::timed_out, "timed out"},
                                          {Exit::Kind::stopped, "stopped"},
                                          {Exit::Kind::unreported, "unreported"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Skip, {{Skip::none, "none"},
                                    {Skip::status_125, "status 125"},
                                    {Skip::skipped, "skipped"},
                                    {Skip::absent, "absent"},
                                    {Skip::not_built, "not built"},
                                    {Skip::fixture_failed, "fixture failed"},
                                    {Skip::missing_dependency, "missing dependency"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Diagnostic::Kind, {{Diagnostic::Kind::error, "error"},
                                                {Diagnostic::Kind::undeclared_name, "undeclared name"},
                                                {Diagnostic::Kind::redefinition, "redefinition"},
                                                {Diagnostic::Kind::undefined_symbol, "undefined symbol"},
                                                {Diagnostic::Kind::duplicate_symbol, "duplicate symbol"},
                                                {Diagnostic::Kind::missing_header, "missing header"},
                                                {Diagnostic::Kind::missing_library, "missing library"},
                                                {Diagnostic::Kind::missing_package, "missing package"},
                                                {Diagnostic::Kind::missing_dependency, "missing dependency"},
                                                {Diagnostic::Kind::rejection, "rejection"},
                                                {Diagnostic::Kind::overridden_option, "overridden option"},
                                                {Diagnostic::Kind::driver_error, "driver error"},
                                                {Diagnostic::Kind::complaint, "complaint"},
                                                {Diagnostic::Kind::macro_expansion, "macro expansion"},
                                                {Diagnostic::Kind::summary, "summary"},
                                                {Diagnostic::Kind::exhaustion, "exhaustion"},
                                                {Diagnostic::Kind::missing_command, "missing command"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Exit, kind, number)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostic, kind, place, symbol, message, signature, excerpt, failed_check)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Step, verdict, exit, seconds, output, skip, error_lines, diagnostics)

}  // namespace toolchain

namespace store {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildFacts, seen, actions, given, option_macros, passed_checks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestResult, name, step, attempts, flaky_signature, in_order, alone)

namespace {

using Json = nlohmann::json;

std::string bytes_of(const Json& value) {
  std::string bytes;
  Json::to_cbor(value, bytes);
  return bytes;
}

template <typename Read>
auto decoded(std::string_view bytes, Read read) try {
  return read(Json::from_cbor(bytes));
} catch (const Json::exception& error) {
  throw UnfinishedError(std::string("the record of a run is damaged: ") + error.what(),
                        "move the state folder away to start afresh; on a cluster, use one release on every node");
}

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

template <typename Value>
void read_optional(const Json& json, std::optional<Value>& value) {
  if (!json.is_null()) value = json.get<Value>();
}

}  // namespace

std::string encode_details(const toolchain::Step& step) {
  if (step.passed()) return {};
  return bytes_of(
      {{"exit", step.exit}, {"skip", step.skip}, {"diagnostics", step.diagnostics}, {"opened", step.opened}});
}

void decode_details(std::string_view bytes, toolchain::Step& step) {
  if (bytes.empty()) return;
  decoded(bytes, [&](const Json& details) {
    details.at("exit").get_to(step.exit);
    details.at("skip").get_to(step.skip);
    details.at("diagnostics").get_to(step.diagnostics);
    step.opened = details.value("opened", step.opened);
  });
}

std::string encode_facts(const BuildFacts& facts) {
  return facts.seen || !facts.given.empty() || !facts.passed_checks.empty() ? bytes_of(facts) : "";
}

BuildFacts decode_facts(std::string_view bytes) {
  return bytes.empty() ? BuildFacts() : decoded(bytes, [](const Json& facts) { return facts.get<BuildFacts>(); });
}

std::string encode_run(const Run& run) {
  return bytes_of(Json::array({run.id, or_null(run.wanted), run.clean, run.strict, or_null(run.build), run.facts,
                               run.facts.outside_files, or_null(run.listing), run.listed, run.results, run.finished}));
}

Run decode_run(std::string_view bytes) {
  return decoded(bytes, [](const Json& parts) {
    Run run{.id = parts.at(0), .clean = parts.at(2), .strict = parts.at(3), .finished = parts.at(10)};
    read_optional(parts.at(1), run.wanted);
    read_optional(parts.at(4), run.build);
    parts.at(5).get_to(run.facts);
    parts.at(6).get_to(run.facts.outside_files);
    read_optional(parts.at(7), run.listing);
    parts.at(8).get_to(run.listed);
    parts.at(9).get_to(run.results);
    return run;
  });
}

std::string encode_step(const toolchain::Step& step) { return bytes_of(step); }

toolchain::Step decode_step(std::string_view bytes) {
  return decoded(bytes, [](const Json& step) { return step.get<toolchain::Step>(); });
}

}  // namespace store

}  // namespace faultline
