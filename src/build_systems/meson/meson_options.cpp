#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "build_systems/absence.hpp"
#include "build_systems/left_overs.hpp"
#include "build_systems/meson/meson.hpp"
#include "build_systems/options/axes.hpp"
#include "build_systems/options/branches.hpp"
#include "build_systems/options/dependencies.hpp"
#include "build_systems/options/folding.hpp"
#include "build_systems/options/triage.hpp"
#include "project/project_files.hpp"
#include "support/temporary_folder.hpp"
#include "support/text_file.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

class MesonSurvey {
 public:
  MesonSurvey(const OptionSearch& search, Draft& draft)
      : search_(search), draft_(draft), declarations_(meson_declarations(search.source)) {
    for (const std::filesystem::path& file : project::files_in(search.source)) {
      if (file.filename() == "meson.build" && *file.begin() != "subprojects")
        build_files_ += read_bytes(search.source / file);
    }
  }

  void run() {
    search_.progress("Asking Meson for the options");
    const nlohmann::json options = nlohmann::json::parse(search_.output_of(
        "read meson.build", {"meson", "introspect", "--buildoptions", (search_.source / "meson.build").string()},
        "install Meson, or mend the file until 'meson introspect --buildoptions meson.build' works"));
    for (const nlohmann::json& option : options) {
      if (declarations_.contains(option.at("name"))) admit(option);
    }
    add_rules();
    pin_missing_dependencies(
        search_, [this](const auto& settings) { return configure(settings); }, draft_);
    reconsider_suspects();
    for (const Draft::Entry& entry : draft_.entries)
      draft_.finding_headers.insert(entry.features.begin(), entry.features.end());
    for (const nlohmann::json& option : options) add_axis(option);
    if (!Pattern(R"(\btest\s*\()").occurs_in(build_files_)) draft_.drop_tests("The project has no test()");
  }

 private:
  [[nodiscard]] bool is_given(const std::string& name) const {
    return std::ranges::any_of(search_.arguments, [&](const std::string& word) {
      return word.starts_with("-D" + name + '=') || word.starts_with("--" + name);
    });
  }

  void add_choice(const nlohmann::json& option, const Strings& values, bool required) {
    const std::string name = option.at("name");
    for (const FeatureId feature :
         draft_.entries[draft_.add_values(name, values, option.value("description", ""), required)].features)
      draft_.defaults[feature] = draft_.find(name + '=' + option.value("value", "")) == feature;
  }

  void add_number(const nlohmann::json& option) {
    static const Pattern bound(R"(\b(?:min|max)\s*:\s*(-?\d{1,15}))");
    Draft::Number number{option.at("name"), option.value("description", ""), option.at("value")};
    for (const Pattern::Match& match : bound.find_all(declarations_.at(number.name)))
      number.bounds.insert(std::stoll(std::string(match[1])));
    if (number.bounds.empty()) number.bounds = stated_bounds(number.help, number.usual);
    draft_.numbers.push_back(std::move(number));
  }

  void admit(const nlohmann::json& option) {
    static const Pattern by_computed_name(R"(get_option\(\s*(?:[^'\s]|'[^']*'\s*[^)\s]))");
    const std::string name = option.at("name");
    const Strings choices = option.value("choices", Strings());
    if (is_given(name)) return draft_.left_out.push_back({name, "the arguments set it"});
    if (build_files_.find('\'' + name + '\'') == std::string::npos && !by_computed_name.occurs_in(build_files_))
      return draft_.left_out.push_back({name, "no meson.build asks for it"});
    if (option.at("type") == "integer") return add_number(option);
    Strings spelled{"-D" + name + "=true"};
    meson_system().respell(search_.source, spelled);
    if (option.at("type") == "boolean" || spelled[0].ends_with("=enabled")) {
      const FeatureId feature = draft_.add_switch(name, option.value("description", ""));
      const Advice advice = advice_for(name, search_.project_name, search_.with_tests);
      follow(advice, feature, draft_);
      if (advice.topic == Advice::Topic::documents || advice.topic == Advice::Topic::chores)
        suspects_.emplace_back(feature, advice);
      if (option.at("value") != "auto")
        draft_.defaults[feature] = option.at("value") == true || option.at("value") == "enabled";
    } else if (option.at("type") == "combo") {
      add_choice(option, choices, true);
    } else {
      draft_.left_out.push_back({name, fmt::format("it takes any value; to vary it, add features \"{}=VALUE\"", name)});
    }
  }

  void add_axis(const nlohmann::json& option) {
    static const Pattern library(R"((?:^|[^\w.])library\s*\()");
    const std::string name = option.at("name");
    Strings values;
    if (name == "buildtype") values = {"debug", "release"};
    if (name == "default_library" && library.occurs_in(build_files_)) values = {"shared", "static"};
    if (values.empty() || is_given(name) || !has_units_) return;
    add_choice(option, values, std::ranges::count(values, option.value("value", "")) > 0);
    draft_.entries.back().heading = axes_heading;
  }

  /// In a tree that is configured, Meson remembers its checks and the dependencies that it has found.
  Attempt configure(const std::vector<project::PlainSetting>& settings) {
    Strings command = meson_setup_command(search_.source);
    if (std::filesystem::exists(search_.scratch / "meson-private/coredata.dat")) command.emplace_back("--reconfigure");
    command.insert(command.end(), search_.arguments.begin(), search_.arguments.end());
    for (const auto& [name, selected] : settings) command.push_back(meson_system().argument(name, selected));
    std::erase(command, "");
    meson_system().respell(search_.source, command);
    process::Reply reply = search_.run(std::move(command));
    search_.explain(reply);
    has_units_ |= std::filesystem::exists(search_.scratch / "compile_commands.json") && !outline().units.empty();
    return {std::move(reply.step)};
  }

  [[nodiscard]] Outline outline() const {
    return outline_of_tree(search_.scratch, [](const std::string& path) { return path.starts_with("meson-"); });
  }

  std::optional<Outline> outline_with(std::optional<FeatureId> flipped) {
    std::vector<project::PlainSetting> settings;
    const Interaction fixed = draft_.fixed_literals();
    for (const Draft::Entry& entry : draft_.entries) {
      if (entry.is_choice || std::ranges::count(draft_.ignored, entry.name, &Remark::subject) > 0) continue;
      const FeatureId feature = entry.features[0];
      const auto pinned = std::ranges::find(fixed, feature, &Literal::feature);
      const bool is_on =
          pinned != fixed.end() ? pinned->selected() : draft_.defaults.contains(feature) && draft_.defaults.at(feature);
      settings.push_back({entry.name, is_on != (feature == flipped)});
    }
    return configure(settings).step.passed() ? std::optional(outline()) : std::nullopt;
  }

  /// Only an option that a macro or a flag may come from is worth a run of Meson.
  void reconsider_suspects() {
    std::erase_if(suspects_, [this](const auto& suspect) {
      static const Pattern gives(R"((?s)^.{0,200}?(\.set(10)?\(|_arguments\(|-D))");
      const std::size_t use = build_files_.find("get_option('" + draft_.model[suspect.first].name + "')");
      const std::size_t line = use == std::string::npos ? use : build_files_.rfind('\n', use) + 1;
      return use == std::string::npos || !gives.occurs_in(std::string_view(build_files_).substr(line));
    });
    const std::optional<Outline> usual = suspects_.empty() && has_units_ ? std::nullopt : outline_with(std::nullopt);
    for (const auto& [feature, advice] : suspects_) {
      search_.progress("Trying " + draft_.model[feature].name);
      const std::optional<Outline> other = usual ? outline_with(feature) : std::nullopt;
      if (other &&
          advice_after(advice, *usual, *other, advice.kind == Advice::Kind::turn_on).kind == Advice::Kind::vary)
        retract(feature, draft_);
    }
  }

  [[nodiscard]] Truth atom(std::string_view text) const {
    static const Pattern use(
        R"((?:get_option\(\s*'([^']+)'\s*\)|(\w+))(?:\.(enabled|disabled|allowed|auto)\(\)|\s*([=!]=)\s*(?:'([^']*)'|(true|false)))?)");
    const auto match = use.match(text);
    if (!match) return {};
    const auto alias = aliases_.find(std::string((*match)[2]));
    const std::string name(alias == aliases_.end() ? (*match)[1] : alias->second);
    const auto feature = draft_.find((*match)[5].empty() ? name : fmt::format("{}={}", name, (*match)[5]));
    if (!feature) return {};
    if ((*match)[3] == "auto") return Truth::exactly(Formula::constant(false));
    const bool is_denied = ((*match)[3] == "disabled" || (*match)[6] == "false") != ((*match)[4] == "!=");
    return Truth::exactly(Formula::of({*feature, !is_denied}));
  }

  /// Of the top meson.build, since it is not known when a folder is entered.
  void add_rules() {
    static const Pattern assignment(R"((?s)(\w+)\s*\+?=[^=].*)");
    static const Pattern alias(R"(\w+\s*=\s*get_option\(\s*'([^']+)'\s*\))");
    static const Pattern call(R"((?s)(if|elif|else|endif|foreach|endforeach|error|assert)\b\s*(.*))");
    const auto condition = [this](std::string_view text) {
      return read_condition(text, {" or ", " and ", "not "}, [this](std::string_view each) { return atom(each); });
    };
    Branches branches;
    for (const std::string& statement : meson_statements(read_bytes(search_.source / "meson.build"))) {
      if (const auto assigned = assignment.match(statement))
        aliases_[std::string((*assigned)[1])] =
            alias.matches_all_of(statement) && branches.is_at_top() ? alias.capture(statement) : "";
      const auto match = call.match(statement);
      if (!match) continue;
      const std::string_view word = (*match)[1];
      const std::string_view rest = (*match)[2];
      if (word == "if" || word == "foreach") branches.open(word == "if" ? condition(rest) : Truth());
      if (word == "elif") branches.next(condition(rest));
      if (word == "else") branches.next();
      if (word.starts_with("end")) branches.close();
      if ((word != "error" && word != "assert") || tells_of_absence(rest) || rest.size() < 2) continue;
      const Formula fails = word == "error"
                                ? Formula::constant(true)
                                : condition(split_outside_brackets(rest.substr(1, rest.size() - 2), ",")[0]).no;
      draft_.forbid(folded::all({branches.reached(), fails}), "meson.build: " + statement);
    }
  }

  const OptionSearch& search_;
  Draft& draft_;
  std::map<std::string, std::string> declarations_;
  std::string build_files_;
  std::vector<std::pair<FeatureId, Advice>> suspects_;
  process::Environment aliases_;  ///< the option that each variable holds
  bool has_units_ = false;
};

}  // namespace

void find_meson_options(const OptionSearch& search, Draft& draft) {
  const TemporaryFolder copies;
  const OptionSearch in_copy = search.in_copy(copies.path());
  MesonSurvey(in_copy, draft).run();
}

}  // namespace faultline::build_systems
