#include "trace/dry_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "support/text_file.hpp"
#include "support/wording.hpp"
#include "trace/stand_in/protocol.h"

namespace faultline::trace {
namespace {

std::string real_path(const std::string& file) { return file.empty() ? file : spellings_of(file).back(); }

}  // namespace

DryRuns::DryRuns(const std::filesystem::path& tree, std::span<const std::filesystem::path> units)
    : tree_(real_path(tree)), plan_(tree.string() + ".plan"), unit_count_(units.size()) {
  std::error_code gone;
  for (const std::filesystem::path& unit : units)
    units_ += fmt::format("{} {}\n", unit.filename().string(), std::filesystem::file_size(unit, gone));
}

process::Environment DryRuns::prepare() const {
  std::string plan = tree_ + '\n' + units_;
  for (const std::string& output : real_) plan += output + '\n';
  write_file(plan_, plan);
  std::filesystem::remove(plan_.string() + ".ran");
  return {{TRACE_DRY_RUN, plan_.string()}};
}

bool DryRuns::is_real(const std::string& output) const { return !real_.empty() && real_.contains(real_path(output)); }

bool DryRuns::note_tools(const BuildTrace& trace) {
  constexpr std::size_t few_units = 3;
  const std::string ran = content_of(plan_.string() + ".ran").value_or("");
  std::map<std::string, const Action*> makers;
  std::set<std::string> outputs;
  for (const Action& action : ran.empty() ? std::span<const Action>() : trace.actions) {
    if (action.probe) continue;
    makers[real_path(action.output)] = &action;
    outputs.insert(action.output);
  }
  const std::size_t before = real_.size();
  for (const std::string_view program : split_lines(ran)) {
    std::set<std::string> parts;
    std::size_t units = 0;
    for (std::vector<std::string> open{std::string(program)}; !open.empty();) {
      const auto maker = makers.find(real_path(open.back()));
      if (maker == makers.end()) parts.insert(open.back());
      open.pop_back();
      if (maker == makers.end() || !parts.insert(maker->first).second) continue;
      units += maker->second->sources.size();
      std::ranges::move(own_inputs(*maker->second, outputs), std::back_inserter(open));
    }
    if (units > few_units && 2 * units > unit_count_) continue;
    for (const std::string& part : parts) {
      if (real_.insert(part).second && part.starts_with(tree_)) std::filesystem::remove(part);
    }
  }
  return real_.size() > before;
}

void DryRuns::remove_placeholders(const BuildTrace& trace) const {
  std::error_code gone;
  for (const Action& action : trace.actions) {
    if (!action.probe && real_path(action.output).starts_with(tree_) && !is_real(action.output))
      std::filesystem::remove(action.output, gone);
  }
}

std::vector<std::string> own_inputs(const Action& link, const std::set<std::string>& outputs) {
  std::vector<std::string> inputs;
  if (link.kind == Action::Kind::compile) return inputs;
  const auto add_named = [&](const std::string& name, bool may_have_version) {
    const auto found = std::ranges::find_if(outputs, [&](const std::string& output) {
      return base_name(output) == name || (may_have_version && base_name(output).starts_with(name + '.'));
    });
    if (found != outputs.end()) inputs.push_back(*found);
    return found != outputs.end();
  };
  for (const std::string& file : link.inputs) {
    if (outputs.contains(file)) {
      inputs.push_back(file);
    } else if (file.ends_with(".o") || file.ends_with(".a") || file.find(".so") != std::string::npos) {
      // Libtool unpacks archives, and others copy them.
      if (!file.starts_with("/usr/") && !file.starts_with("/lib"))
        add_named(std::string(base_name(real_path(file))), false);
    }
  }
  for (const std::string& word : link.arguments) {
    if (word.starts_with("-l") && !add_named("lib" + word.substr(2) + ".so", true))
      add_named("lib" + word.substr(2) + ".a", false);
  }
  return inputs;
}

}  // namespace faultline::trace
