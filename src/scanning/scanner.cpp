#include "scanning/scanner.hpp"

#include <algorithm>

#include "scanning/compile_faults.hpp"
#include "scanning/explanation.hpp"
#include "scanning/link_faults.hpp"
#include "scanning/link_tree.hpp"
#include "scanning/surveyor.hpp"

namespace faultline::scanning {

class Scanner::Work {
 public:
  Work(const FeatureModel& model, const Cnf& cnf, const ReducedModel& reduced, Workbench& workbench, ScanHost host)
      : model_(model),
        reduced_(reduced),
        workbench_(workbench),
        host_(std::move(host)),
        solver_(cnf),
        surveyor_(model, cnf, solver_, workbench, host_),
        replays_(workbench, solver_, [this](const Configuration& product) { return regenerate(product); }) {}

  void run(const Configuration& first) {
    constexpr int most_passes = 8;
    constexpr std::size_t many_units = 300;
    if (!std::exchange(has_begun_, true)) {
      if (!surveyor_.begin(first)) return;
      host_.on_reading(surveyor_.rules().units.size());
      read();
      if (surveyor_.settle()) read();
      // In a large project the suspects are proven first, since compiling all guarded lines takes long. The build that
      // proves one also compiles most of what a change affects.
      only_doubts_ = sources_->units.size() > many_units || narrow_scope() != nullptr;
      for (int pass = 0; only_doubts_ && pass < most_passes && !search(); ++pass) continue;
      only_doubts_ = false;
    }
    for (int pass = 0; sources_ && pass < most_passes && (!finished_ || pursue_new_errors()); ++pass)
      finished_ = search();
  }

  ScanResult result() {
    ScanResult result{
        .stretches = compile_.stretches, .stretches_left = compile_.stretches_left, .finished = finished_};
    if (!sources_) return result;
    result.units = sources_->units.size();
    if (narrow_scope() == nullptr) result.dead_code = dead_code_;
    if (scope() != nullptr) result.changes = scanned_changes();
    for (auto& [path, features] : features_by_program(*sources_))
      result.programs[workbench_.name_in_tree(path)] = std::move(features);
    result.unproven = replays_.refusals();
    std::set<std::string> missed = workbench_.units_of_builds();
    for (const UnitRule& unit : sources_->rules.units) missed.erase(unit.call.name);
    for (const std::string& name : missed) result.unread.push_back({{name}, "a build compiled it, and no dry run did"});
    result.units += missed.size();
    for (const auto& [unit, failure] : sources_->unreadable) {
      result.unread.push_back({{workbench_.name_of(sources_->rules.units[unit].call.source)},
                               workbench_.name_of(spellings_.text(failure.site.file)) + ':' +
                                   std::to_string(failure.site.line) + ": " + failure.reason});
    }
    const Inquiry asked = inquiry();
    for (Hypothesis& hypothesis : hypotheses_) asked.cover_builds(hypothesis);
    std::map<std::pair<Site, Condition>, std::size_t> causes;
    for (const Claim& claim : claims_of(hypotheses_)) {
      if (claim.is_refuted_by(builds_)) continue;
      std::set<std::string> signatures = claim.shown_by(builds_);
      result.unproven += signatures.empty() ? 1 : 0;
      if (signatures.empty() || (!finished_ && !settled_.contains(claim.term))) continue;
      const std::set<std::string> first = Claim{claim.term, {claim.hypotheses[0]}}.shown_by(builds_);
      const auto headline = std::ranges::find_if(first, [&](const std::string& each) {
        return each.find('\'' + claim.hypotheses[0]->name) != std::string::npos;
      });
      result.faults.push_back({claim.term, std::move(signatures), headline == first.end() ? "" : *headline,
                               causes.try_emplace(claim.causes[0], causes.size()).first->second,
                               explain_claim(claim, asked, workbench_)});
      if (asked.scope == nullptr) continue;
      result.faults.back().newly_failing = newly_failing(claim);
      result.faults.back().is_unchanged = !solver_.is_possible(claim.fresh());
    }
    for (const RealBuild& build : builds_) add_followers(build, result.faults);
    return result;
  }

  /// Those of the builds since the last search, which no claim accounts for and which have not been given up.
  std::set<std::string> new_errors() {
    constexpr std::size_t most_pursuits = 3;
    if (!sources_) return {};
    const Inquiry asked = inquiry();
    for (Hypothesis& hypothesis : hypotheses_) asked.cover_builds(hypothesis);
    const std::vector<Claim> claims = claims_of(hypotheses_);
    std::set<std::string> errors;
    for (const RealBuild& build : asked.builds.subspan(std::min(looked_at_, asked.builds.size()))) {
      for (const toolchain::Diagnostic& error : build.errors) {
        if (!is_accounted_for(claims, build, error) && pursued_[identity_of(error)] < most_pursuits)
          errors.insert(identity_of(error));
      }
    }
    return errors;
  }

  ChangeSample sample_changes(const SampleWishes& wishes) {
    return scope() == nullptr ? ChangeSample() : scope()->sample(wishes);
  }

 private:
  Inquiry inquiry() {
    builds_ = host_.builds();
    return {model_,
            reduced_,
            solver_,
            *sources_,
            replays_,
            isolated_,
            builds_,
            host_.seed,
            only_doubts_,
            narrow_scope(),
            [this]() -> const std::vector<LinkDoubt>& { return link_doubts(); }};
  }

  const std::vector<LinkDoubt>& link_doubts() {
    if (!link_doubts_) link_doubts_ = find_link_doubts(*sources_, solver_);
    return *link_doubts_;
  }

  /// The versions are compared only once the rules are settled, and then whenever the source is read again.
  const ChangeScope* scope() {
    if (!changes_ && sources_ && host_.earlier && !host_.stop.stop_requested())
      changes_ = std::make_unique<ChangeScope>(*sources_, solver_, *host_.earlier, workbench_, host_.stop);
    return changes_.get();
  }

  /// Null if all of the source counts.
  const ChangeScope* narrow_scope() {
    return host_.only_changes && scope() != nullptr && scope()->comparison().unfollowed.empty() ? scope() : nullptr;
  }

  ScannedChanges scanned_changes() {
    const Comparison& comparison = scope()->comparison();
    ScannedChanges changes{.lines = comparison.lines.size(), .unfollowed = comparison.unfollowed};
    for (const auto& [line, where] : comparison.lines) {
      if (!solver_.is_possible(where)) changes.never_compiled.push_back(line);
    }
    return changes;
  }

  /// One that was built, if there is one.
  std::optional<Configuration> newly_failing(const Claim& claim) {
    const Condition fresh = claim.fresh();
    for (const RealBuild& build : builds_) {
      if (fresh.holds_in(build.product) && !claim.shown_by({&build, 1}).empty()) return build.product;
    }
    Demand demand = sources_->configured;
    demand.push_back(fresh);
    const std::optional<Configuration> product = solver_.find(demand, Configuration(model_.size()));
    return product ? std::optional(changes_->around_old_doubts(demand, *product)) : std::nullopt;
  }

  const std::map<std::string, std::string>* regenerate(const Configuration& product) {
    constexpr std::size_t most_regenerations = 12;
    const Survey* survey = ++regenerations_ > most_regenerations ? nullptr : surveyor_.survey(product);
    return survey == nullptr ? nullptr : &survey->generated;
  }

  /// After a stop, the earlier reading still explains what has been proven.
  void read() {
    sources_ = std::make_unique<SourceMap>(surveyor_.rules(), spellings_, workbench_, solver_, host_.stop);
    changes_.reset();
    link_doubts_.reset();
    isolated_.clear();
    proven_.clear();
    surveyor_.drop_outdated_rules();
    sources_->configured = surveyor_.outside_stops();
    sources_->accepted.insert(sources_->accepted.end(), sources_->configured.begin(), sources_->configured.end());
    replays_.go_by(*sources_);
    dead_code_.clear();
    for (const Site site : sources_->dead_branches(solver_))
      dead_code_.push_back({workbench_.name_of(spellings_.text(site.file)), site.line});
    std::ranges::sort(dead_code_);
  }

  /// Returns false if it has to start over.
  bool search() {
    finished_ = false;
    looked_at_ = host_.builds().size();
    compile_ = find_compile_faults(inquiry());
    if (surveyor_.take_hints(compile_.broken)) {
      read();
      return false;
    }

    std::erase_if(hypotheses_, [](const Hypothesis& each) { return each.stage != Hypothesis::Stage::link; });
    hypotheses_.insert(hypotheses_.begin(), compile_.hypotheses.begin(), compile_.hypotheses.end());
    restore_proven();
    if (!prove()) return false;
    const std::vector<Hypothesis> links = find_link_faults(inquiry(), compile_.broken, compile_.unexplained);

    hypotheses_ = compile_.hypotheses;
    hypotheses_.insert(hypotheses_.end(), links.begin(), links.end());
    restore_proven();
    if (!prove()) return false;
    build_the_unexplained();
    return true;
  }

  /// A later search may lack the replays to come to a hypothesis again, which is no reason to doubt it.
  void restore_proven() {
    if (!replays_.have_run_out()) return;
    const std::size_t found = hypotheses_.size();
    for (const Hypothesis& old : proven_) {
      const auto is_same = [&](const Hypothesis& other) {
        return other.where == old.where && std::ranges::includes(other.errors, old.errors);
      };
      if (std::ranges::none_of(std::span(hypotheses_).first(found), is_same)) hypotheses_.push_back(old);
    }
  }

  /// Only for what the builds have shown, since a false claim is refuted more cheaply by its proof.
  bool withstand_surveys() {
    builds_ = host_.builds();
    std::vector<Interaction> terms;
    std::vector<Condition> challenged;
    const std::vector<Claim> claims = claims_of(hypotheses_);
    for (const Claim& claim : claims) {
      if (claim.shown_by(builds_).empty()) continue;
      terms.push_back(claim.term);
      // A build that has two branches of one error may owe it to the other alone.
      Condition alone = Condition::of(claim.term);
      for (const Claim& other : claims) {
        if (&other != &claim && other.hypotheses[0] == claim.hypotheses[0]) alone = alone - Condition::of(other.term);
      }
      challenged.push_back(solver_.is_possible(alone) ? alone : Condition::of(claim.term));
    }
    if (surveyor_.challenge(challenged)) {
      read();
      return false;
    }
    settled_.insert(terms.begin(), terms.end());
    replays_.allow_for(settled_.size());
    proven_ = hypotheses_;
    for (Hypothesis& each : proven_)
      std::erase_if(each.terms, [&](const Interaction& term) { return !settled_.contains(term); });
    std::erase_if(proven_, [](const Hypothesis& each) { return each.terms.empty(); });
    host_.on_proof();
    return true;
  }

  /// Returns false if a guess or a rule was refuted.
  bool prove() {
    const Configuration off(model_.size());
    const Configuration on(Bits(model_.size(), true));
    const Configuration& cheapest = sources_->size_of(*solver_.find(Condition::always(), on)) <
                                            sources_->size_of(*solver_.find(Condition::always(), off))
                                        ? on
                                        : off;
    for (Sample products; !(products = products_to_prove(inquiry(), hypotheses_, cheapest)).empty();) {
      const std::size_t before = builds_.size();

      host_.build(products);
      const std::vector<RealBuild> builds = host_.builds();
      if (builds.size() <= before) break;
      std::erase_if(products, [&](const Configuration& product) {
        return std::ranges::none_of(builds,
                                    [&](const RealBuild& build) { return build.passed && build.product == product; });
      });
      if (surveyor_.reconsider(products)) {
        read();
        return false;
      }
      if (!products.empty()) {
        withstand_surveys();
        return false;
      }
    }
    return withstand_surveys();
  }

  /// A build hands such an error to the hunt's own isolation.
  void build_the_unexplained() {
    constexpr std::size_t most_products = 4;
    for (const auto& [identity, product] : compile_.unexplained) {
      const auto settles_it = [&, &error = identity, &own = product](const RealBuild& build) {
        return build.product == own || std::ranges::count(build.errors, error, identity_of) > 0;
      };
      if (std::ranges::any_of(host_.builds(), settles_it)) continue;
      if (++unexplained_built_ > most_products) {
        ++compile_.stretches_left;
      } else {
        host_.build({product});
      }
    }
  }

  bool pursue_new_errors() {
    const std::set<std::string> errors = new_errors();
    for (const std::string& error : errors) ++pursued_[error];
    return !errors.empty();
  }

  ConditionScope scope_;
  const FeatureModel& model_;
  const ReducedModel& reduced_;
  Workbench& workbench_;
  ScanHost host_;
  ConditionSolver solver_;
  Spellings spellings_;
  Surveyor surveyor_;
  Replays replays_;
  std::unique_ptr<SourceMap> sources_;
  std::unique_ptr<ChangeScope> changes_;
  std::optional<std::vector<LinkDoubt>> link_doubts_;
  BlindResults isolated_;
  std::vector<FileLine> dead_code_;
  std::vector<RealBuild> builds_;
  CompileFaults compile_;
  std::vector<Hypothesis> hypotheses_;
  std::vector<Hypothesis> proven_;              ///< with their settled terms, under the present rules
  std::set<Interaction> settled_;               ///< terms that have withstood their surveys
  std::map<std::string, std::size_t> pursued_;  ///< how often each error of a build has made the search start over
  std::size_t looked_at_ = 0;                   ///< the builds that the last search knew
  std::size_t regenerations_ = 0;
  std::size_t unexplained_built_ = 0;
  bool has_begun_ = false;
  bool only_doubts_ = false;
  bool finished_ = false;
};

Scanner::Scanner(const FeatureModel& model, const Cnf& cnf, const ReducedModel& reduced, Workbench& workbench,
                 ScanHost host)
    : work_(std::make_unique<Work>(model, cnf, reduced, workbench, std::move(host))) {}

Scanner::~Scanner() = default;

void Scanner::run(const Configuration& first) { work_->run(first); }

bool Scanner::has_unexplained_errors() { return !work_->new_errors().empty(); }

ScanResult Scanner::result() { return work_->result(); }

ChangeSample Scanner::sample_changes(const SampleWishes& wishes) { return work_->sample_changes(wishes); }

}  // namespace faultline::scanning
