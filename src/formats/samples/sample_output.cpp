#include "formats/samples/sample_output.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "formats/samples/configuration_file.hpp"
#include "model/notation.hpp"
#include "model/option_names.hpp"
#include "support/shell_word.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::formats {
namespace {

void write_configuration_folder(const std::filesystem::path& folder, const FeatureModel& model, const Sample& sample) {
  const auto file_of = [&](std::size_t row) { return folder / fmt::format("sample-{:05}.xml", row + 1); };
  std::error_code ignored;  // writing the first file says what is wrong
  std::filesystem::create_directory(folder, ignored);
  std::size_t row = 0;
  for (; row < sample.size(); ++row) write_file(file_of(row), configuration_xml(model, sample[row]));
  while (std::filesystem::remove(file_of(row), ignored)) ++row;
}

}  // namespace

SampleFormat sample_format_for(const std::filesystem::path& path, std::string_view name) {
  const std::array<std::string, 3> names{"csv", "featureide", "github"};
  if (name.empty()) name = lower_case(path.extension().string()) == ".json" ? "github" : "csv";
  const auto format = static_cast<SampleFormat>(choose("format", name, names));

  const auto refuse = [&](std::string_view why, const std::string& fix) {
    throw InputError(fmt::format("cannot write '{}': {}", path.string(), why), fix);
  };
  std::error_code ignored;
  const std::filesystem::path parent = (path.has_filename() ? path : path.parent_path()).parent_path();
  if (!parent.empty() && !std::filesystem::is_directory(parent, ignored))
    refuse("its folder does not exist", "make the folder first");
  const bool is_folder = !path.has_filename() || std::filesystem::is_directory(path, ignored);
  if (format != SampleFormat::featureide && is_folder) {
    refuse("it is a folder", "name a file, or add --format featureide for a file per configuration");
  }
  if (format == SampleFormat::featureide && !is_folder && std::filesystem::exists(path, ignored)) {
    refuse("it is a file", "name a folder, since FeatureIDE has a file per configuration");
  }
  return format;
}

void write_sample(const std::filesystem::path& path, SampleFormat format, const FeatureModel& model,
                  const Sample& sample, const Warn& warn) {
  if (format == SampleFormat::featureide) return write_configuration_folder(path, model, sample);
  write_file(path, format == SampleFormat::csv ? sample_csv(model, sample) : github_matrix(model, sample));
  if (format == SampleFormat::github && sample.size() > most_github_jobs) {
    warn({.message = fmt::format("the matrix has {} jobs, and GitHub runs at most {}", sample.size(), most_github_jobs),
          .fix = fmt::format("add --max {}", most_github_jobs)});
  }
}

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
