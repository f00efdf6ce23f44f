#pragma once

// A product as its compiler sees it: which lines are alive, what each macro stands for, and the text of each unit,
// cut into its functions and declarations.

#include <functional>

#include "experiments/lab.hpp"
#include "spectra/spectra.hpp"

namespace faultline::experiments {

/// Whole lines of preprocessed text that hold a function, or a declaration outside any.
struct Piece {
  enum class Kind : std::uint8_t { function, type, declaration };

  Kind kind = Kind::declaration;
  std::string name;
  std::string text;
  std::vector<FileLine> origins;  ///< of each line; without a file if that is not the project's
};

using Pieces = std::vector<Piece>;

struct Macro {
  FileLine place;
  std::string text;  ///< what follows its name
  bool operator==(const Macro&) const = default;
};

struct Preprocessed {
  std::map<std::string, Pieces> units;  ///< by key
  std::map<std::string, Macro, std::less<>> macros;
  std::set<FileLine> live;  ///< the project's lines that gave any text or definition

  [[nodiscard]] bool has_life(const std::string& file, std::size_t first_line, std::size_t end_line) const;
};

/// Adds the output of `cc -E -dD`. `name_of` gives the project's name for a file, or an empty one.
void add_preprocessed(const std::string& key, std::string_view output,
                      const std::function<std::string(const std::string&)>& name_of, Preprocessed& product);

/// Of the units that read one of the files.
Preprocessed preprocess(Lab& lab, const std::set<std::string>& files);

/// The macros, types, variables and functions that the first product has, and the second lacks or has otherwise.
struct DifferingNames {
  std::set<std::string, std::less<>> macros;
  std::set<std::string, std::less<>> types;
  std::set<std::string, std::less<>> only_first;  ///< of any kind
  std::set<std::string, std::less<>> values;  ///< macros, variables and members that depend on those macros and types
};

DifferingNames differing_names(const Preprocessed& first, const Preprocessed& second);

}  // namespace faultline::experiments
