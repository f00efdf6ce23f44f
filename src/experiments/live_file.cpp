#include "experiments/live_file.hpp"

#include <algorithm>

#include "source/parsing/declarator.hpp"
#include "source/preprocessor/logical_lines.hpp"
#include "source/words.hpp"
#include "support/line_diff.hpp"
#include "support/pattern.hpp"

namespace faultline::experiments {
namespace {

using source::is_one_of;
using source::SyntaxNode;
using FoundSites = std::vector<std::pair<Site::Kind, SyntaxNode>>;

void blank_out(std::string& code, std::size_t begin, std::size_t end) {
  std::ranges::replace_if(
      std::span(code).subspan(begin, end - begin), [](char letter) { return letter != '\n'; }, ' ');
}

/// What stands between the parentheses of an `if`, a `while` or a `switch`.
SyntaxNode inner_condition(SyntaxNode statement) {
  const SyntaxNode condition = statement.field("condition");
  return condition.kind() == "condition_clause" ? condition.field("value") : condition.first_child();
}

void add_initializers(SyntaxNode declaration, FoundSites& sites) {
  static const Pattern constant(R"(^[^=]*\b(?:static|constexpr)\b)");
  if (constant.occurs_in(declaration.text())) return;
  for (const SyntaxNode declarator : declaration.fields("declarator")) {
    const SyntaxNode value = declarator.field("value");
    if (!is_one_of(value.kind(), {"initializer_list", "argument_list", "string_literal", "lambda_expression"}))
      sites.emplace_back(Site::Kind::value, value);
  }
}

/// Those that belong to the node itself, and not to a statement below it.
FoundSites sites_of(SyntaxNode node) {
  const std::string_view kind = node.kind();
  FoundSites sites;
  if (is_one_of(kind, {"expression_statement", "return_statement", "break_statement", "continue_statement",
                       "goto_statement"}))
    sites.emplace_back(Site::Kind::statement, node);
  if (is_one_of(kind, {"if_statement", "while_statement", "do_statement"}))
    sites.emplace_back(Site::Kind::condition, inner_condition(node));
  if (kind == "switch_statement") sites.emplace_back(Site::Kind::value, inner_condition(node));
  if (kind == "for_statement") {
    sites = {{Site::Kind::effect, node.field("initializer")},
             {Site::Kind::condition, node.field("condition")},
             {Site::Kind::effect, node.field("update")}};
  }
  if (kind == "declaration") add_initializers(node, sites);
  std::erase_if(sites, [](const auto& site) {
    return !site.second || site.second.kind() == "declaration" || site.second.text().size() < 2 ||
           site.second.text().find('{') != std::string_view::npos;
  });
  return sites;
}

}  // namespace

LiveFile::LiveFile(std::string file_name, std::string whole_text, const Preprocessed& product)
    : name(std::move(file_name)), text(std::move(whole_text)), starts_{0} {
  for (const std::string_view line : lines_with_ends(text)) starts_.push_back(starts_.back() + line.size());
  const std::string code = read_directives(product);
  std::string_view before;
  for (const std::string_view word : lexemes_of(code)) {
    if (is_name(word) && !is_one_of(before, {"->", ".", "struct", "union", "enum", "goto"}))
      mentions_[std::string(word)].push_back(word.data() - code.data());
    before = word;
  }
  read_functions(code);
}

std::string LiveFile::read_directives(const Preprocessed& product) {
  std::string code = text;
  std::vector<std::size_t> open;
  std::vector<std::pair<std::optional<std::size_t>, std::optional<std::size_t>>> outer_and_earlier;
  for (const source::LogicalLine& line : source::logical_lines(text)) {
    if (line.directive.empty()) continue;
    const std::size_t begin = offset_of(line.written);
    directives_.insert(begin);
    blank_out(code, begin, begin + line.written.size());
    for (std::size_t at = 0; line.directive == "define" && at < lines_with_ends(line.written).size(); ++at)
      definitions_[line.number + at] = line.written;
    if (!line.is_conditional() || (line.directive != "if" && open.empty())) continue;
    std::optional<std::size_t> earlier;
    if (line.directive != "if") {
      branches_[*(earlier = open.back())].end_line = line.number;
      open.pop_back();
    }
    if (line.directive == "endif") continue;
    outer_and_earlier.emplace_back(open.empty() ? std::nullopt : std::optional(open.back()), earlier);
    open.push_back(branches_.size());
    branches_.push_back({line.number, line_count() + 1, line.written, line.directive == "else" ? "" : line.text});
  }
  lexemes_.resize(starts_.size());
  for (const std::string_view lexeme : lexemes_of(code)) {
    const std::string_view own = std::string_view(text).substr(lexeme.data() - code.data(), lexeme.size());
    lexemes_[line_of(own)].push_back(own);
  }
  for (std::size_t at = 0; at < branches_.size(); ++at) {
    Branch& branch = branches_[at];
    const auto [outer, earlier] = outer_and_earlier[at];
    branch.is_alive = product.has_life(name, branch.line, branch.end_line);
    branch.is_reached = earlier ? branches_[*earlier].is_reached && !branches_[*earlier].is_alive
                                : !outer || branches_[*outer].is_alive;
    if (!branch.is_alive) blank_out(code, starts_[branch.line - 1], starts_[branch.end_line - 1]);
  }
  return code;
}

void LiveFile::read_functions(const std::string& code) {
  const source::SyntaxTree tree(language_of(name).value_or(Language::c), code);
  std::vector<Range> blocks;
  tree.root().walk([&](SyntaxNode node) {
    while (!blocks.empty() && !blocks.back().has(node.begin())) blocks.pop_back();
    if (node.kind() == "compound_statement" && blocks.empty()) functions_.push_back({node.begin(), node.end()});
    if (node.kind() == "compound_statement" || node.kind() == "for_statement")
      blocks.push_back({node.begin(), node.end()});
    if (blocks.empty()) return true;
    for (const SyntaxNode each : node.kind() == "declaration" ? node.fields("declarator") : std::vector<SyntaxNode>())
      locals_.emplace(source::read_declarator(each).name.text(), Range{each.end(), blocks.back().end});
    for (const auto& [kind, site] : sites_of(node)) {
      const auto directive = directives_.lower_bound(site.begin());
      const bool is_whole = kind != Site::Kind::statement || site.text().ends_with(';');
      if (is_whole && (directive == directives_.end() || *directive >= site.end()))
        sites_.push_back(
            {kind, std::string_view(text).substr(site.begin(), site.text().size()), site.line(), site.last_line()});
    }
    return true;
  });
  std::ranges::sort(sites_, {}, [](const Site& site) { return site.text.data(); });
}

std::size_t LiveFile::line_of(std::string_view part) const {
  return std::ranges::upper_bound(starts_, offset_of(part)) - starts_.begin();
}

std::string_view LiveFile::lines(std::size_t first, std::size_t end) const {
  const auto start = [&](std::size_t line) { return starts_[std::clamp<std::size_t>(line, 1, starts_.size()) - 1]; };
  return std::string_view(text).substr(start(first), start(end) - start(first));
}

std::span<const std::string_view> LiveFile::lexemes_in(std::size_t line) const {
  return line < lexemes_.size() ? std::span(lexemes_[line]) : std::span<const std::string_view>();
}

std::optional<std::string_view> LiveFile::macro_body(std::size_t line) const {
  static const Pattern head(R"((?s)#\s*define\s+\w+(?:\([^)]*\))?(.*))");
  const auto definition = definitions_.find(line);
  const std::optional<Pattern::Match> match =
      definition == definitions_.end() ? std::nullopt : head.find(definition->second);
  if (!match) return std::nullopt;
  const Lexemes body = lexemes_of((*match)[1]);
  return body.empty() ? std::nullopt : std::optional(text_of(body));
}

bool LiveFile::is_known_at(std::string_view word, std::string_view place) const {
  const std::size_t offset = offset_of(place);
  const auto function = std::ranges::upper_bound(functions_, offset, {}, &Range::end);
  const auto mentions = mentions_.find(word);
  if (function == functions_.end() || mentions == mentions_.end()) return false;
  bool is_local = false;
  for (auto [local, end] = locals_.equal_range(word); local != end; ++local) {
    if (local->second.has(offset)) return true;
    is_local |= function->has(local->second.begin);
  }
  const auto next = std::ranges::lower_bound(mentions->second, function->begin);
  return !is_local && next != mentions->second.end() && function->has(*next);
}

}  // namespace faultline::experiments
