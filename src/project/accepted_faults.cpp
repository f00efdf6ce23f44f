#include "project/accepted_faults.hpp"

#include <algorithm>

#include "model/distinct.hpp"
#include "model/notation.hpp"
#include "project/settings_table.hpp"
#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline::project {
namespace {

/// Reads what a hunt prints: "A && !B" in its text, or ["A", "!B"] in its JSON.
Interaction read_accepted_interaction(const SettingsTable& table, const FeatureModel& model) {
  constexpr std::string_view conjunction = "&&";
  const Place place = table.place("interaction");
  Interaction interaction;
  for (const std::string& text : table.texts("interaction")) {
    if (text.starts_with(to_text(model, Interaction()))) continue;
    for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + conjunction.size()) {
      end = text.find(conjunction, start);
      const std::string_view word = trim(std::string_view(text).substr(start, end - start));
      const bool negated = word.starts_with('!');
      const std::string_view name = trim(word.substr(negated ? 1 : 0));
      if (!model.find(name) && (name.empty() || name.find_first_of("&|,( ") != std::string::npos))
        throw InputError(place, "an interaction is options joined by &&", "write it as the hunt does: 'A && !B'");
      interaction.emplace_back(model.require(name, place), !negated);
    }
  }
  sort_distinct(interaction);
  return interaction;
}

}  // namespace

std::vector<AcceptedFault> read_accepted_faults(const SettingsTable& top, const FeatureModel& model) {
  std::vector<AcceptedFault> accepted;
  for (const SettingsTable& table : top.tables("accept")) {
    table.allow({"interaction", "test", "signature", "reason"});
    if (!table.has("interaction"))
      throw InputError(table.place(), "[[accept]] does not say which fault", "add interaction = 'A && !B'");
    accepted.push_back({read_accepted_interaction(table, model), table.text("test"), table.text("signature"),
                        table.text("reason"), table.place().line});
    if (accepted.back().interaction.empty() && !table.has("test") && !table.has("signature")) {
      throw InputError(table.place("interaction"), "this would accept any failure that needs no option",
                       "narrow it with test = '...' or signature = '...'");
    }
  }
  return accepted;
}

bool is_accepted(std::span<const AcceptedFault> accepted, const Configuration& configuration, const std::string& test,
                 const std::string& signature) {
  return std::ranges::any_of(accepted, [&](const AcceptedFault& fault) {
    return configuration.contains(fault.interaction) && (fault.test.empty() || fault.test == test) &&
           signature.find(fault.signature) != std::string::npos;
  });
}

}  // namespace faultline::project
