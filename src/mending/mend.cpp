#include "mending/mend.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hunt/sample/obvious.hpp"
#include "mending/option_patches.hpp"
#include "mending/trial.hpp"
#include "project/hash.hpp"
#include "runner/observation.hpp"
#include "support/line_diff.hpp"
#include "support/text_file.hpp"

namespace faultline::mending {
namespace {

namespace fs = std::filesystem;

/// `patch` takes no path that leads out of its folder, so the paths start at the source folder if one would.
hunt::KeptPatch patch_of(const project::Project& project, const Candidate& candidate) {
  const bool leaves =
      std::ranges::any_of(candidate.texts, [](const auto& file) { return file.first.starts_with("../"); });
  const fs::path& top = leaves ? project.build.source : project.folder;
  hunt::KeptPatch kept{{candidate.kind, candidate.summary + (leaves ? "; its paths start at " + top.string() : "")}};
  kept.patch.is_guess = candidate.is_guess;
  for (const auto& [name, text] : candidate.texts) {
    kept.patch.diff += unified_diff((project.folder / name).lexically_normal().lexically_relative(top),
                                    text_of(project, {}, name), *text);
    kept.files[name] = *text;
  }
  return kept;
}

class Mender {
 public:
  Mender(const project::Project& project, const Target& target, const store::StateFolder& state,
         const hunt::HuntOptions& options)
      : setup_{project, options, encode(project.model)},
        target_(target),
        folder_(project, state.path(), {}, state.mending() / "unpatched"),
        unpatched_(folder_, project.model, options),
        trial_(setup_, state, target, products_, unpatched_) {
    std::error_code none;
    fs::copy_file(state.surveys(), folder_.state().surveys(), fs::copy_options::overwrite_existing, none);
  }

  Mending run(bool may_be_gone) && {
    setup_.defaults = hunt::nearest_product(setup_.cnf, unpatched_.scheduler().defaults());
    products_ = products_for_trial(setup_, target_);
    if (products_.faulty.empty() ||
        (may_be_gone && runner::observe(unpatched_.run(products_.faulty.back(), std::nullopt)).symptoms.empty())) {
      result_.obstacle = "the project has changed since the hunt, and the fault no longer shows";
    } else {
      offer_all();
    }
    result_.builds = trial_.builds() + unpatched_.scheduler().builds();
    return std::move(result_);
  }

 private:
  void remark(std::string text) const {
    setup_.options.progress.stage({.kind = runner::Stage::Kind::remark, .subjects = {std::move(text)}});
  }

  void read_guards() {
    if (!unpatched_.can_scan() || setup_.project.model.size() > most_bdd_variables) return;
    remark("Reading the guards");
    reading_.emplace(setup_, target_, unpatched_.scheduler().open_workbench(true),
                     hunt::obvious_products(setup_).front(), products_.faulty.back());
    if (!reading_->has_sources()) return reading_.reset();
    if (target_.is_from_part) go_around_doubts();
  }

  /// The faulty products cannot pass if they have a fault that the hunt does not know.
  void go_around_doubts() {
    for (Configuration& product : products_.faulty) {
      scanning::Demand demand;
      for (const Interaction& branch : target_.branches) {
        if (product.contains(branch)) demand.push_back(Condition::of(branch));
      }
      for (const OtherFinding& other : target_.others) {
        if (!product.contains(other.interaction)) demand.push_back(~Condition::of(other.interaction));
      }
      if (product.contains(setup_.project.test.needs)) demand.push_back(Condition::of(setup_.project.test.needs));
      if (product != setup_.defaults) product = reading_->doubts().around_old_doubts(demand, product);
    }
  }

  void offer_guess(const experiments::Guess& guess) {
    const std::string text = text_of(setup_.project, {}, guess.place.file);
    const std::vector<std::string_view> lines = lines_with_ends(text);
    const std::size_t start =
        guess.place.line <= lines.size() ? lines[guess.place.line - 1].data() - text.data() : text.size();
    if (text.compare(start, guess.old_lines.size(), guess.old_lines) != 0) return;
    verify({.summary =
                fmt::format("is a guess: it changes {}:{} so that the tests pass", guess.place.file, guess.place.line),
            .texts = {{guess.place.file, std::string(text).replace(start, guess.old_lines.size(), guess.new_lines)}},
            .is_guess = true});
  }

  void offer_all() {
    const Offer offer = [this](const Candidate& candidate) { return verify(candidate); };
    const project::Project& project = setup_.project;
    read_guards();
    if (target_.guess) offer_guess(*target_.guess);
    if (result_.patches.empty() && !offer_implications(project, target_, offer) && reading_ && target_.fails_to_build)
      static_cast<void>(offer_includes(*reading_, offer) || offer_units(*reading_, offer) ||
                        offer_guard_patches(*reading_, offer));
    const auto is_default = [&](const Interaction& branch) {
      return setup_.defaults && setup_.defaults->contains(branch);
    };
    if (target_.is_confirmed && std::ranges::none_of(target_.branches, is_default))
      offer_rules(project, target_, reading_ ? &*reading_ : nullptr, offer);
    if (result_.obstacle.empty()) result_.obstacle = "none of the known changes fits its cause";
  }

  bool verify(const Candidate& candidate) {
    constexpr std::size_t most_of_a_kind = 6;
    if (!tried_.insert(candidate.texts).second || ++trials_[candidate.kind] > most_of_a_kind) return false;
    remark("Trying a patch that " + candidate.summary);
    const std::string objection = trial_.objection_to(candidate);
    if (objection.empty()) {
      result_.patches.push_back(patch_of(setup_.project, candidate));
    } else {
      remark("Dropped, since " + objection);
      result_.obstacle = "no candidate stood the trial, so mend it by hand or accept it in faultline.toml";
    }
    return objection.empty();
  }

  hunt::HuntSetup setup_;
  const Target& target_;
  hunt::VersionFolder folder_;
  hunt::OtherVersion unpatched_;
  TrialProducts products_;
  Trial trial_;
  std::optional<Reading> reading_;
  std::set<scanning::Texts> tried_;
  std::map<hunt::Patch::Kind, std::size_t> trials_;
  Mending result_;
};

}  // namespace

Mending mend(const project::Project& project, const Target& target, hunt::HuntOptions options) {
  if (std::ranges::count(target.branches, Interaction()) > 0 && !target.guess)
    return {.obstacle = target.is_confirmed ? "no option is to blame for it" : "its options are not isolated yet"};
  const store::StateFolder state(project.folder, options.state);
  const Descriptor lock = state.claim();
  store::Store store(state.store(), project.model);
  const project::Fingerprint fingerprint = project::take_fingerprint(project, state.path());
  Mending mending{hunt::kept_patches(store, fingerprint.build, target.id)};
  if (!mending.patches.empty()) return mending;
  runner::remove_tree(state.mending());
  options.tracing = std::make_shared<build_systems::Tracing>(state.mending() / "tracer");
  mending = Mender(project, target, state, options).run(runner::InputNotes::last_key(store) != fingerprint.build);
  hunt::keep_patches(store, fingerprint.build, target.id, mending.patches);
  // The logs of patches that were dropped are worth keeping only if there is no other.
  for (const char* copy : {"unpatched", "trial"})
    runner::remove_tree(mending.patches.empty() ? store::StateFolder({}, state.mending() / copy / "state").builds()
                                                : state.mending());
  return mending;
}

void require_unchanged(const project::Project& project, const store::StateFolder& state, const Strings& files) {
  const store::Store::Notes inputs = store::Store(state.store(), project.model).notes("inputs");
  for (const std::string& file : files) {
    if (!inputs.contains(file) || inputs.at(file) == project::hash_of_file(project.folder / file)) continue;
    throw InputError({.file = file}, "the file has changed since the hunt, so no patch is applied",
                     "run 'faultline hunt' or 'faultline scan' again, and then this command");
  }
}

void apply_patch(const project::Project& project, const store::StateFolder& state, const hunt::KeptPatch& patch) {
  Strings names;
  for (const auto& [name, text] : patch.files) names.push_back(name);
  require_unchanged(project, state, names);
  for (const auto& [name, text] : patch.files) {
    const fs::path file = fs::canonical(project.folder / name);
    const fs::perms permissions = fs::status(file).permissions();
    write_file(file, text);
    fs::permissions(file, permissions);
  }
}

}  // namespace faultline::mending
