#include "project/presets/cargo_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/wording.hpp"

namespace faultline {
namespace {

/// A `compile_error!` is marked, since it is the project's way to reject features.
std::string cargo_error(const nlohmann::json& message) {
  if (message.at("level") != "error") return {};
  for (const nlohmann::json& span : message.at("spans")) {
    const auto rejects = [](const nlohmann::json& line) {
      return line.at("text").get<std::string>().find("compile_error!") != std::string::npos;
    };
    if (span.at("is_primary") == true && std::ranges::any_of(span.at("text"), rejects)) {
      return fmt::format("{}:{}: error: compile_error! {}\n", span.at("file_name").get<std::string>(),
                         span.at("line_start").get<std::uint64_t>(), message.at("message").get<std::string>());
    }
  }
  return message.value("rendered", "");
}

CargoArtifact cargo_artifact(const nlohmann::json& entry) {
  const bool is_test = entry.at("profile").at("test") == true && entry.at("executable").is_string();
  return {.manifest = entry.value("manifest_path", ""),
          .source = entry.at("target").at("src_path").get<std::string>(),
          .features = entry.at("features").get<Strings>(),
          .test_program = is_test ? entry.at("executable").get<std::string>() : "",
          .has_doctests = entry.at("target").value("doctest", false)};
}

}  // namespace

CargoMessages parse_cargo_messages(std::string_view text) {
  CargoMessages messages;
  for (const std::string_view line : split_lines(text)) {
    try {
      const nlohmann::json entry = nlohmann::json::parse(line);
      if (entry.at("reason") == "compiler-message") messages.errors += cargo_error(entry.at("message"));
      if (entry.at("reason") == "compiler-artifact") messages.artifacts.push_back(cargo_artifact(entry));
    } catch (const nlohmann::json::exception&) {
      continue;
    }
  }
  return messages;
}

process::Environment printed_environment(std::string_view text, const std::string& program) {
  const std::string heading = '\0' + program + '\0';
  const std::size_t start = text.find(heading);
  if (start == std::string_view::npos) return {};
  text.remove_prefix(start + heading.size());
  process::Environment variables;
  while (!text.empty() && text.front() != '\0') {
    const std::string_view entry = text.substr(0, text.find('\0'));
    text.remove_prefix(std::min(entry.size() + 1, text.size()));
    variables[std::string(entry.substr(0, entry.find('=')))] = entry.substr(entry.find('=') + 1);
  }
  return variables;
}

}  // namespace faultline
