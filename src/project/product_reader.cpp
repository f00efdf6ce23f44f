#include "project/product_reader.hpp"

#include <algorithm>
#include <set>

#include "process/judge.hpp"
#include "project/project_files.hpp"
#include "project/variables.hpp"
#include "source/preprocessor/conditionals.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::project {
namespace {

bool is_header(const std::filesystem::path& file) {
  const std::string extension = file.extension().string();
  return language_of(file.string()) && (extension.starts_with(".h") || extension == ".inl" || extension == ".ipp");
}

bool holds_identifier(std::string_view text, std::string_view name) {
  const auto continues = [&](std::size_t at) { return at < text.size() && is_word_character(text[at]); };
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const bool quoted = at > 0 && text[at - 1] == '"';
    if (!quoted && !continues(at - 1) && !continues(at + name.size())) return true;
  }
  return false;
}

source::KnownMacros macros_of(const FeatureModel& model, const Configuration& configuration) {
  source::KnownMacros macros;
  for (std::size_t index = 0; index < model.size(); ++index) {
    const Feature& feature = model[feature_at(index)];
    if (!feature.abstract && valued_option(feature).empty())
      macros[feature.name] = configuration.selects(feature_at(index));
  }
  return macros;
}

}  // namespace

ProductReader::ProductReader(const Project& project, const std::filesystem::path& state, const Warn& warn)
    : project_(project), parser_(warn), unnamed_features_(project.model.size()) {
  std::set<std::string> flags{"-I."};
  for (const std::filesystem::path& file : project_files(project, state)) {
    if (is_header(file)) flags.insert("-iquote./" + file.parent_path().string());
    if (!language_of(file.string())) continue;
    if (!matches_any(project.source.code, file) && !matches_any(project.source.tests, file)) continue;
    for (auto folder = file.parent_path(); !folder.empty(); folder = folder.parent_path())
      flags.insert("-I./" + folder.string());
    try {
      files_.push_back({file.string(), read_bytes(project.folder / file, source::largest_source)});
    } catch (const InputError& error) {
      warn(error.notice());
    }
  }
  include_flags_.assign(flags.begin(), flags.end());
  for (std::size_t index = 0; index < project.model.size(); ++index) {
    const Feature& feature = project.model[feature_at(index)];
    const auto names_it = [&](const SourceText& file) { return holds_identifier(file.text, option_of(feature.name)); };
    unnamed_features_.set(index, !feature.abstract && std::ranges::none_of(files_, names_it));
  }
}

std::optional<source::ParsedSource> ProductReader::preprocess(const std::string& file,
                                                              const Configuration& configuration,
                                                              const std::stop_token& stop) {
  constexpr double time_limit = 60;
  process::Process command{.arguments = process::shell_command("exec ${CC:-cc} $CPPFLAGS -E -w \"$@\""),
                           .folder = project_.folder,
                           .time_limit = time_limit,
                           .capture_result = true};
  command.arguments.emplace_back("cc");
  std::ranges::copy(defines_of(project_.model, configuration, project_.mappings),
                    std::back_inserter(command.arguments));
  command.arguments.insert(command.arguments.end(), include_flags_.begin(), include_flags_.end());
  command.arguments.push_back("./" + file);
  process::ProcessOutcome outcome = process::run_process(command, stop);
  const SourceText output{file, std::move(outcome.result)};
  if (!process::judge(std::move(outcome)).passed()) return std::nullopt;
  return parser_.parse_preprocessed(
      output, [](const std::string& name) { return std::filesystem::path(name).lexically_normal().string(); });
}

ProductText ProductReader::read(const Configuration& configuration, const std::stop_token& stop) {
  const source::KnownMacros macros = macros_of(project_.model, configuration);
  std::vector<source::ParsedSource> sources;
  const auto add_as_written = [&](const SourceText& file) {
    const bool is_java = language_of(file.name) == Language::java;
    sources.push_back(
        parser_.parse({file.name, is_java ? file.text : source::without_dead_branches(file.text, macros)}));
  };
  bool preprocessed = true;
  for (const SourceText& file : files_) {
    if (is_header(file.name)) continue;
    const std::optional<source::ParsedSource> output =
        language_of(file.name) == Language::java ? std::nullopt : preprocess(file.name, configuration, stop);
    output ? sources.push_back(*output) : add_as_written(file);
    preprocessed &= output.has_value();
  }
  preprocessed &= !sources.empty();
  for (const SourceText& file : files_) {
    if (!preprocessed && is_header(file.name)) add_as_written(file);
  }
  return {source::Program(sources), preprocessed};
}

}  // namespace faultline::project
