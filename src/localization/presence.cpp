#include "localization/presence.hpp"

namespace faultline::localization {

Bits statements_needing(const Spectra& spectra, Literal literal) {
  Bits with(spectra.statements.size());
  Bits without(spectra.statements.size());
  for (const Product& product : spectra.products) {
    (product.configuration.has(literal) ? with : without) |= product.contains;
  }
  return without.any() ? with - without : without;
}

Bits statements_of(const Spectra& spectra, FeatureId feature) {
  const std::string prefix = spectra.features[index_of(feature)] + ".";
  Bits named(spectra.statements.size());
  for (std::size_t at = 0; at < named.size(); ++at) {
    const std::string& id = spectra.statements[at].id;
    named.set(at, id.starts_with(prefix) && id.find(':') == std::string::npos);
  }
  return named.any() ? named : statements_needing(spectra, {feature, true});
}

std::vector<double> share_of_literals_needed(const Spectra& spectra, const Interaction& interaction) {
  std::vector<double> shares(spectra.statements.size());
  for (const Literal literal : interaction) {
    statements_needing(spectra, literal).for_each([&](std::size_t statement) { ++shares[statement]; });
  }
  for (double& share : shares) share = share == 0 ? 0 : share / static_cast<double>(interaction.size());
  return shares;
}

}  // namespace faultline::localization
