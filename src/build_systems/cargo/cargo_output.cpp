#include "build_systems/cargo/cargo_output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "build_systems/cargo/cargo_messages.hpp"
#include "process/secrets.hpp"
#include "support/wording.hpp"

namespace faultline::build_systems {
namespace {

void add_cargo_error(const nlohmann::json& message, CargoMessages& messages) {
  if (message.at("level") != "error") return;
  const std::string rendered = process::SecretMask::inherited().apply(message.value("rendered", ""));
  for (const nlohmann::json& span : message.at("spans")) {
    if (span.at("is_primary") != true) continue;
    std::string source;
    for (const nlohmann::json& line : span.at("text")) source += line.at("text").get<std::string>();
    const nlohmann::json code = message.value("code", nlohmann::json());
    // A lint has its name in place of a code.
    const std::string number = code.is_object() ? code.value("code", "") : "";
    messages.errors.push_back(
        rustc_error({span.at("file_name").get<std::string>(), span.at("line_start").get<std::size_t>()},
                    number.starts_with('E') ? number : "",
                    process::SecretMask::inherited().apply(message.at("message").get<std::string>()), source));
    messages.errors.back().excerpt = rendered;
    return;
  }
  messages.other_errors += rendered;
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
      if (entry.at("reason") == "compiler-message") add_cargo_error(entry.at("message"), messages);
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

}  // namespace faultline::build_systems
