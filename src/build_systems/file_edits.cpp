#include "build_systems/file_edits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/pattern.hpp"
#include "support/strings.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {

std::string condition_text(AnyOf branches, const std::function<std::string(Literal)>& literal, std::string_view both,
                           std::string_view either) {
  Strings terms;
  for (const Interaction& branch : branches) {
    Strings factors(branch.size());
    Interaction selected_first = branch;
    std::ranges::stable_partition(selected_first, &Literal::selected);
    std::ranges::transform(selected_first, factors.begin(), literal);
    if (factors.empty() || std::ranges::count(factors, "") > 0) return {};
    const std::string term = fmt::to_string(fmt::join(factors, both));
    terms.push_back(branches.size() > 1 && factors.size() > 1 ? '(' + term + ')' : term);
  }
  return fmt::to_string(fmt::join(terms, either));
}

bool is_own_option(const project::Project& project, Literal literal) {
  return !project.mappings.contains(literal) && !project.model[literal.feature()].abstract;
}

std::string indentation_of(std::string_view text) {
  static const Pattern indented(R"((?m)^\S.*\n([ \t]+)[^\s#])");
  const std::string_view found = indented.capture(text);
  return std::string(found.empty() || found.size() > 4 ? "  " : found);
}

std::pair<std::string, std::string> read_build_file(const project::Project& project,
                                                    const std::filesystem::path& file) {
  const std::filesystem::path path = (project.build.source / file).lexically_normal();
  return {path.lexically_relative(project.folder), trace::content_of(path).value_or("")};
}

std::size_t lines_through(std::string_view text, std::string_view part) {
  return 1 + std::ranges::count(text.substr(0, part.data() - text.data() + part.size() - 1), '\n');
}

}  // namespace faultline::build_systems
