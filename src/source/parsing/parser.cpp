#include "source/parsing/parser.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include "source/parsing/gnu_extensions.hpp"
#include "source/parsing/unit_reader.hpp"

namespace faultline::source {
namespace {

std::uint64_t hash_of(const MappedText& mapped) {
  std::uint64_t hash = XXH3_64bits(mapped.text.data(), mapped.text.size());
  hash = XXH3_64bits_withSeed(mapped.origins.data(), mapped.origins.size() * sizeof(SourceLine), hash);
  for (const std::string& file : mapped.files) hash = XXH3_64bits_withSeed(file.data(), file.size(), hash);
  return hash;
}

}  // namespace

ParsedSource SourceParser::parse(const SourceText& source) {
  const std::optional<Language> language = language_of(source.name);
  if (!language) return {source.name};
  return parse_once(source.name, *language, {source.text, {""}});
}

ParsedSource SourceParser::parse_preprocessed(const SourceText& output, const RenameFile& rename) {
  MappedText mapped = follow_line_markers(output.text, rename);
  blank_gnu_extensions(mapped.text);
  return parse_once(output.name, language_of(output.name).value_or(Language::c), mapped);
}

ParsedSource SourceParser::parse_once(const std::string& name, Language language, const MappedText& mapped) {
  const std::pair key(hash_of(mapped), language);
  {
    const std::scoped_lock lock(mutex_);
    if (const auto known = units_.find(key); known != units_.end()) return {name, known->second};
  }
  std::vector<SyntaxProblem> problems;
  std::shared_ptr<const Unit> unit;
  if (mapped.text.size() > largest_source) {
    problems.push_back({{}, fmt::format("the file holds more than {} MiB of code", largest_source >> 20U)});
  } else {
    unit = std::make_shared<const Unit>(read_unit(language, mapped, problems));
  }

  const std::scoped_lock lock(mutex_);
  const auto [entry, is_new] = units_.try_emplace(key, std::move(unit));
  for (const auto& [line, message] : problems) {
    const std::string& file = line.file == 0 ? name : mapped.files[line.file];
    if (!is_new || !warn_ || !warned_.emplace(file, line.line).second) continue;
    warn_({message, "calls and slices may miss that code; the rest is used", {file, line.line}});
  }
  return {name, entry->second};
}

}  // namespace faultline::source
