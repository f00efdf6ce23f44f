#include "trace/action.hpp"
#include "support/pattern.hpp"

namespace faultline::trace {

std::string name_of(const Action& action, const Folders& folders) {
  if (action.kind == Action::Kind::link) return "link " + folders.relative(action.output);
  if (action.kind == Action::Kind::archive) return "archive " + folders.relative(action.output);
  std::string name = "compile";
  for (const std::string& source : action.sources) name.append(" ").append(folders.relative(source));
  return name;
}

std::vector<std::string> redirected_arguments(const Action& action, const std::string& output) {
  if (action.kind == Action::Kind::archive) {
    std::vector<std::string> arguments{"rcs", output};
    arguments.insert(arguments.end(), action.inputs.begin(), action.inputs.end());
    return arguments;
  }
  static const Pattern with_value("-o|--output|-M[FTQJ]|--serialize-diagnostics|-Map|--dependency-file");
  static const Pattern alone(
      "-o.+|--output=.*|-M(M?D|P|[FTQJ].+)|-Wp,-M.*|--?save-temps.*|(--?Map|--dependency-file)=.*");
  static const Pattern for_linker(",--?(Map|dependency-file)[=,][^,]*");
  std::vector<std::string> kept;
  for (std::size_t i = 0; i < action.arguments.size(); ++i) {
    const std::string& word = action.arguments[i];
    const bool passed_on = !kept.empty() && kept.back() == "-Xlinker";
    if (with_value.matches_all_of(word) || alone.matches_all_of(word)) {
      if (passed_on) kept.pop_back();
      if (with_value.matches_all_of(word)) i += passed_on ? 2 : 1;
    } else if (!word.starts_with("-Wl,")) {
      kept.push_back(word);
    } else if (std::string rest = for_linker.replace(word, ""); rest != "-Wl") {
      kept.push_back(std::move(rest));
    }
  }
  kept.insert(kept.end(), {"-o", output});
  return kept;
}

}  // namespace faultline::trace
