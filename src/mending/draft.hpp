#pragma once

#include "mending/reading.hpp"
#include "mending/source_file.hpp"

namespace faultline::mending {

/// A line of a file as one unit reads it.
struct Spot {
  std::size_t unit = 0;
  scanning::Spelling path = 0;
  const SourceFile* file = nullptr;
  std::size_t place = 0;
};

/// A name that some faulty product uses and does not have.
struct Lack {
  std::string name;
  Condition where;
  Spot use;
  std::vector<Spot> providers;  ///< its definitions, or for a compiler its declaration
  Condition provided;
  bool is_of_link = false;
};

/// The project with the edits so far, as its guards then read.
class Draft {
 public:
  /// Keeps a reference to the reading.
  Draft(Reading& of, scanning::Texts texts);

  Reading& reading;

  [[nodiscard]] const scanning::SourceMap& sources() const { return comparison_.other; }
  const SourceFile& file(const std::string& name);
  /// Nothing if the line is in no file of the project's own.
  std::optional<Spot> spot_at(std::size_t unit, scanning::Site site);

  /// Those that the fault's errors name, and those that the edits have brought about. With `all`, also any other that
  /// only its products have.
  std::vector<Lack> lacks(bool all);
  /// Static functions that the edits have left without a caller.
  std::vector<Spot> orphans();
  /// Whether the edits take code away only where the build has failed.
  bool keeps_working_code();

  /// Where the unit takes the arm, which is one around the spot.
  [[nodiscard]] Condition condition_of(const Spot& spot, const Arm& arm) const;
  /// The same for the spot itself.
  [[nodiscard]] Condition condition_of(const Spot& spot) const;
  /// Those around the spot on which options decide.
  [[nodiscard]] std::vector<Arm> optional_arms(const Spot& spot) const;
  [[nodiscard]] Strings tests_around(const Spot& spot) const;

 private:
  /// Whether no product but the faulty ones has it.
  bool is_only_ours(Condition where);
  void add_undeclared(const std::set<std::string, std::less<>>& names, bool all, std::vector<Lack>& found);
  [[nodiscard]] bool is_new(std::size_t unit, const scanning::Doubt& doubt) const;
  std::optional<Lack> lack_of(std::size_t unit, const scanning::Doubt& doubt, bool is_named);
  std::optional<Lack> lack_of(const scanning::LinkDoubt& doubt);
  std::vector<Spot> hidden_providers(const std::string& name);

  scanning::Texts texts_;
  scanning::Comparison comparison_;
  std::map<std::string, SourceFile> files_;
};

}  // namespace faultline::mending
