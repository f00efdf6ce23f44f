#include <fmt/format.h>
#include <gmock/gmock.h>

#include "helpers/small_models.hpp"
#include "isolation/causes.hpp"
#include "isolation/simulated_hunt.hpp"
#include "model/notation.hpp"

namespace faultline {

using namespace isolation;
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

FeatureModel model_of(const std::vector<std::string>& options) {
  FeatureModel model;
  for (const std::string& name : options) model.add({name});
  return model;
}

/// A whole hunt in a project whose failures a test writes down.
class Hunt : public ::testing::Test {
 protected:
  /// Fills in a run that has passed so far.
  using Script = std::function<void(Observation&)>;

  [[nodiscard]] bool has(const Observation& run, const std::string& literals) const {
    return run.configuration.contains(testing::literals(model, literals));
  }

  /// One compile or link, which fails if it has errors.
  static void act(Observation& run, const std::string& action, const std::vector<Symptom>& errors) {
    std::vector<std::size_t>& printed = run.checked.actions[action];
    for (const Symptom& error : errors) {
      printed.push_back(run.symptoms.size());
      run.symptoms.push_back(error);
      run.checked.whole_build = false;
      run.checked.tests.emplace();
    }
  }

  static Symptom undefined(const std::string& symbol) {
    return {.signature = "undefined reference to '" + symbol + "'", .site = symbol};
  }

  /// The joined formula of each cause, with a question mark if a part is unconfirmed.
  std::vector<std::string> causes(const Script& script, std::uint64_t seed = 1) {
    const auto run = [&](const Configuration& product, const TestSelection& wanted) {
      Observation observation{.configuration = product, .checked = {.tests = wanted}};
      script(observation);
      std::erase_if(observation.symptoms, [&](const Symptom& symptom) {
        return wanted && !symptom.test.empty() && !wanted->contains(symptom.test);
      });
      return observation;
    };
    hunt = testing::simulate_hunt(model, run, seed);
    EXPECT_TRUE(hunt.complete);
    std::map<std::size_t, std::vector<Interaction>> branches;
    std::set<std::size_t> unconfirmed;
    for (const Fault& fault : faults()) {
      branches[fault.cause].push_back(fault.interaction);
      if (!fault.confirmed) unconfirmed.insert(fault.cause);
    }
    std::vector<std::string> texts;
    texts.reserve(branches.size());
    for (const auto& [cause, interactions] : branches)
      texts.push_back(joined_text(model, interactions) + (unconfirmed.contains(cause) ? "?" : ""));
    return texts;
  }

  [[nodiscard]] const std::vector<Fault>& faults() const { return hunt.conclusion.faults; }

  /// curl 7.88.1, where each name stands for CURL_DISABLE_*.
  void build_curl(Observation& run) const {
    const Symptom no_size{.signature = "url.c:3105: storage size of 'srcalpnid' isn't known", .site = "url.c:3105"};
    act(run, "compile lib/url.c", has(run, "HTTP !ALTSVC") ? std::vector{no_size} : std::vector<Symptom>());
    act(run, "compile lib/pingpong.c", {});
    if (!run.symptoms.empty()) return;
    std::vector<Symptom> errors;
    if (has(run, "HTTP !HSTS")) errors = {undefined("Curl_hsts"), undefined("Curl_hsts_init")};
    if (has(run, "HTTP") && !has(run, "FTP IMAP POP3 SMTP")) errors.push_back(undefined("Curl_bump_headersize"));
    act(run, "link src/curl", errors);
  }

  void use_curl() {
    model = model_of({"HTTP", "ALTSVC", "HSTS", "FTP", "IMAP", "POP3", "SMTP", "DICT", "FILE", "LDAP", "MQTT", "SMB"});
  }

  FeatureModel model = model_of({"A", "B", "C", "D", "E", "F", "G", "H"});
  testing::SimulatedHunt hunt;
};

TEST_F(Hunt, FindsTheThreeFaultsOfCurl) {
  use_curl();
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    EXPECT_THAT(causes([this](Observation& run) { build_curl(run); }, seed),
                UnorderedElementsAre("HTTP && !ALTSVC", "HTTP && !HSTS", "HTTP && (!FTP || !IMAP || !POP3 || !SMTP)"))
        << "seed " << seed;
  }
}

TEST_F(Hunt, SaysWhichProductsOfCurlBuildEvenWithoutActions) {
  use_curl();
  const Sample products = testing::all_products(model);
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    const auto blind_build = [this](Observation& run) {
      build_curl(run);
      run.checked.actions.clear();
    };
    EXPECT_EQ(causes(blind_build, seed).size(), 3U) << "seed " << seed;
    for (const Configuration& product : std::span(products).first(128)) {
      Observation run{product};
      build_curl(run);
      const auto holds = [&](const Fault& fault) { return fault.confirmed && product.contains(fault.interaction); };
      ASSERT_EQ(std::ranges::any_of(faults(), holds), !run.symptoms.empty()) << "seed " << seed;
    }
  }
}

TEST_F(Hunt, ALinkErrorMasksNoCompileError) {
  const auto build = [this](Observation& run) {
    if (has(run, "A")) act(run, "compile a.c", has(run, "B") ? std::vector<Symptom>{{"typo"}} : std::vector<Symptom>());
    if (run.symptoms.empty())
      act(run, "link app", has(run, "A") ? std::vector<Symptom>() : std::vector{undefined("f")});
  };
  EXPECT_THAT(causes(build), UnorderedElementsAre("A && B", "!A"));
}

TEST_F(Hunt, UnitsThatAreBuiltOnDoNotMaskEachOther) {
  const auto build = [this](Observation& run) {
    act(run, "compile a.c", has(run, "A") ? std::vector<Symptom>{{"one typo"}} : std::vector<Symptom>());
    act(run, "compile b.c", has(run, "!A B") ? std::vector<Symptom>{{"another"}} : std::vector<Symptom>());
  };
  EXPECT_THAT(causes(build), UnorderedElementsAre("A", "B && !A"));
  for (const Fault& fault : faults()) EXPECT_TRUE(fault.masked_by.empty());
}

TEST_F(Hunt, KeepsAllSixLiteralsOfALinkErrorAmongOthers) {
  const auto build = [this](Observation& run) {
    std::vector<Symptom> errors;
    if (has(run, "D !E")) errors.push_back(undefined("unset_property"));
    if (has(run, "A B !C !D !E !F")) errors.push_back(undefined("set_property"));
    if (has(run, "B !E")) errors.push_back(undefined("copy_tree"));
    act(run, "link app", errors);
  };
  model = model_of({"A", "B", "C", "D", "E", "F"});
  std::size_t met = 0;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const std::vector<std::string> found = causes(build, seed);
    if (std::ranges::none_of(hunt.runs, [this](const Observation& run) { return has(run, "A B !C !D !E !F"); }))
      continue;
    ++met;
    EXPECT_THAT(found, UnorderedElementsAre("D && !E", "B && !E", "A && B && !(C || D || E || F)"));
  }
  EXPECT_GT(met, 0U);
}

TEST_F(Hunt, AFailureThatShowsOnlyBesideAnotherIsAFaultOfItsOwn) {
  for (const auto& [outer, inner] : {std::pair{"round", "parse"}, {"", ""}}) {
    const auto script = [this, outer = outer, inner = inner](Observation& run) {
      if (has(run, "A")) run.symptoms.push_back({"rounding is off", outer});
      if (has(run, "A B")) run.symptoms.push_back({"segmentation fault", inner});
    };
    EXPECT_THAT(causes(script), UnorderedElementsAre("A", "A && B"));
  }
}

TEST_F(Hunt, ManyNestedFaultsShareTheirBuilds) {
  constexpr std::size_t count = 24;
  model = testing::free_model(count + 1);
  const auto script = [this](Observation& run) {
    for (std::size_t at = 1; at <= count; ++at) {
      if (has(run, fmt::format("F0 F{}", at))) run.symptoms.push_back({fmt::format("e{}", at), fmt::format("t{}", at)});
    }
  };
  EXPECT_THAT(causes(script),
              ::testing::AllOf(::testing::SizeIs(count), ::testing::Each(::testing::MatchesRegex("F0 && F[0-9]+"))));
  EXPECT_LT(hunt.runs.size(), 5 * count);
}

TEST_F(Hunt, SymptomsThatAlwaysComeTogetherAreCompanions) {
  const auto script = [this](Observation& run) {
    if (has(run, "A B")) run.symptoms = {{"wrong sum", "add"}, {"wrong product", "multiply"}};
  };
  EXPECT_THAT(causes(script), ElementsAre("A && B"));
  ASSERT_EQ(faults().size(), 1U);
  EXPECT_THAT(faults()[0].companions, ElementsAre(Symptom{"wrong product", "multiply"}));
}

TEST_F(Hunt, SymptomsOfDifferentKindsAreNeverOne) {
  const auto script = [this](Observation& run) {
    if (has(run, "A")) run.symptoms = {{"no"}, {.signature = "no", .kind = Symptom::Kind::rejection}};
  };
  EXPECT_THAT(causes(script), ElementsAre("A", "A"));
}

TEST_F(Hunt, TheSymbolsOfOneMissingModuleShareACause) {
  model = model_of({"CACHE", "INDEX", "WITH_HASH", "D", "E", "F"});
  const auto build = [this](Observation& run) {
    std::vector<Symptom> errors;
    if (has(run, "CACHE !WITH_HASH")) errors.push_back(undefined("hash_block"));
    if (has(run, "INDEX !WITH_HASH")) errors.push_back(undefined("hash_name"));
    act(run, "link app", errors);
  };
  EXPECT_THAT(causes(build), ElementsAre("!WITH_HASH && (CACHE || INDEX)"));
}

TEST_F(Hunt, TheBranchesOfAnOrShareACauseAndTwoFaultsWithOneMessageDoNot) {
  const auto failing_under = [this](const std::string& first, const std::string& second) {
    return causes([&](Observation& run) {
      if (has(run, first) || has(run, second)) run.symptoms.push_back({"boom", "parse"});
    });
  };
  EXPECT_THAT(failing_under("A B", "A !C"), ElementsAre("A && (B || !C)"));
  EXPECT_THAT(failing_under("A !B", "!A B"), ElementsAre("(A && !B) || (B && !A)"));
  EXPECT_THAT(failing_under("A B", "C D"), UnorderedElementsAre("A && B", "C && D"));
}

TEST_F(Hunt, MessagesThatDifferInATimeAnOptionOrAWordAreOneFault) {
  model = model_of({"A", "B", "C", "D", "WITH_LZ4", "WITH_ZSTD"});
  std::size_t clock = 0;
  const std::vector<std::function<std::string(const Observation&)>> messages{
      [&](const Observation&) { return fmt::format("[2024-05-01 10:{0}:{0}.123] bad checksum", ++clock % 60); },
      [&](const Observation& run) { return has(run, "WITH_LZ4") ? "too short (lz4)" : "too short (zstd)"; },
      [&](const Observation& run) {
        return fmt::format("bad with {}", fmt::join(selected_names(model, run.configuration), ", "));
      },
      [&](const Observation& run) {
        return std::string("the header is too short in ") + (has(run, "C") ? "red" : has(run, "D") ? "green" : "blue");
      }};
  for (const auto& message : messages) {
    const auto script = [&](Observation& run) {
      if (has(run, "A B")) run.symptoms.push_back({message(run), "parse"});
    };
    EXPECT_THAT(causes(script), ElementsAre("A && B"));
    EXPECT_EQ(faults().size(), 1U) << faults().at(0).symptom.signature;
  }
}

TEST_F(Hunt, AWordThatChangesWithEveryRunHidesNoOtherMessage) {
  std::size_t count = 0;
  const auto script = [&](Observation& run) {
    if (has(run, "A B")) {
      run.symptoms.push_back({"the checksum is wrong", "parse"});
    } else if (has(run, "A")) {
      run.symptoms.push_back({fmt::format("cannot open tmp{}x", ++count), "parse"});
    }
  };
  EXPECT_THAT(causes(script), UnorderedElementsAre("A && B", ::testing::AnyOf("A", "A && !B")));
}

TEST_F(Hunt, AFlakyMessageBesideARealFaultConfirmsOnlyTheRealOne) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Random coin(seed);
    bool raced = false;
    const auto script = [&](Observation& run) {
      if (coin.chance(0.1)) {
        raced |= !run.checked.tests || run.checked.tests->contains("parse");
        run.symptoms.push_back({"race", "parse"});
      } else if (has(run, "A B")) {
        run.symptoms.push_back({"checksum", "parse"});
      }
    };
    EXPECT_THAT(causes(script, seed), ElementsAre("A && B")) << "seed " << seed;
    EXPECT_EQ(hunt.conclusion.flaky.empty(), !raced) << "seed " << seed;
    for (const FlakyConfiguration& flaky : hunt.conclusion.flaky) EXPECT_EQ(flaky.symptom.signature, "race");
  }
}

TEST(JoinedText, FactorsOutWhatTheBranchesShare) {
  const FeatureModel model = model_of({"CACHE", "COMPRESS", "CHECKSUM"});
  const auto text = [&](const std::vector<std::string>& branches) {
    std::vector<Interaction> interactions;
    interactions.reserve(branches.size());
    for (const std::string& branch : branches) interactions.push_back(testing::literals(model, branch));
    return joined_text(model, interactions);
  };
  EXPECT_EQ(text({"CACHE !COMPRESS !CHECKSUM"}), "CACHE && !(COMPRESS || CHECKSUM)");
  EXPECT_EQ(text({"CACHE COMPRESS", "CACHE !COMPRESS CHECKSUM"}), "CACHE && (COMPRESS || CHECKSUM)");
  EXPECT_EQ(text({"CACHE", "CACHE COMPRESS"}), "CACHE");
  EXPECT_EQ(text({"CACHE", "!COMPRESS"}), "CACHE || !COMPRESS");
  EXPECT_EQ(text({"CACHE", "!CACHE"}), "every configuration");
}

}  // namespace
}  // namespace faultline
