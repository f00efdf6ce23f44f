#include "formats/fts/action_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/wording.hpp"

namespace faultline::formats {

ActionNames::ActionNames(const TransitionSystem& system) : system_(&system) {
  for (const std::string& name : system.actions) {
    const auto action = static_cast<ActionId>(by_name_.size());
    by_name_.emplace(name, action);
    if (const auto [entry, added] = by_lower_case_.emplace(lower_case(name), action); !added) entry->second.reset();
    longest_ = std::max(longest_, name.size());
  }
}

std::optional<ActionId> ActionNames::find(const std::string& name) const {
  if (const auto entry = by_name_.find(name); entry != by_name_.end()) return entry->second;
  const auto entry = by_lower_case_.find(lower_case(name));
  return entry == by_lower_case_.end() ? std::nullopt : entry->second;
}

ActionId ActionNames::require(const SourceText& source, const Token& name) const {
  if (const auto action = find(name.text)) return *action;
  fail_at(source, name, fmt::format("unknown action '{}'", name.text),
          did_you_mean(name.text, system_->actions, "no transition of the system has it"));
}

}  // namespace faultline::formats
