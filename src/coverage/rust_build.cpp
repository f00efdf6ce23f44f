#include "coverage/rust_build.hpp"

#include <algorithm>
#include <set>

#include "support/pattern.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"
#include "trace/folders.hpp"
#include "trace/mapped_file.hpp"
#include "trace/symbol_tables.hpp"

namespace faultline::coverage {

std::vector<bool> rust_code_lines(std::string_view text) {
  static const Pattern token(
      R"re(//.*|/\*(?s:.*?)\*/|r#"(?s:.*?)"#|r"[^"]*"|"(?s:\\.|[^"\\])*"|'(?:\\[^']+|\\'|[^'\\])'|#!?\[[^\]]*\]|\w+|[{};\n])re");
  static const Pattern for_tests(
      R"(#!?\[\s*(?:(?:\w+::)?test\b|bench\b|cfg\s*\(\s*(?:all\s*\(\s*(?:[^()]*,\s*)?)?test\b)(?s:.*))");
  std::vector<bool> is_code(2);
  std::size_t depth = 0;
  std::optional<std::size_t> test_depth;  // where the item that is a test began
  for (const Pattern::Match& match : token.find_all(text)) {
    const std::string_view word = match[0];
    if (!test_depth && word.starts_with('#') && for_tests.matches_all_of(word))
      test_depth = word.starts_with("#!") ? SIZE_MAX : depth;
    if (word == "{") ++depth;
    if (word == "}" && depth > 0) --depth;
    if ((word == "}" || word == ";") && test_depth == depth) test_depth.reset();
    if (!test_depth && word != "else" && (is_word_character(word[0]) || word[0] == '"' || word[0] == '\''))
      is_code.back() = true;
    is_code.resize(is_code.size() + std::ranges::count(word, '\n'));
  }
  return is_code;
}

RustBuild::RustBuild(ProductSources& sources, Warn warn) : sources_(&sources), warn_(std::move(warn)) {
  std::map<llvm::FunctionId, llvm::Function> mappings;
  // Doctests are built as they run, from the library.
  for (const char* extension : {"", ".rlib"}) {
    for (const std::filesystem::path& file : sources.built_files(extension)) {
      if (file.parent_path().filename() != "deps") continue;
      const trace::MappedFile program(file);
      try {
        llvm::read_mappings(trace::sections_named(program.bytes(), "__llvm_covmap"),
                            trace::sections_named(program.bytes(), "__llvm_covfun"), file, mappings);
      } catch (const InputError& error) {
        warn_(error.notice());
      }
    }
  }
  for (auto& [id, mapping] : mappings) add_function(id, std::move(mapping));
}

std::optional<std::uint32_t> RustBuild::statement_at(const std::string& file, std::size_t line) {
  const std::optional<ProductSources::FileId> id = sources_->find(file);
  const std::optional<std::uint32_t> index =
      id && code_lines_.at(file)[line] ? sources_->statement(*id, line) : std::nullopt;
  if (index) statements_[{std::filesystem::path(file).lexically_normal(), line}] = *index;
  return index;
}

/// A line belongs to the regions that start on it, or else to the last one that runs through it.
void RustBuild::add_function(const llvm::FunctionId& id, llvm::Function mapping) {
  std::map<FileLine, std::vector<std::size_t>> owners;
  std::set<FileLine> starts;
  for (std::size_t at = 0; at < mapping.regions.size(); ++at) {
    const llvm::Region& region = mapping.regions[at];
    const std::string& file = mapping.files[region.file];
    if (!code_lines_.contains(file)) code_lines_[file] = rust_code_lines(trace::content_of(file).value_or(""));
    for (std::size_t line = region.first_line; line <= region.last_line && line < code_lines_[file].size(); ++line) {
      std::vector<std::size_t>& own = owners[{file, line}];
      if (!starts.contains({file, line})) own.clear();
      if (line == region.first_line) starts.insert({file, line});
      if (line == region.first_line || own.empty()) own.push_back(at);
    }
  }
  Function& function = functions_[id] = {std::move(mapping)};
  function.statements.resize(function.mapping.regions.size());
  for (const auto& [place, regions] : owners) {
    const std::optional<std::uint32_t> statement = statement_at(place.file, place.line);
    for (const std::size_t region : statement ? regions : std::vector<std::size_t>())
      function.statements[region].push_back(*statement);
  }
}

TestCoverage RustBuild::read_test(const std::filesystem::path& folder, std::string_view output) const {
  static const Pattern panic(R"(panicked at (?:'(?s:.*?)', )?([^\s:]+\.rs):(\d{1,9}))");
  TestCoverage coverage;
  if (functions_.empty()) return coverage;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
    // A program that is killed leaves its profile empty.
    if (entry.path().extension() != ".profraw" || entry.file_size() == 0) continue;
    try {
      for (const auto& [id, counters] : llvm::read_profile(read_bytes(entry.path()), entry.path())) {
        const auto function = functions_.find(id);
        const llvm::Counters counts =
            function == functions_.end() ? llvm::Counters() : function->second.mapping.counts(counters);
        for (std::size_t region = 0; region < counts.size(); ++region) {
          if (counts[region] > 0)
            std::ranges::copy(function->second.statements[region], std::back_inserter(coverage.covered));
        }
      }
    } catch (const InputError& error) {
      warn_(error.notice());
    }
  }
  for (const Pattern::Match& match : panic.find_all(output)) {
    const auto statement =
        statements_.find({(sources_->place().folder / match[1]).lexically_normal(), std::stoul(std::string(match[2]))});
    if (statement == statements_.end()) continue;
    coverage.covered.push_back(statement->second);
    coverage.stack = {sources_->statements()[statement->second].place};
  }
  return coverage;
}

}  // namespace faultline::coverage
