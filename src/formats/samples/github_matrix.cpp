#include "formats/samples/github_matrix.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "model/notation.hpp"
#include "model/option_names.hpp"
#include "support/shell_word.hpp"

namespace faultline::formats {

std::string github_matrix(const FeatureModel& model, const Sample& sample) {
  using Json = nlohmann::ordered_json;
  Json jobs = Json::array();
  for (const Configuration& configuration : sample) {
    // A workflow pastes these into a script, so each name is quoted for the shell.
    std::vector<std::string> defines;
    std::vector<std::string> cmake_arguments;
    for (std::size_t index = 0; index < model.size(); ++index) {
      const Feature& feature = model[feature_at(index)];
      if (feature.abstract) continue;
      const bool selected = configuration.selects(feature_at(index));
      if (selected) defines.push_back("-D" + shell_word(feature.name));
      const std::string argument = cmake_argument(feature.name, selected);
      if (!argument.empty())
        cmake_arguments.push_back("-D" + shell_word(feature.name) + argument.substr(2 + feature.name.size()));
    }
    jobs.push_back({{"row", jobs.size() + 1},
                    {"features", selected_names(model, configuration)},
                    {"defines", fmt::to_string(fmt::join(defines, " "))},
                    {"cmake_args", fmt::to_string(fmt::join(cmake_arguments, " "))}});
  }
  return Json{{"include", jobs}}.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace faultline::formats
