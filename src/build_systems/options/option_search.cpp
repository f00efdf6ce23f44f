#include "build_systems/options/option_search.hpp"

#include <fmt/core.h>

#include "build_systems/ownership.hpp"
#include "project/source_copy.hpp"
#include "support/error.hpp"

namespace faultline::build_systems {

OptionSearch OptionSearch::in_copy(const std::filesystem::path& folder) const {
  OptionSearch copy = *this;
  copy.source = project::copy_project({.folder = source, .build = {.source = source}}, folder, {}).folder;
  return copy;
}

process::Reply OptionSearch::run(Strings command, process::Environment variables) const {
  constexpr double time_limit = 1800;
  variables.merge(english_messages());
  variables["PWD"] = scratch.string();
  return process::ask({std::move(command), scratch, std::move(variables), time_limit}, stop);
}

void OptionSearch::explain(process::Reply& reply) const {
  reply.step.output.insert(0, reply.text);
  output_reader({scratch, source}).explain_build(reply.step);
  attribute_failures(reply.step, {.folder = source, .build = {.source = source}});
}

std::string OptionSearch::output_of(const std::string& purpose, Strings command, const std::string& fix) const {
  process::Reply answer = run(std::move(command));
  if (answer.step.passed()) return std::move(answer.text);
  explain(answer);
  const std::string why = toolchain::signature_of(answer.step);
  throw InputError(fmt::format("cannot {}: {}", purpose, why.empty() ? toolchain::ending_of(answer.step) : why), fix);
}

}  // namespace faultline::build_systems
