#include "fuzz/readers.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "build_systems/autoconf/autoconf.hpp"
#include "build_systems/autoconf/autoconf_output.hpp"
#include "build_systems/autoconf/configure_help.hpp"
#include "build_systems/autoconf/configure_rules.hpp"
#include "build_systems/cargo/cargo_output.hpp"
#include "build_systems/cmake/cmake_condition.hpp"
#include "build_systems/cmake/cmake_rules.hpp"
#include "build_systems/cmake/cmake_trace.hpp"
#include "build_systems/cmake/ctest_output.hpp"
#include "build_systems/featureide/java_directives.hpp"
#include "build_systems/make/make.hpp"
#include "build_systems/make/make_variables.hpp"
#include "build_systems/meson/meson.hpp"
#include "build_systems/options/directives.hpp"
#include "build_systems/options/triage.hpp"
#include "build_systems/overrides.hpp"
#include "build_systems/ownership.hpp"
#include "coverage/gcov_flow.hpp"
#include "coverage/jacoco_files.hpp"
#include "coverage/java_stack.hpp"
#include "coverage/llvm_files.hpp"
#include "coverage/native_stack.hpp"
#include "false_pass/model_text.hpp"
#include "formats/fts/fts_file.hpp"
#include "formats/fts/suite_file.hpp"
#include "formats/models/dimacs.hpp"
#include "formats/models/model_file.hpp"
#include "formats/samples/configuration_file.hpp"
#include "formats/samples/production_file.hpp"
#include "formats/spectra/clover.hpp"
#include "formats/spectra/jacoco_xml.hpp"
#include "formats/spectra/junit_verdicts.hpp"
#include "formats/spectra/lcov.hpp"
#include "formats/spectra/spectra_lines.hpp"
#include "formats/xml_file.hpp"
#include "process/slurm/slurm.hpp"
#include "project/config_header.hpp"
#include "project/project.hpp"
#include "reduction/budget.hpp"
#include "source/mutation/mutation.hpp"
#include "source/preprocessor/conditionals.hpp"
#include "source/preprocessor/guards.hpp"
#include "source/preprocessor/if_expression.hpp"
#include "source/slicing/slicer.hpp"
#include "source/test_cases.hpp"
#include "support/temporary_folder.hpp"
#include "support/wording.hpp"

namespace faultline::testing {
namespace {

namespace fs = std::filesystem;

/// Runs them all.
template <typename... Parsers>
bool any_accepts(const Parsers&... parsers) {
  const auto accepts = [](const auto& parser) {
    try {
      parser();
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  return std::ranges::count(std::array{accepts(parsers)...}, true) > 0;
}

fs::path saved(const std::string& name, const std::string& bytes) {
  static const TemporaryFolder folder;
  const fs::path file = folder.path() / name;
  fs::remove(file);
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

void pass_over(const Notice& warning) { render(warning); }

/// What the seeds of configurations, transition systems and settings speak of.
const FeatureModel& small_model() {
  static const FeatureModel model = formats::read_model(saved("features.uvl", R"(features
  Root {abstract}
    alternative
      A
      B
    optional
      C
      "D=1"
constraints
  C => A
)"));
  return model;
}

TransitionSystem small_system() {
  static const TransitionSystem system =
      formats::read_fts(saved("small.txt", "start s\ns -> t: pay if A\nt -> s: brew\n"), small_model());
  return system;
}

/// What is read must also be written, and what we write must be read.
template <const std::string_view& name>
bool model_file(const std::string& bytes) {
  FeatureModel model;
  if (!any_accepts([&] { model = formats::read_model(saved(std::string(name), bytes)); })) return false;
  const fs::path copy = saved("copy-" + std::string(name == "model.pict" ? "model.uvl" : name), "");
  constexpr std::size_t small = 1000;
  if (model.size() < small && any_accepts([&] { formats::write_model(copy, model); }) &&
      formats::read_model(copy).size() < model.size())
    throw std::logic_error("the copy lacks features");
  return true;
}

constexpr std::string_view uvl = "model.uvl";
constexpr std::string_view xml = "model.xml";
constexpr std::string_view dimacs = "model.dimacs";
constexpr std::string_view guidsl = "model.guidsl";
constexpr std::string_view pict = "model.pict";

/// A few bytes may declare millions of variables, which is allowed but would take all the fuzzer's time.
bool small_dimacs(const std::string& bytes) {
  std::istringstream words(bytes);
  for (std::string word; words >> word;) {
    const std::uint64_t number = std::strtoull(word.c_str(), nullptr, 10);
    if (number > 10'000 && number <= formats::most_dimacs_variables) return false;
  }
  return model_file<dimacs>(bytes);
}

bool tables(const std::string& bytes) {
  const fs::path file = saved("table.csv", bytes);
  TransitionSystem system = small_system();
  return any_accepts([&] { formats::read_products(file, small_model()); },
                     [&] { formats::read_tested_sample(file, small_model()); },
                     [&] { formats::read_production(file, small_model()); }, [&] { formats::read_risks(file, system); },
                     [&] { reduction::parse_budget(bytes); });
}

bool behavior(const std::string& bytes) {
  const fs::path file = saved("behavior.txt", bytes);
  return any_accepts([&] { formats::read_fts(file, small_model(), pass_over); },
                     [&] { formats::read_suite(file, small_system()); });
}

bool spectra(const std::string& bytes) {
  const auto write = [](const LabelledSpectra& version) { formats::spectra_line(version.spectra, version.bugs); };
  const auto refuse = [](const Notice& problem) { throw Error(problem); };
  return any_accepts([&] { formats::read_spectra_lines(saved("spectra.jsonl", bytes), write, refuse); },
                     [&] {
                       false_pass::read_audit_model({"model.json", bytes});
                     });
}

bool reports(const std::string& bytes) {
  const SourceText text{"report", bytes};
  return any_accepts([&] { formats::parse_lcov(text); }, [&] { formats::parse_jacoco_xml(formats::XmlFile(text)); },
                     [&] { formats::parse_clover(formats::XmlFile(text)); },
                     [&] { formats::parse_clover_feature_lines(formats::XmlFile(text)); },
                     [&] { formats::parse_junit_verdicts(formats::XmlFile(text)); });
}

void follow_flows(const coverage::gcov::Notes& notes) {
  for (const coverage::gcov::Function& function : notes.functions) {
    const std::vector<std::int64_t> counts(std::ranges::count(function.arcs, true, &coverage::gcov::Arc::counted), 1);
    static_cast<void>(coverage::gcov::Flow(function, counts, notes.by_clang).executed_lines());
  }
}

bool counters(const std::string& bytes) {
  const fs::path file = saved("counters", bytes);
  const auto refuse = [](const Notice& problem) { throw Error(problem); };
  return any_accepts([&] { follow_flows(coverage::gcov::read_notes(file)); },
                     [&] { coverage::gcov::read_counts(file); }, [&] { coverage::jacoco::read_hits(file, refuse); },
                     [&] { coverage::llvm::read_profile(bytes, "counters"); },
                     [&] {
                       const std::array<std::string_view, 1> section{bytes};
                       std::map<coverage::llvm::FunctionId, coverage::llvm::Function> functions;
                       coverage::llvm::read_mappings(section, section, "program", functions);
                     });
}

bool directives(const std::string& bytes) {
  const auto one = [](const source::IfExpression&) { return std::optional<std::int64_t>(1); };
  const auto atom = [](const auto&, const auto&) { return std::optional(Formula::of({feature_at(0), true})); };
  const SourceText text{"A.java", bytes};
  return any_accepts([&] { source::value_of(source::parse_if_expression(bytes), one); },
                     [&] { build_systems::cmake_condition(bytes, atom); },
                     [&] {
                       source::without_dead_branches(bytes, {{"A", true}, {"B", false}});
                     },
                     [&] { source::guards_of(bytes, std::ranges::count(bytes, '\n') / 2 + 1); },
                     [&] { source::follow_line_markers(bytes); }, [&] { build_systems::apply_antenna(text, {"A"}); },
                     [&] { build_systems::apply_munge(text, {"A"}); });
}

bool logs(const std::string& bytes) {
  static const fs::path folder = saved("a.c", "").parent_path();
  toolchain::Step build = toolchain::Step::failure(bytes);
  toolchain::Step test = build;
  return any_accepts(
      [&] {
        build_systems::output_reader({folder}).explain_build(build);
        build_systems::attribute_failures(build, {.folder = folder, .build = {.source = folder}});
      },
      [&] { build_systems::output_reader({folder}).explain_test(test); }, [&] { coverage::find_java_stacks(bytes); },
      [&] { build_systems::passed_configure_checks(bytes); });
}

bool build_tools(const std::string& bytes) {
  static const TemporaryFolder sources;
  const fs::path file = sources.path() / "a.c";
  fs::rename(saved("moved", bytes), file);
  const build_systems::CargoMessages cargo = build_systems::parse_cargo_messages(bytes);
  std::size_t found = cargo.errors.size() + cargo.artifacts.size() +
                      build_systems::read_cmake_trace(file, "/src").declared.size() +
                      build_systems::read_assignments(file).size() + build_systems::test_target(bytes).size() +
                      build_systems::scan_directives(sources.path(), {}).directives.size();
  for (const build_systems::ConfigureSwitch& each : build_systems::parse_configure_help(bytes))
    found += 1 + build_systems::listed_values(each.help).size() + (build_systems::default_of(each) ? 1 : 0);
  found += build_systems::values_if_not_given(bytes).size();

  const auto unknown = [](const auto&...) { return build_systems::Truth(); };
  build_systems::MakeVariables variables;
  build_systems::read_make_variables("Makefile", bytes, variables);
  build_systems::Draft draft(build_systems::known_systems()[0], "p");
  draft.add_switch("with-a", "");
  write_file(sources.path() / "configure.ac", bytes);
  build_systems::add_configure_rules(sources.path(), draft);
  build_systems::meson_statements(bytes);
  project::with_settings(bytes, {{"A", {}}});
  found += variables.size() + build_systems::make_errors(bytes, unknown).size() +
           build_systems::read_cmake_text(bytes, unknown).statements.size() + project::header_lines(bytes).size() +
           build_systems::read_plain_cmake_trace(file, "/src").declared.size() +
           build_systems::stated_bounds(bytes, 1).size();
  return found > 0;
}

bool test_tools(const std::string& bytes) {
  const toolchain::Step run = toolchain::Step::failure(bytes);
  const std::array found{
      build_systems::own_result_in_ctest(run, "a", {{"a", {"b"}}, {"b", {}}}, bytes.size() % 2 == 0).output != bytes,
      build_systems::own_result_in_automake(run, "a").output != bytes,
      !build_systems::parse_googletest_list(bytes).empty(),
      !build_systems::output_in_ctest_log(bytes, "a").empty(),
      !build_systems::printed_environment(bytes, "a").empty(),
      !coverage::parse_addr2line(bytes).empty(),
      any_accepts([&] {
        coverage::parse_ending_record({"ending", bytes});
      }),
      !process::parse_squeue(bytes).empty()};
  return std::ranges::count(found, true) > 0;
}

bool settings(const std::string& bytes) {
  small_model();
  return any_accepts([&] { build_systems::load_project(saved(project::project_file_name, bytes).parent_path()); });
}

/// The last byte chooses the language.
bool source(const std::string& bytes) {
  static constexpr std::array names{"a.c", "a.cpp", "A.java"};
  const std::string name = names[bytes.empty() ? 0 : static_cast<unsigned char>(bytes.back()) % names.size()];
  return any_accepts([&] {
    const source::Program program(std::array{source::SourceParser(pass_over).parse({name, bytes})});
    source::find_tests(program);
    source::find_mutations(*language_of(name), bytes);
    if (!program.lines().empty())
      static_cast<void>(source::Slicer(program).slice(std::array{source::LineId()}, source::SliceDirection::both));
  });
}

}  // namespace

const std::map<std::string, Reader>& readers() {
  static const std::map<std::string, Reader> all{
      {"uvl", model_file<uvl>},       {"xml", model_file<xml>},   {"dimacs", small_dimacs},
      {"guidsl", model_file<guidsl>}, {"pict", model_file<pict>}, {"tables", tables},
      {"behavior", behavior},         {"spectra", spectra},       {"reports", reports},
      {"counters", counters},         {"directives", directives}, {"logs", logs},
      {"settings", settings},         {"source", source},         {"build-tools", build_tools},
      {"test-tools", test_tools}};
  return all;
}

}  // namespace faultline::testing
