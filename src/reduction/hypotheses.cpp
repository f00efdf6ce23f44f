// Lists the bugs that a suite might reveal, and how strongly each test tries each of them, from the source alone. A
// function with more operators has more ways to be wrong. A test tries it harder if it calls it directly, asserts more,
// or uses a number near one in the function. Functions are told apart by their text, so products that share a function
// share its hypothesis, and testing it in one counts for all.
#include "reduction/hypotheses.hpp"

#include <xxhash.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <map>
#include <numeric>
#include <string_view>
#include <unordered_map>

#include "model/distinct.hpp"
#include "model/random.hpp"

namespace faultline::reduction {
namespace {

// Chosen on BankAccount alone.
constexpr double plain_strength = 1.0 / 6;  ///< of a test with one assertion, for a function that it calls itself
constexpr double without_assertion = 0.15;
constexpr double at_boundary = 5;
constexpr double per_call = 0.5;

// Not measured: a test that failed before goes first, and the same test in other products soon after.
constexpr double failed_here = 4;
constexpr double failed_elsewhere = 0.25;

// These bound an entry's hypotheses, so that memory grows with the number of entries alone.
constexpr std::size_t most_functions = 500;
constexpr std::size_t most_functions_with_words = 8;
constexpr std::size_t most_words = 32;
constexpr std::size_t most_features = 64;
constexpr std::size_t most_feature_pairs = 192;

/// Some features that vary among the products, each paired with itself, and some pairs of them.
std::vector<std::pair<std::size_t, std::size_t>> sampled_feature_pairs(const Suites& suites, std::uint64_t seed) {
  if (suites.products.empty()) return {};
  const Bits& first = suites.products.front().configuration.bits();
  Bits varying(first.size());
  for (const SuiteProduct& product : suites.products) {
    varying |= product.configuration.bits() ^ first;
  }
  Random random(seed);
  std::vector<std::size_t> features = varying.indexes();
  random.shuffle(features);
  features.resize(std::min(features.size(), most_features));
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t at = 0; at < features.size(); ++at) {
    for (std::size_t before = 0; before < at; ++before) pairs.emplace_back(features[before], features[at]);
  }
  random.shuffle(pairs);
  pairs.resize(std::min(pairs.size(), most_feature_pairs));
  for (const std::size_t feature : features) pairs.emplace_back(feature, feature);
  return pairs;
}

class HypothesisBuilder {
 public:
  explicit HypothesisBuilder(const Suites& suites) : suites_(suites) { found_.exposures.resize(suites.entries.size()); }

  Hypotheses form(std::uint64_t seed) {
    std::map<std::string_view, std::vector<std::size_t>> by_name;
    for (std::size_t entry = 0; entry < suites_.entries.size(); ++entry) {
      by_name[suites_.entries[entry].test].push_back(entry);
      if (suites_.entries[entry].source) add_code_hypotheses(entry);
    }
    share_among_words();
    const double code_prior = std::accumulate(found_.priors.begin(), found_.priors.end(), 0.0);
    const double whole = code_prior > 0 ? code_prior : 1;
    const std::vector<std::pair<std::size_t, std::size_t>> feature_pairs = sampled_feature_pairs(suites_, seed);
    for (const auto& [name, entries] : by_name) {
      add_configuration_hypotheses(entries, feature_pairs, whole / static_cast<double>(by_name.size()));
      add_repeat_hypotheses(entries, whole);
    }
    return std::move(found_);
  }

 private:
  struct SuspectFunction {
    CodeTraits traits;
    std::uint32_t hypothesis = 0;
    std::unordered_map<std::uint64_t, std::uint32_t> by_word;
  };

  std::uint32_t add(double prior) {
    found_.priors.push_back(prior);
    return static_cast<std::uint32_t>(found_.priors.size() - 1);
  }

  /// A test that has often passed before is less likely to fail now.
  void expose(std::size_t entry, std::uint32_t hypothesis, double strength) {
    const TestEntry& test = suites_.entries[entry];
    const auto passes = static_cast<double>(test.earlier_runs - std::min(test.earlier_runs, test.earlier_failures));
    found_.exposures[entry].push_back({hypothesis, static_cast<float>(strength / std::sqrt(1 + passes))});
  }

  SuspectFunction& suspect_for(const source::Function& function) {
    const auto [known, is_new] = suspects_.try_emplace(function.fingerprint);
    if (is_new) {
      known->second.traits = traits_of(function);
      known->second.hypothesis = add(static_cast<double>(known->second.traits.operations) + 0.5);
    }
    return known->second;
  }

  void add_code_hypotheses(std::size_t entry) {
    const source::TestSource& source = *suites_.entries[entry].source;
    const CodeTraits script = traits_of(*source.script);
    std::vector<std::pair<SuspectFunction*, double>> reached;
    double strength = plain_strength * (source.assertions > 0 ? std::sqrt(source.assertions) : without_assertion);
    bool boundary = false;
    for (const auto& [function, depth] :
         std::span(source.reached).first(std::min(source.reached.size(), most_functions))) {
      reached.emplace_back(&suspect_for(*function), std::pow(per_call, depth - 1));
      boundary = boundary || probes_boundary(script, reached.back().first->traits);
    }
    if (boundary) strength *= at_boundary;
    std::ranges::stable_sort(reached, std::greater(),
                             [this](const auto& one) { return found_.priors[one.first->hypothesis] * one.second; });

    const std::span words = std::span(script.words).first(std::min(script.words.size(), most_words));
    found_.exposures[entry].reserve(reached.size() +
                                    std::min(reached.size(), most_functions_with_words) * words.size());
    for (std::size_t at = 0; at < reached.size(); ++at) {
      const auto& [suspect, nearness] = reached[at];
      expose(entry, suspect->hypothesis, strength * nearness);
      if (at >= most_functions_with_words) continue;
      for (const std::uint64_t word : words) {
        const auto [known, is_new] = suspect->by_word.try_emplace(word);
        if (is_new) known->second = add(0);
        ++found_.priors[known->second];
        expose(entry, known->second, strength * nearness);
      }
    }
  }

  /// A function's words together are as likely as the function alone, each in proportion to its use.
  void share_among_words() {
    for (const auto& [fingerprint, suspect] : suspects_) {
      double uses = 0;
      for (const auto& [word, hypothesis] : suspect.by_word) uses += found_.priors[hypothesis];
      for (const auto& [word, hypothesis] : suspect.by_word)
        found_.priors[hypothesis] *= found_.priors[suspect.hypothesis] / uses;
    }
  }

  void add_configuration_hypotheses(std::span<const std::size_t> same_name,
                                    std::span<const std::pair<std::size_t, std::size_t>> feature_pairs, double prior) {
    const std::uint32_t always = add(prior / 2);
    std::uint32_t first = 0;
    for (const std::size_t entry : same_name) {
      const TestEntry& test = suites_.entries[entry];
      if (test.source && test.source->as_compiled) {
        // Tests that reach the same functions may still take different branches, so each kind gets an early turn.
        const bool reaches_code = !found_.exposures[entry].empty();
        expose(entry, always, reaches_code ? 1 : plain_strength * without_assertion);
        continue;
      }
      if (first == 0) {
        first = static_cast<std::uint32_t>(found_.priors.size());
        found_.priors.insert(found_.priors.end(), 4 * feature_pairs.size(),
                             prior / 4 / static_cast<double>(std::max<std::size_t>(feature_pairs.size(), 1)));
      }
      expose(entry, always, 1);
      const Bits& selected = suites_.products[test.product].configuration.bits();
      for (std::uint32_t at = 0; at < feature_pairs.size(); ++at) {
        expose(entry,
               first + 4 * at + (selected.test(feature_pairs[at].first) ? 2 : 0) +
                   (selected.test(feature_pairs[at].second) ? 1 : 0),
               1);
      }
    }
  }

  void add_repeat_hypotheses(std::span<const std::size_t> same_name, double prior) {
    const auto failed = [this](std::size_t entry) { return suites_.entries[entry].earlier_failures > 0; };
    if (std::ranges::none_of(same_name, failed)) return;
    const std::uint32_t again = add(prior);
    for (const std::size_t entry : same_name) expose(entry, again, failed(entry) ? failed_here : failed_elsewhere);
  }

  const Suites& suites_;
  Hypotheses found_;
  std::unordered_map<std::uint64_t, SuspectFunction> suspects_;
};

}  // namespace
namespace {}  // namespace

CodeTraits traits_of(const source::Function& function) {
  constexpr std::string_view operators = "+-*/%<>=!&|^";
  const std::string_view text = function.tokens;
  const std::size_t body =
      function.kind == source::Function::Kind::initializer ? 0 : std::min(text.find("{ "), text.size());
  CodeTraits traits;
  for (std::size_t at = body, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find(' ', at), text.size());
    std::string_view token = text.substr(at, end - at);
    if (token.empty()) continue;
    const auto first = static_cast<unsigned char>(token.front());
    if (operators.find(token.front()) != std::string_view::npos || token == "if" || token == "return")
      ++traits.operations;
    if (std::isdigit(first) != 0) {
      traits.numbers.push_back(std::strtod(std::string(token).c_str(), nullptr));
    } else {
      // `account0` and `account1` play the same part.
      token = token.substr(0, token.find_last_not_of("0123456789") + 1);
    }
    if (std::isalnum(first) != 0 || first == '"' || token == "-")
      traits.words.push_back(XXH3_64bits(token.data(), token.size()));
  }
  sort_distinct(traits.numbers);
  sort_distinct(traits.words);
  return traits;
}

bool probes_boundary(const CodeTraits& test, const CodeTraits& code) {
  return std::ranges::any_of(test.numbers, [&code](double number) {
    const auto near = std::ranges::lower_bound(code.numbers, number - 1);
    return number != 0 && near != code.numbers.end() && *near <= number + 1;
  });
}

Hypotheses form_hypotheses(const Suites& suites, std::uint64_t seed) { return HypothesisBuilder(suites).form(seed); }

}  // namespace faultline::reduction
