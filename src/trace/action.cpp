#include "trace/action.hpp"

namespace faultline::trace {

std::string name_of(const Action& action, const Folders& folders) {
  if (action.kind == Action::Kind::link) return "link " + folders.relative(action.output);
  if (action.kind == Action::Kind::archive) return "archive " + folders.relative(action.output);
  std::string name = "compile";
  for (const std::string& source : action.sources) name.append(" ").append(folders.relative(source));
  return name;
}

}  // namespace faultline::trace
