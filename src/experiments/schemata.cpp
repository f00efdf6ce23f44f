#include "experiments/schemata.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::experiments {
namespace {

// The first cell is the processor time in milliseconds after which a program ends. Then each probe has two: its hits,
// and the arm that it takes.
constexpr std::size_t hits_cell(std::size_t probe) { return 1 + 2 * probe; }
constexpr std::size_t arm_cell(std::size_t probe) { return 2 + 2 * probe; }

/// It declares the C library's functions under names of its own, since a header here would come before the file's
/// feature macros. The numbers are O_RDWR, PROT_READ | PROT_WRITE, MAP_SHARED and ITIMER_PROF.
constexpr std::string_view prelude = R"(#ifndef FAULTLINE_PRELUDE
#define FAULTLINE_PRELUDE
extern char *faultline_getenv(const char *) __asm__("getenv");
extern int faultline_open(const char *, int, ...) __asm__("open");
extern int faultline_close(int) __asm__("close");
extern void *faultline_mmap(void *, unsigned long, int, int, int, long) __asm__("mmap");
extern int faultline_setitimer(int, const long *, void *) __asm__("setitimer");
__attribute__((weak, visibility("hidden"))) unsigned faultline_spare[{0}];
__attribute__((weak, visibility("hidden"))) unsigned *faultline_cells = faultline_spare;
__attribute__((constructor(101))) static void faultline_share_cells(void) {{
  const char *path = faultline_cells == faultline_spare ? faultline_getenv("{1}") : 0;
  int file = path ? faultline_open(path, 2) : -1;
  long timer[4] = {{0, 0, 0, 0}};
  if (file < 0) return;
  faultline_cells = (unsigned *)faultline_mmap(0, sizeof faultline_spare, 3, 1, file, 0);
  faultline_close(file);
  timer[2] = faultline_cells[0] / 1000;
  timer[3] = faultline_cells[0] % 1000 * 1000;
  faultline_setitimer(2, timer, 0);
}}
#endif
)";

std::string on_one_line(std::string_view code) { return fmt::to_string(fmt::join(lexemes_of(code), " ")); }

std::string last_part_of(std::string_view path) { return std::string(path.substr(path.rfind('/') + 1)); }

std::string wrapped(Site::Kind kind, std::string_view code) {
  switch (kind) {
    case Site::Kind::statement:
      return fmt::format("{{ {} }}", on_one_line(code));
    case Site::Kind::condition:
      return fmt::format("!!({})", on_one_line(code));
    case Site::Kind::effect:
      return fmt::format("(void)({})", on_one_line(code));
    default:
      return fmt::format("({})", on_one_line(code));
  }
}

}  // namespace

Schemata::Schemata(Lab& lab, std::span<const Probe> probes, std::span<const Mutant> mutants)
    : lab_(lab), probes_(probes), mutants_(mutants) {}

/// Each variant gets a line of its own, so that the compiler's messages say which one they are about.
void Schemata::add_site(std::size_t probe, std::span<const std::pair<std::size_t, const std::string*>> variants,
                        const std::function<void(std::string_view, const Holder&)>& add_line) {
  const Site& site = probes_[probe].site;
  const bool is_statement = site.kind == Site::Kind::statement;
  const std::string count = fmt::format("++faultline_cells[{}]", hits_cell(probe));
  const auto arm = [&](std::size_t number, std::string_view code) {
    // A variant of another type would change the type of the whole, and with it the value of the original.
    const std::string cast = site.kind == Site::Kind::value && number > 0
                                 ? fmt::format("(__typeof__(1 ? {0} : {0}))", wrapped(site.kind, site.text))
                                 : "";
    std::string body = cast + wrapped(site.kind, code);
    if (number == variants.size()) return body;
    const std::string test = fmt::format("(faultline_cells[{}] == {})", arm_cell(probe), number);
    return is_statement ? fmt::format("if {} {} else", test, body) : fmt::format("{} ? {} :", test, body);
  };
  add_line((is_statement ? "{ " + count + "; " : '(' + count + ", ") + arm(0, site.text), {probe});
  for (std::size_t at = 0; at < variants.size(); ++at) {
    arms_[{probe, variants[at].first}] = static_cast<std::uint32_t>(at + 1);
    add_line(arm(at + 1, *variants[at].second), {probe, variants[at].first});
  }
  add_line(is_statement ? "}" : ")", {probe});
}

Change Schemata::rewrite() {
  holders_.clear();
  arms_.clear();
  std::vector<std::vector<std::pair<std::size_t, const std::string*>>> variants(probes_.size());
  std::string start = fmt::format(prelude, hits_cell(probes_.size()), cells_variable);
  for (const std::size_t mutant : built_) {
    start += mutants_[mutant].definitions;
    for (const auto& [probe, code] : mutants_[mutant].variants) variants[probe].emplace_back(mutant, &code);
  }
  Change change{.is_rough = true};
  for (std::size_t probe = 0; probe < probes_.size();) {
    const LiveFile& file = *probes_[probe].file;
    std::string& text = change.files[file.name] = start;
    FileLine place{last_part_of(file.name), 1 + static_cast<std::size_t>(std::ranges::count(start, '\n'))};
    std::size_t copied = file.text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (; probe < probes_.size() && probes_[probe].file == &file; ++probe) {
      const std::string_view site = probes_[probe].site.text;
      if (broken_probes_.contains(probe)) continue;
      const std::string_view before = std::string_view(file.text).substr(copied, file.offset_of(site) - copied);
      text.append(before).push_back('\n');
      place.line += std::ranges::count(before, '\n') + 1;
      add_site(probe, variants[probe], [&](std::string_view line, const Holder& holder) {
        text.append(line).push_back('\n');
        holders_.emplace(place, holder);
        ++place.line;
      });
      copied = file.offset_of(site) + site.size();
    }
    text += file.text.substr(copied);
  }
  return change;
}

bool Schemata::drop_refused(const std::string& messages) {
  static const Pattern message(R"((?m)^(\S.*?):(\d+):(?:\d+:)? +(error|warning|note|required from)(.*))");
  // C takes a pointer for a number, or for another pointer, with a mere warning.
  static const Pattern confusion(
      "implicit-function|int-conversion|to-(?:int|pointer)-cast|incompatible-pointer|pointer and integer|type "
      "mismatch|div-by-zero");
  static const Pattern undeclared(R"(^: \W+(\w+)\W+ undeclared)");
  static const Pattern origin("expan|^ here");
  bool has_dropped = false;
  bool is_error = false;
  bool is_nonsense = false;
  for (const Pattern::Match& match : message.find_all(messages)) {
    const bool is_new = match[3] == "error" || match[3] == "warning";
    if (is_new) is_error = match[3] == "error";
    if (is_new) is_nonsense = is_error || confusion.occurs_in(match[4]);
    if (!is_nonsense || (!is_new && !origin.occurs_in(match[4]))) continue;
    // GCC tells of such a name only once in each function.
    if (const std::string_view name = undeclared.capture(match[4]); !name.empty() && is_new) {
      has_dropped |= std::erase_if(built_, [&](std::size_t at) {
                       return mutants_[at].file->name.ends_with(last_part_of(match[1])) &&
                              std::ranges::count(lexemes_of(mutants_[at].edit.new_text), name) > 0;
                     }) > 0;
    }
    const FileLine place{last_part_of(match[1]), std::stoul(std::string(match[2]))};
    for (auto [holder, end] = holders_.equal_range(place); holder != end; ++holder) {
      const auto& [probe, mutant] = holder->second;
      if (mutant) has_dropped |= built_.erase(*mutant) > 0;
      if (!mutant && is_error) has_dropped |= broken_probes_.insert(probe).second;
    }
  }
  return has_dropped;
}

bool Schemata::build(std::set<std::size_t> wanted) {
  constexpr int most_rounds = 8;
  built_ = std::move(wanted);
  for (int round = 0; round < most_rounds; ++round) {
    const Built built = lab_.apply(rewrite());
    const bool has_dropped = drop_refused(built.messages);
    if (built.passed) return true;
    if (!has_dropped) break;
    if (round < most_rounds / 2) continue;
    // Errors that come to light one by one would take too long, so their files go without mutants.
    std::erase_if(built_, [&](std::size_t at) {
      const std::string file = last_part_of(mutants_[at].file->name);
      return std::ranges::any_of(split_lines(built.messages), [&](std::string_view line) {
        return line.find(file + ':') != std::string_view::npos && line.find(" error: ") != std::string_view::npos;
      });
    });
  }
  built_.clear();
  return false;
}

Observation Schemata::run(const std::string& test, std::optional<std::size_t> mutant, std::optional<double> usual) {
  Cells cells(hits_cell(probes_.size()));
  // Processor time ends a loop soon, and does not depend on how busy the machine is.
  if (usual) cells[0] = static_cast<std::uint32_t>(20 + 4000 * *usual);
  for (const auto& [probe, code] :
       mutant ? std::span(mutants_[*mutant].variants) : std::span<const std::pair<std::size_t, std::string>>()) {
    if (const auto arm = arms_.find({probe, *mutant}); arm != arms_.end()) cells[arm_cell(probe)] = arm->second;
  }
  const Outcome outcome = lab_.run(test, cells, usual ? std::optional(1 + 10 * *usual) : std::nullopt);
  Observation seen{outcome.passed, outcome.seconds, Hits(probes_.size())};
  for (std::size_t probe = 0; probe < probes_.size() && outcome.cells.size() == cells.size(); ++probe)
    seen.hits[probe] = outcome.cells[hits_cell(probe)];
  return seen;
}

}  // namespace faultline::experiments
