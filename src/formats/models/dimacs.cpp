#include "formats/models/dimacs.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "formats/feature_names.hpp"
#include "formats/models/leniency.hpp"
#include "formats/scanner.hpp"
#include "logic/model_rewriting.hpp"
#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

class DimacsReader {
 public:
  DimacsReader(const SourceText& source, const Warn& warn) : scanner_(source, {}), lines_(source.text), warn_(warn) {
    model_.file = source.name;
  }

  FeatureModel read() && {
    // The files of SATLIB end in a line with '%'.
    while (scanner_.skip_empty_lines() && scanner_.peek() != '%') {
      if (scanner_.peek() == 'c') {
        read_comment();
      } else if (scanner_.peek() == 'p') {
        read_header();
      } else {
        read_literal();
      }
    }
    if (!header_) throw InputError({.file = model_.file}, "the file has no 'p cnf' line", header_fix);
    if (!clause_.empty()) scanner_.fail_expected("the 0 that ends a clause", "check that the file is whole");
    // More clauses are what a rule that was added by hand leaves. Fewer may be what is left of a longer file.
    if (model_.constraints.size() < clause_count_) {
      tolerate(warn_,
               notice_at(scanner_.source(), *header_,
                         fmt::format("the header announces {}, but the file has {}", counted(clause_count_, "clause"),
                                     model_.constraints.size()),
                         "check that the file is whole, or correct the header"),
               "rules may be missing");
    }
    declare_features();
    return std::move(model_);
  }

 private:
  static constexpr const char* header_fix = "write 'p cnf VARIABLES CLAUSES' above the clauses";

  void read_comment() {
    if (scanner_.accept("c")) {
      Scanner ahead = scanner_;
      const Token number = ahead.until(" \t");
      // Kconfig converters mark the variables that they introduce with '$'.
      const std::size_t digits = number.text.size() - (number.text.ends_with('$') ? 1 : 0);
      if (digits > 0 && digits < 10 && number.text.find_first_not_of("0123456789") >= digits && !ahead.at_line_end()) {
        // A remark such as "c 12 features" can precede the names, so the last one counts.
        names_[std::stoul(number.text)] = {ahead.until(""), digits < number.text.size()};
      }
    }
    scanner_.until("");
  }

  void read_header() {
    const Token header = Scanner(scanner_).until("");
    if (header_) scanner_.fail(header, "this is a second header", "keep one");
    if (!scanner_.accept("p") || !scanner_.accept("cnf")) scanner_.fail_expected("'p cnf'", header_fix);
    variable_count_ = scanner_.whole_number();
    clause_count_ = scanner_.whole_number();
    scanner_.expect_line_end();
    if (variable_count_ == 0) scanner_.fail(header, "the model has no variables", "declare at least one");
    if (variable_count_ > most_dimacs_variables) {
      scanner_.fail(header, fmt::format("the model has more variables than the limit of {}", most_dimacs_variables));
    }
    header_ = header;
  }

  void read_literal() {
    if (!header_) scanner_.fail_expected("the header", header_fix);
    const std::size_t start = scanner_.offset();
    if (clause_.empty()) clause_line_ = lines_.line_at(start);
    const bool selected = !scanner_.accept("-");
    const std::size_t variable = scanner_.whole_number();
    if (variable > variable_count_) {
      scanner_.fail(Scanner(scanner_.source(), {}, start).until(" \t"),
                    fmt::format("variable {} is beyond the {} that the header declares", variable, variable_count_),
                    "correct the clause or the header");
    }
    if (variable != 0) {
      clause_.push_back(Formula::of(Literal(feature_at(variable - 1), selected)));
    } else {
      model_.constraints.push_back({clause_.size() == 1 ? clause_[0] : Formula::any(std::move(clause_)), clause_line_});
      clause_.clear();
    }
  }

  void declare_features() {
    const bool has_names = names_.lower_bound(1) != names_.upper_bound(variable_count_);
    for (std::size_t variable = 1; variable <= variable_count_; ++variable) {
      const auto named = names_.find(variable);
      const auto [name, abstract] =
          named != names_.end()
              ? named->second
              : std::pair(Token{std::to_string(variable), header_->offset, header_->length}, has_names);
      declare_feature(model_, scanner_.source(), name, lines_.line_at(name.offset), abstract);
    }
  }

  Scanner scanner_;
  LineIndex lines_;
  const Warn& warn_;
  FeatureModel model_;
  std::optional<Token> header_;
  std::size_t variable_count_ = 0;
  std::size_t clause_count_ = 0;
  std::map<std::size_t, std::pair<Token, bool>> names_;  ///< by variable: its name, and whether it is abstract
  std::vector<Formula> clause_;
  std::size_t clause_line_ = 0;
};

}  // namespace

FeatureModel parse_dimacs(const SourceText& source, const Warn& warn) { return DimacsReader(source, warn).read(); }

std::string dimacs_text(const FeatureModel& model) {
  const FeatureModel clausal = with_clauses(without_tree(model));
  std::string text;
  for (std::size_t index = 0; index < clausal.size(); ++index) {
    text += fmt::format("c {}{} {}\n", index + 1, index < model.size() ? "" : "$", clausal.features()[index].name);
  }
  text += fmt::format("p cnf {} {}\n", clausal.size(), clausal.constraints.size());
  for (const Constraint& clause : clausal.constraints) {
    for (const Formula& operand : clause.formula.operands) {
      const Literal literal = literal_of(operand);
      text += fmt::format("{}{} ", literal.selected() ? "" : "-", index_of(literal.feature()) + 1);
    }
    text += "0\n";
  }
  return text;
}

}  // namespace faultline::formats
