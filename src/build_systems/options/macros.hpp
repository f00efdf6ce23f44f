// What the sources say of their macros: where they test them, at which values, and which combinations they refuse.
#pragma once

#include "build_systems/options/directives.hpp"
#include "build_systems/options/draft.hpp"
#include "source/preprocessor/if_expression.hpp"

namespace faultline::build_systems {

/// Nothing for a macro that is undefined, or whose value is not known.
using MacroValue = std::optional<std::int64_t>;

struct Macro {
  std::string tested_at;
  bool tested_by_value = false;
  bool tested_by_presence = false;        ///< other than to give it a default, or to refuse it
  bool is_checked = false;                ///< in the condition of an #error
  std::set<std::int64_t> telling_values;  ///< those at which some condition changes
  std::vector<const SourceDirective*> definitions;
  bool has_default = false;
  bool is_fixed = false;    ///< some definition is more than a default
  bool is_constant = true;  ///< no definition depends on anything else
  /// If options decide on it: where it has each value, or none.
  std::vector<std::pair<Formula, MacroValue>> states;

  /// For a switch that gives it the value 1.
  void follow(FeatureId feature, MacroValue otherwise);
  /// For one feature for each value, in their order.
  void follow(std::span<const FeatureId> features, const std::set<std::int64_t>& values);
};

class Macros {
 public:
  /// `files` are those that a build reads; with none, all count.
  Macros(const OptionSearch& search, const std::set<std::string>& files);

  DirectiveScan scan;
  SystemHeaders system;
  std::map<std::string, Macro> all;
  std::set<std::string> in_build_files;  ///< their words; the build may define any of them
  std::set<std::string> documented;      ///< the words of the project's documents

  /// What a macro is, or whether it is defined, if neither the user nor the build sets it.
  [[nodiscard]] MacroValue usual_value(const source::IfExpression& leaf, std::size_t depth = 0) const;
  /// What the sources define it as.
  [[nodiscard]] MacroValue default_of(const std::string& name) const;

 private:
  void note_definition(const SourceDirective& directive);
  void note_test(const source::IfExpression& expression, const SourceDirective& directive, bool as_truth);
  void note_comparison(const source::IfExpression& side, const source::IfExpression& other,
                       const std::string& relation);

  bool guards_error_ = false;  ///< the condition that is being read
  const SourceDirective* next_ = nullptr;
  mutable std::map<std::string, MacroValue> expanded_;
};

/// Such as DOXYGEN: it is defined only while documentation is made.
bool is_for_documentation(const std::string& macro);

}  // namespace faultline::build_systems
