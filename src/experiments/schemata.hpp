#pragma once

// Thousands of mutants in one build (mutant schemata, after Untch, Offutt and Harrold, 1993). Each site holds all its
// variants, and cells that the test shares with us say which one runs. The sites also count how often they are reached,
// so each run of a mutant gives a spectrum at no cost.

#include "experiments/repairs.hpp"

namespace faultline::experiments {

struct Probe {
  const LiveFile* file = nullptr;
  Site site;
};

struct Mutant {
  const LiveFile* file = nullptr;
  Edit edit;
  /// The probes at which it takes effect, each with the text that runs there. A macro's mutant has many.
  std::vector<std::pair<std::size_t, std::string>> variants;
  std::string definitions;  ///< of the macros that those texts use

  [[nodiscard]] FileLine place() const { return {file->name, file->line_of(edit.old_text)}; }
};

/// By probe.
using Hits = std::vector<std::uint32_t>;

struct Observation {
  bool passed = false;
  double seconds = 0;
  Hits hits;
};

class Schemata {
 public:
  /// Keeps references to all. The probes are in the order of their files' texts.
  Schemata(Lab& lab, std::span<const Probe> probes, std::span<const Mutant> mutants);

  /// Builds the product with these mutants, but for those that the compiler refuses. Returns false if it cannot.
  bool build(std::set<std::size_t> wanted);
  [[nodiscard]] bool has(std::size_t mutant) const { return built_.contains(mutant); }

  /// Without a mutant, the product behaves as it did. `usual` is how long the test takes then; a mutant that takes far
  /// longer is stopped.
  Observation run(const std::string& test, std::optional<std::size_t> mutant, std::optional<double> usual);

 private:
  /// What a line of a rewritten file holds: a mutant's variant, or else a probe's own text.
  struct Holder {
    std::size_t probe = 0;
    std::optional<std::size_t> mutant;
  };

  Change rewrite();
  void add_site(std::size_t probe, std::span<const std::pair<std::size_t, const std::string*>> variants,
                const std::function<void(std::string_view, const Holder&)>& add_line);
  /// Returns whether the messages took anything out.
  bool drop_refused(const std::string& messages);

  Lab& lab_;
  std::span<const Probe> probes_;
  std::span<const Mutant> mutants_;
  std::set<std::size_t> built_;
  std::set<std::size_t> broken_probes_;
  std::multimap<FileLine, Holder> holders_;                            ///< by the last part of the file's name
  std::map<std::pair<std::size_t, std::size_t>, std::uint32_t> arms_;  ///< by probe and mutant, from 1
};

}  // namespace faultline::experiments
