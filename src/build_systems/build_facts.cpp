// To tell whether an option changed a build, each thing that the steps were given is hashed on its own: every argument,
// every line of a generated header, every other generated file. An option has arrived if some hash comes and goes with
// it. A macro that bears an option's name counts only as far as the code looks at it, since `#ifdef X` sees no
// difference between 0 and 1.

#include "build_systems/build_facts.hpp"

#include <algorithm>

#include "build_systems/build_system.hpp"
#include "model/distinct.hpp"
#include "model/option_names.hpp"
#include "project/hash.hpp"
#include "project/project_files.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"
#include "toolchain/error_lines.hpp"
#include "trace/given.hpp"

namespace faultline::build_systems {
namespace {

class GivenThings {
 public:
  GivenThings(const BuildContext& context, const trace::BuildTrace& trace)
      : context_(context), folders_(context.folders()) {
    std::set<std::string> read;
    for (const trace::Action& action : trace.actions) {
      if (action.is_real() && !action.sources.empty()) read.insert(action.inputs.begin(), action.inputs.end());
    }
    find_uses(trace, read);
    for (const trace::Action& action : trace.actions) {
      if (action.is_real()) add_action(action);
    }
    for (const std::string& file : read) {
      if (folders_.is_generated(file) || is_written_among_sources(file)) add_header(file);
    }
    add_other_files(read, !read.empty());
  }

  void move_into(store::BuildFacts& facts) && {
    sort_distinct(hashes_);
    facts.given = std::move(hashes_);
    for (const auto& [name, use] : uses_) {
      if (use != trace::MacroUse::none) facts.option_macros[name] = project::Hash().add_all(views_[name]).text();
    }
  }

 private:
  void add(std::string_view thing) { hashes_.push_back(project::Hash().add(thing).value()); }

  /// Reading all sources is worth it only where options are macros of their own name.
  void find_uses(const trace::BuildTrace& trace, const std::set<std::string>& read) {
    std::set<std::string> options;
    for (const Feature& feature : context_.project.model.features()) options.insert(option_of(feature.name));
    const auto given = trace::given_macros(trace, folders_);
    if (std::ranges::none_of(options, [&](const std::string& name) { return given.contains(name); })) return;
    Strings texts;
    for (const std::string& file : read) {
      if (std::string text = trace::content_of(file).value_or(""); is_text(text)) texts.push_back(std::move(text));
    }
    uses_ = trace::macro_uses(texts, options);
  }

  /// Some projects configure a header into their sources, which are then a copy that differs from the user's.
  [[nodiscard]] bool is_written_among_sources(const std::string& file) const {
    if (context_.copied_from == nullptr || !project::lies_in(file, context_.project.build.source)) return false;
    return trace::content_of(file) != trace::content_of(context_.original_path(file));
  }

  static bool is_text(std::string_view bytes) { return bytes.substr(0, 4096).find('\0') == std::string_view::npos; }

  /// The text, less what the code cannot see of it if it defines an option's macro.
  std::string visible_part(const std::string& text) {
    static const Pattern definition(R"(^(?:-D|\s*#\s*define\s+)(\w+)(.*))");
    static const Pattern absence(R"(^\s*/\* #undef \w+ \*/\s*$)");
    if (absence.occurs_in(text)) return {};
    const auto found = definition.find(text);
    const auto use = found ? uses_.find(std::string((*found)[1])) : uses_.end();
    if (use == uses_.end()) return text;
    if (use->second == trace::MacroUse::none) return {};
    const std::string view = use->second == trace::MacroUse::presence ? "" : std::string((*found)[2]);
    views_[use->first].insert(view);
    return use->first + view;
  }

  void add_action(const trace::Action& action) {
    project::Hash whole = project::Hash().add(action.tool);
    for (const Strings* words : {&action.arguments, &action.delivered}) {
      for (const std::string& word : *words) {
        const auto [entry, is_new] = arguments_.try_emplace(word);
        if (is_new) entry->second = visible_part(folders_.without_paths(word));
        if (entry->second.empty()) continue;
        if (is_new) add(entry->second);
        whole.add(entry->second);
      }
    }
    hashes_.push_back(whole.value());
  }

  void add_header(const std::string& file) {
    const std::string text = trace::content_of(file).value_or("");
    if (!is_text(text)) return;
    project::Hash whole;
    const std::string plain = folders_.without_paths(text);
    for (const std::string_view line : split_lines(plain)) {
      const std::string seen = visible_part(std::string(line));
      if (!seen.empty()) add(seen);
      if (!seen.empty()) whole.add(seen);
    }
    hashes_.push_back(whole.value());
  }

  /// Scripts, lists of tests and data that the build wrote. Without a trace, its programs are all there is to go by.
  void add_other_files(const std::set<std::string>& read, bool only_texts) {
    static const Pattern bookkeeping(R"((^|/)(\.|faultline[-.])|\.(d|log|Po|Plo|o|lo|a)$)");
    constexpr std::uintmax_t largest = std::uintmax_t{16} << 20U;
    const BuildSystem* system = system_of(context_.project);
    std::error_code gone;
    for (std::filesystem::recursive_directory_iterator entry(context_.folder, gone); entry != end(entry);
         entry.increment(gone)) {
      const std::string file = entry->path().string();
      const std::string name = folders_.relative(file);
      if (bookkeeping.occurs_in(name) || (system != nullptr && project::matches_any(system->bookkeeping, name))) {
        entry.disable_recursion_pending();
      } else if (!entry->is_symlink(gone) && entry->is_regular_file(gone) && entry->file_size(gone) <= largest &&
                 !read.contains(file) && folders_.is_generated(file)) {
        const std::string bytes = trace::content_of(file).value_or("");
        if (!only_texts || is_text(bytes)) add(name + '\n' + folders_.without_paths(bytes));
      }
    }
  }

  const BuildContext& context_;
  trace::Folders folders_;
  std::map<std::string, trace::MacroUse> uses_;
  std::map<std::string, std::set<std::string>> views_;
  std::map<std::string, std::string> arguments_;  ///< each with its visible part, since most actions share them
  std::vector<std::uint64_t> hashes_;
};

/// An action whose failure is none of the build's signatures is left out, or it would count as having passed.
std::map<std::string, Strings> actions_of(const BuildContext& context, const TracedBuild& build) {
  const toolchain::OutputReader reader = context.reader();
  const trace::Folders folders = context.folders();
  std::set<std::string> known;
  for (const toolchain::Diagnostic* failure : toolchain::failures_of(build.step)) known.insert(failure->signature);
  std::map<std::string, Strings> actions = build.unresolved;
  std::set<std::string> unexplained;
  for (const trace::Action& action : build.trace.actions) {
    if (!action.is_real() || action.kind == trace::Action::Kind::archive) continue;
    const std::string name = trace::name_of(action, folders);
    Strings& signatures = actions[name];
    if (action.succeeded()) continue;
    for (const toolchain::Diagnostic& message :
         reader.messages_in(toolchain::error_lines(action.printed, reader.folders))) {
      if (known.contains(message.signature)) signatures.push_back(message.signature);
    }
    sort_distinct(signatures);
    if (signatures.empty()) unexplained.insert(name);
  }
  for (const std::string& name : unexplained) actions.erase(name);
  return actions;
}

/// Under their real paths, also where the build reached them through the links around a copy of the project.
std::set<std::string> outside_files_of(const BuildContext& context, const TracedBuild& build,
                                       const std::set<std::filesystem::path>& own_files) {
  const BuildSystem* system = system_of(context.project);
  std::set<std::string> files = context.tracing->outside_files.of(build.trace, {context.folder});
  if (system != nullptr && system->files_read != nullptr)
    std::ranges::copy(system->files_read(context), std::inserter(files, files.end()));
  std::set<std::string> outside;
  for (const std::string& file : files) {
    const std::filesystem::path path = context.original_path(file);
    const std::filesystem::path relative = path.lexically_relative(context.original().folder);
    const bool is_ignored =
        project::lies_in(path, context.original().folder) && project::matches_any(context.project.ignore, relative);
    if (!path.empty() && !own_files.contains(relative) && !is_ignored) outside.insert(path);
  }
  return outside;
}

}  // namespace

store::BuildFacts facts_of(const BuildContext& context, const TracedBuild& build,
                           const std::set<std::filesystem::path>& own_files) {
  const BuildSystem* system = system_of(context.project);
  const bool reports_itself = system != nullptr && system->reports_its_compiles;
  store::BuildFacts facts{.seen = reports_itself || build.has_compiled(),
                          .outside_files = outside_files_of(context, build, own_files)};
  if (system != nullptr && system->passed_checks != nullptr)
    std::ranges::copy(system->passed_checks(build.step.output),
                      std::inserter(facts.passed_checks, facts.passed_checks.end()));
  if (reports_itself) return facts;
  if (!build.step.passed()) {
    facts.actions = actions_of(context, build);
  } else if (facts.seen || system != nullptr) {
    GivenThings(context, build.trace).move_into(facts);
  }
  return facts;
}

}  // namespace faultline::build_systems
