#include "scanning/unit_reader.hpp"

#include <algorithm>

namespace faultline::scanning {
namespace {

/// The flags that change the compiler's own macros or folders, as the first product with the unit has them.
Strings flags_for_traits(const UnitRule& unit, ConditionSolver& solver) {
  const std::optional<Configuration> product =
      solver.find(unit.present, Configuration(Bits(solver.feature_count(), true)));
  Strings flags = product ? unit.flags.parts_in(*product) : Strings();
  std::erase_if(flags, [](const std::string& flag) {
    return std::ranges::none_of(Strings{"-std", "-ansi", "-m", "-f", "-O", "-pthread", "-nostdinc", "-isysroot",
                                        "--sysroot", "-target", "--target"},
                                [&](const std::string& start) { return flag.starts_with(start); });
  });
  return flags;
}

}  // namespace

UnitReader::UnitReader(BuildRules& rules, Spellings& spellings, Workbench& workbench, ConditionSolver& solver,
                       Texts texts)
    : preprocessor(
          spellings, [this](const std::string& path) { return open(path); }, solver.feature_count()),
      rules_(rules),
      workbench_(workbench),
      solver_(solver),
      texts_(std::move(texts)) {}

std::optional<FileText> UnitReader::open(const std::string& path) {
  if (const GeneratedFile* file = rules_.generated(path))
    return FileText{
        file->text.parts, file->exists, true, true, file->text.is_irregular(), file->text.is_mostly_irregular()};
  std::optional<FileText> file = workbench_.open(path);
  const auto other = file && !texts_.empty() ? texts_.find(workbench_.name_of(path)) : texts_.end();
  if (other == texts_.end()) return file;
  if (!other->second) return std::nullopt;
  return FileText{.parts = {{*other->second}}, .is_own = file->is_own};
}

UnitReading UnitReader::read(std::size_t unit) {
  const UnitRule& rule = rules_.units[unit];
  const CompilerTraits compiler = workbench_.ask_compiler(rule.call, flags_for_traits(rule, solver_));
  return preprocessor.read({rule.call.source, rule.call.folder, rule.call.is_cpp, rule.flags.parts, compiler});
}

}  // namespace faultline::scanning
