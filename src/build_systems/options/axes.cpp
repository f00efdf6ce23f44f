#include "build_systems/options/axes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build_systems/make/make.hpp"
#include "support/pattern.hpp"
#include "support/shell_word.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

class Axes {
 public:
  Axes(const OptionSearch& search, const Trial& trial, Draft& draft) : search_(search), trial_(trial), draft_(draft) {}

  void add_for_c() {
    add_compilers();
    if (is_asked("sanitizers")) {
      add_flags("sanitizers", "AddressSanitizer and UndefinedBehaviorSanitizer",
                {"-fsanitize=address,undefined", "-fno-sanitize-recover=all"}, "the sanitizers' libraries");
    }
    if (is_asked("warnings")) add_flags("warnings", "Warnings are errors", {"-Wall", "-Werror"}, "-Werror");
    if (is_asked("m32")) add_flags("m32", "32 bits", {"-m32"}, "libraries for 32 bits, such as g++-multilib");
    if (is_asked("standards") && trial_.has_c) add_standards("C_STANDARD", false, {"99", "11", "17", "2x"}, "11");
    if (is_asked("standards") && trial_.has_cpp)
      add_standards("CXX_STANDARD", true, {"11", "14", "17", "20", "2b"}, "17");
  }

  void add_for_rust() {
    if (is_asked("warnings"))
      draft_.mappings[{add_switch("warnings", "Warnings are errors"), true}].flags = {"-Dwarnings"};
    if (is_asked("m32")) {
      const std::string target = "i686-unknown-linux-gnu";
      const FeatureId feature = add_switch("m32", "32 bits");
      draft_.mappings[{feature, true}].arguments = {"--target=" + target};
      if (!passes("test -d \"$(rustc --print target-libdir --target " + target + ")\""))
        draft_.pin({feature, false}, "not installed: Rust's target " + target);
    }
    for (const char* axis : {"sanitizers", "standards"}) {
      if (is_asked(axis)) draft_.left_out.push_back({axis, "stable Rust has no such choice"});
    }
  }

 private:
  [[nodiscard]] bool is_asked(std::string_view axis) const {
    return std::ranges::count(search_.further_axes, axis) > 0;
  }
  [[nodiscard]] bool passes(const std::string& command) const {
    return search_.run(process::shell_command(command)).step.passed();
  }

  /// Whether a program can be made with the flags.
  [[nodiscard]] bool accepts(const std::string& compiler, bool is_cpp, const Strings& flags) const {
    std::string command = "echo 'int main(void) { return 0; }' | " + shell_word(compiler);
    for (const std::string& flag : flags) command += ' ' + shell_word(flag);
    return passes(command + (is_cpp ? " -x c++" : " -x c") + " - -o faultline-axis");
  }

  FeatureId add_switch(const std::string& name, const std::string& help) {
    const FeatureId feature = draft_.add_switch(name, help);
    draft_.entries.back().heading = axes_heading;
    return feature;
  }

  void add_flags(const std::string& name, const std::string& help, const Strings& flags, const std::string& needed) {
    const FeatureId feature = add_switch(name, help);
    draft_.mappings[{feature, true}].flags = flags;
    if (!accepts(trial_.compiler, false, flags)) return draft_.pin({feature, false}, "not installed: " + needed);
    for (const auto& [compiler, choice] : compilers_) {
      if (!accepts(compiler, false, flags))
        draft_.forbid(Formula::of(std::array{Literal(choice, true), Literal(feature, true)}),
                      "not installed: " + needed);
    }
  }

  /// The standards after the project's own. A project that names none is taken to need `oldest`.
  void add_standards(const std::string& name, bool is_cpp, const Strings& years, const std::string& oldest) {
    static const Pattern standard(R"(-std=(c|gnu)(\+\+)?(\w\w))");
    std::string dialect = "gnu";
    auto first = std::ranges::find(years, oldest);
    for (const std::string& flag : trial_.outline.flags) {
      const auto match = standard.match(flag);
      if (!match || (*match)[2].empty() == is_cpp) continue;
      dialect = (*match)[1];
      const bool is_older = (*match)[3] == "89" || (*match)[3] == "90" || (*match)[3] == "98" || (*match)[3] == "03";
      first = std::ranges::find(years, (*match)[3]);
      first = is_older ? years.begin() : first + (first == years.end() ? 0 : 1);
    }
    Strings values;
    const auto flag_for = [&](const std::string& year) { return "-std=" + dialect + (is_cpp ? "++" : "") + year; };
    std::copy_if(first, years.end(), std::back_inserter(values), [&](const std::string& year) {
      return accepts(trial_.compiler, is_cpp, {flag_for(year), "-c"});
    });
    Draft::Entry& entry = draft_.entries[draft_.add_values(name, values, "With none, the project's own", false)];
    entry.heading = axes_heading;
    for (std::size_t at = 0; at < entry.features.size(); ++at)
      draft_.mappings[{entry.features[at], true}].flags = {flag_for(values[at])};
  }

  /// The plain name if that is installed, and else that of the newest version.
  [[nodiscard]] std::string installed_name(const std::string& family) const {
    const std::string script = fmt::format(
        "for name in {0} $(seq -f {0}-%g 40 -1 5); do if command -v $name >/dev/null; then echo $name; break; fi; done",
        family);
    return std::string(trim(search_.run(process::shell_command(script)).text));
  }

  /// What a Makefile's own CC has after the compiler's name, which an argument would replace too.
  [[nodiscard]] std::string flags_in_variable(const std::string& variable) const {
    static const Pattern assigned(R"((?m)^(CC|CXX)\s*[:?]?=\s*[\w./+-]+([ \t]+-[^$#\r\n]*))");
    const std::string makefile = trace::content_of(makefile_in(search_.source)).value_or("");
    for (const Pattern::Match& match : assigned.find_all(makefile)) {
      if (match[1] == variable) return ' ' + std::string(trim(match[2]));
    }
    return {};
  }

  void add_compilers() {
    static const Pattern chosen(
        "^(CC|CXX|CROSS_COMPILE)=|_COMPILER[:=]|TOOLCHAIN|^--(toolchain|host|cross-file|native-file)");
    static const Pattern native(
        R"((x86_64-linux-gnu-|aarch64-linux-gnu-)?(gcc|g\+\+|cc|c\+\+|clang|clang\+\+)(-[\d.]+)?)");
    static const Pattern steering("-[Wfm].*|-std=.*");
    const std::string own(trace::base_name(trial_.compiler));
    const auto chooses = [](const std::string& word) { return chosen.occurs_in(word); };
    if (std::ranges::any_of(search_.arguments, chooses) || !native.matches_all_of(own) || !draft_.varies_compiler)
      return draft_.left_out.push_back({"CC", "the project or the arguments choose the compiler"});
    const bool is_clang = own.find("clang") != std::string::npos;
    const std::string other = installed_name(is_clang ? "gcc" : "clang");
    const std::string for_cpp = other.empty() ? "" : (is_clang ? "g++" + other.substr(3) : "clang++" + other.substr(5));
    if (other.empty() || (trial_.has_cpp && !passes("command -v " + for_cpp)))
      return draft_.left_out.push_back({"CC", "no other compiler is installed"});

    Draft::Entry& entry = draft_.entries[draft_.add_values("CC", {other}, "With none, the compiler is " + own, false)];
    entry.heading = axes_heading;
    if (entry.features.empty()) return;
    const FeatureId feature = entry.features[0];
    project::Effect& effect = draft_.mappings[{feature, true}];
    if (draft_.system->compilers == BuildSystem::Compilers::by_variables) {
      effect.environment = {{"CC", other}, {"CXX", for_cpp}};
      compilers_[other] = feature;
      return;
    }
    effect.arguments = {"CC=" + other + flags_in_variable("CC"), "CXX=" + for_cpp + flags_in_variable("CXX")};
    // A Makefile seldom asks which flags a compiler knows.
    Strings flags{"-c", "-Wno-unused-command-line-argument"};
    std::ranges::copy_if(trial_.outline.flags, std::back_inserter(flags), [](const std::string& flag) {
      return steering.matches_all_of(flag) && !flag.starts_with("-Wp,") && !flag.starts_with("-std=");
    });
    if (accepts(other, !trial_.has_c, flags)) {
      compilers_[other] = feature;
    } else if (!passes("grep -qi clang " + shell_word(makefile_in(search_.source).string()))) {
      draft_.pin({feature, false}, other + " refuses the Makefile's flags");
    }
  }

  const OptionSearch& search_;
  const Trial& trial_;
  Draft& draft_;
  std::map<std::string, FeatureId> compilers_;
};

}  // namespace

Strings further_axis_names() { return {"sanitizers", "warnings", "m32", "standards"}; }

void add_axes(const OptionSearch& search, const Trial& trial, Draft& draft) {
  if (draft.system->compilers == BuildSystem::Compilers::rust) return Axes(search, trial, draft).add_for_rust();
  if (draft.system->compilers != BuildSystem::Compilers::none && !trial.compiler.empty())
    return Axes(search, trial, draft).add_for_c();
  for (const std::string& axis : search.further_axes)
    draft.left_out.push_back({axis, "the build was not seen to compile C or C++"});
}

}  // namespace faultline::build_systems
