// A header often comes in through another, and only under some option. The candidates are the header that the compiler
// suggests, the project's headers that have the name, and the system's that the unit includes anywhere.

#include <fmt/core.h>

#include <algorithm>

#include "mending/draft.hpp"
#include "mending/source_patches.hpp"
#include "project/project_files.hpp"
#include "source/words.hpp"
#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::mending {
namespace {

struct Undeclared {
  std::string name;
  Spot use;
};

/// A C function that nothing declares is no doubt of the guards, so the error has to tell.
std::optional<Undeclared> undeclared_name(Draft& draft) {
  static const Pattern error(R"((?m)^([^\s:]+):(\d+):(?:\d+:)? error: .*?(?:['`]|\xE2\x80\x98)(?:\w+ |\w+::)*(\w+))");
  if (const std::vector<Lack> lacks = draft.lacks(false); !lacks.empty())
    return lacks[0].is_of_link ? std::nullopt : std::optional(Undeclared{lacks[0].name, lacks[0].use});
  static const Pattern lack("declar|unknown type|not name a type|incomplete|undefined|storage size|member|no template");
  std::optional<Pattern::Match> match;
  for (const std::string_view line : split_lines(draft.reading.target.errors)) {
    if (!match && lack.occurs_in(line)) match = error.find(line);
  }
  for (const auto& [path, unit] : match ? draft.reading.own_files() : std::map<scanning::Spelling, std::size_t>()) {
    const std::string& name = draft.reading.name_of(path);
    if (('/' + name).ends_with(fmt::format("/{}", (*match)[1])) || (*match)[1].ends_with('/' + name)) {
      const auto line = static_cast<std::uint32_t>(std::stoul(std::string((*match)[2])));
      if (const std::optional<Spot> use = draft.spot_at(unit, {path, line}))
        return Undeclared{std::string((*match)[3]), *use};
    }
  }
  return std::nullopt;
}

/// As the project's other files spell it, or else by the way from the user's folder.
std::string spelling_of(Draft& draft, const std::filesystem::path& header, const SourceFile& user) {
  const std::filesystem::path folder = std::filesystem::path(user.name).parent_path();
  std::string spelling = '"' + header.lexically_relative(folder.empty() ? "." : folder).string() + '"';
  for (const auto& [path, unit] : draft.reading.own_files()) {
    const SourceFile& other = draft.file(draft.reading.name_of(path));
    for (const source::LogicalLine& line : other.lines()) {
      if (line.directive != "include" || line.text.size() < 3 ||
          !('/' + header.string()).ends_with('/' + line.text.substr(1, line.text.size() - 2)))
        continue;
      if (std::filesystem::path(other.name).parent_path() == folder) return line.text;
      if (std::filesystem::path(other.name).parent_path() != header.parent_path()) spelling = line.text;
    }
  }
  return spelling;
}

Strings headers_to_try(Draft& draft, const Undeclared& lacking) {
  static const Pattern suggested(R"((?:include|header) '?(<[\w./]+>))");
  Strings headers;
  const auto add = [&](std::string_view header) {
    if (std::ranges::count(headers, header) == 0) headers.emplace_back(header);
  };
  for (const Pattern::Match& match : suggested.find_all(draft.reading.target.errors)) add(match[1]);
  for (const auto& [path, unit] : draft.reading.own_files()) {
    const SourceFile& file = draft.file(draft.reading.name_of(path));
    const auto has_name = [&](const source::LogicalLine& line) {
      return std::ranges::count(source::identifiers_in(line.text), lacking.name) > 0;
    };
    if (!project::is_c_or_cpp_unit(file.name) && &file != lacking.use.file &&
        std::ranges::any_of(file.lines(), has_name))
      add(spelling_of(draft, file.name, *lacking.use.file));
  }
  for (const scanning::Spelling path : draft.sources().units[lacking.use.unit].files) {
    if (draft.reading.name_of(path).empty()) continue;
    const SourceFile& file = draft.file(draft.reading.name_of(path));
    for (const source::LogicalLine& line : file.lines()) {
      if (line.directive == "include" && line.text.starts_with('<')) add(line.text);
    }
  }
  return headers;
}

/// After the last include of its kind that the use has in any case, or else before the first code.
std::size_t place_for(const Spot& use, char bracket) {
  const SourceFile& file = *use.file;
  std::optional<std::size_t> alike;
  std::optional<std::size_t> any;
  for (std::size_t at = 0; at < use.place; ++at) {
    const std::vector<Arm> arms = file.lines()[at].directive == "include" ? file.arms_around(at) : std::vector<Arm>();
    if (file.lines()[at].directive != "include" || (!arms.empty() && arms.back().end < use.place) || file.item_at(at))
      continue;
    any = at + 1;
    if (file.lines()[at].text.starts_with(bracket)) alike = at + 1;
  }
  if (any) return alike.value_or(*any);
  const auto first =
      std::ranges::find_if(file.items(), [&](const Item& item) { return file.lines()[item.code].directive.empty(); });
  const std::size_t place = first == file.items().end() ? use.place : first->first;
  const std::vector<Arm> arms = file.arms_around(place);
  return arms.empty() ? place : arms.front().opening;
}

}  // namespace

bool offer_includes(Reading& reading, const Offer& offer) {
  constexpr std::size_t most_headers = 40;
  Draft draft(reading, {});
  const std::optional<Undeclared> lacking = undeclared_name(draft);
  if (!lacking) return false;
  Strings headers = headers_to_try(draft, *lacking);
  headers.resize(std::min(headers.size(), draft.lacks(false).empty() ? 2 : most_headers));
  return std::ranges::any_of(headers, [&](const std::string& header) {
    const Candidate candidate = candidate_of(
        reading.project, hunt::Patch::Kind::source, fmt::format("includes {} for '{}'", header, lacking->name),
        {lacking->use.file->insert(place_for(lacking->use, header[0]), "#include " + header + '\n')});
    Draft patched(reading, candidate.texts);
    return patched.lacks(false).empty() && patched.keeps_working_code() && offer(candidate);
  });
}

}  // namespace faultline::mending
