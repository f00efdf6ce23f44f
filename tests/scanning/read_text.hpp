#pragma once

#include <map>

#include "helpers/small_models.hpp"
#include "scanning/reading/preprocessor.hpp"

namespace faultline::testing {

/// Reads /main.c among some files. The options F0 to F3 are macros that are defined as 1 or not at all.
class TextReader {
 public:
  static constexpr std::size_t options = 4;

  scanning::UnitReading read(const std::string& text, bool is_cpp = false) {
    files["/main.c"] = text;
    std::vector<scanning::GuardedText> flags{{"-I/"}};
    for (std::size_t at = 0; at < options; ++at)
      flags.push_back({"-DF" + std::to_string(at), where("F" + std::to_string(at))});
    const scanning::OpenFile open = [this](const std::string& path) {
      return files.contains(path) ? std::optional(scanning::FileText{{{files.at(path)}}}) : std::nullopt;
    };
    scanning::Preprocessor preprocessor(spellings, open, options);
    tokens.clear();
    preprocessor.on_tokens = [this](const scanning::Tokens& more) {
      tokens.insert(tokens.end(), more.begin(), more.end());
    };
    return preprocessor.read({"/main.c", "/", is_cpp, flags, {}});
  }

  /// From "F0 !F1".
  [[nodiscard]] Condition where(const std::string& interaction) const {
    return Condition::of(literals(model, interaction));
  }

  ConditionScope scope;
  FeatureModel model = free_model(options);
  scanning::Spellings spellings;
  std::map<std::string, std::string> files;
  scanning::Tokens tokens;  ///< of the last text
};

}  // namespace faultline::testing
