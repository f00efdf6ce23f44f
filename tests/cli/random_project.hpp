#pragma once

// Small C projects with random guards.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "helpers/scratch.hpp"
#include "model/random.hpp"

namespace faultline::testing {

inline constexpr std::array<std::string_view, 5> scan_options{"ALPHA", "BETA", "GAMMA", "DELTA", "OMEGA"};

/// Each piece of code is mostly guarded as it should be, and at times by something else.
class RandomProject {
 public:
  explicit RandomProject(std::uint64_t seed) : random_(seed) {
    for (const std::string_view option : scan_options)
      header += fmt::format("#ifdef {0}\n#define ENABLE_{0} 1\n#else\n#define ENABLE_{0} 0\n#endif\n", option);
    header += guarded(guard(false), "#define DERIVED");
    for (int piece = 0; piece < 9; ++piece) add_piece("thing" + std::to_string(piece));
    if (random_.chance(0.3)) header += guarded(literal() + " && " + literal() + " && " + literal(), "#error refused");
    const std::string unit_option = option();
    if (random_.chance(0.5)) {
      optional_unit = unit_option;
      bodies[0] += guarded(use_of("defined(" + unit_option + ")"), "sum += extra();");
    }
    header += "int extra(void);\nstruct state { int first;\n" + members_ + "};\n";
  }

  [[nodiscard]] std::string unit(std::size_t at) const {
    return fmt::format(
        "#include \"all.h\"\n{}int part{}(struct state* state) {{\nint sum = state->first;\n{}return sum;\n}}\n",
        tops[at], at, bodies[at]);
  }

  std::string header;
  std::array<std::string, 3> tops;
  std::array<std::string, 3> bodies;
  std::string optional_unit;  ///< the option without which extra.c is left out

 private:
  static std::string guarded(const std::string& condition, const std::string& text) {
    return "#if " + condition + '\n' + text + "\n#endif\n";
  }
  std::string option() { return std::string(scan_options[random_.below(scan_options.size())]); }
  std::string literal() {
    const std::string sign = random_.chance(0.3) ? "!" : "";
    return sign + (random_.chance(0.7) ? "defined(" + option() + ")" : "ENABLE_" + option());
  }
  std::string guard(bool may_be_derived = true) {
    if (may_be_derived && random_.chance(0.15)) return "defined(DERIVED)";
    std::string text = literal();
    if (random_.chance(0.5)) text += (random_.chance(0.5) ? " && " : " || ") + literal();
    return '(' + text + ')';
  }
  std::string use_of(const std::string& defined) {
    return (random_.chance(0.25) ? guard() : defined) + " && " + guard();
  }

  void add_piece(const std::string& name) {
    const std::string defined = guard();
    const std::size_t user = random_.below(3);
    std::string use = "sum += " + name + ";";
    switch (random_.below(9)) {
      case 0:
        header += guarded(defined, "#define " + name + " 3");
        break;
      case 1:
        members_ += guarded(defined, "int " + name + ";");
        use = "sum += state->" + name + ";";
        break;
      case 2:
        bodies[user] += guarded(defined, "int " + name + " = 1;");
        break;
      case 3:
        tops[user] += guarded(defined, "static int " + name + "(void) { return 1; }");
        use = "sum += " + name + "();";
        break;
      case 4:
        header += guarded(defined, "typedef int " + name + ";") +
                  fmt::format("#if !{}\ntypedef struct {{ int n; }} {};\n#endif\n", defined, name);
        use = "{ " + name + " value = 1; sum += value; }";
        break;
      case 5:
        if (random_.chance(0.3)) bodies[user] += guarded(defined + " && " + guard(), "sum += * 2;");
        return;
      case 6: {
        const std::string when = option();
        header += "int " + name + "(void);\n";
        tops[(user + 1) % 3] +=
            guarded(random_.chance(0.3) ? defined : "ENABLE_" + when, "int " + name + "(void) { return 1; }");
        bodies[user] += "if (ENABLE_" + when + " && sum) sum += " + name + "();\n";
        return;
      }
      default:
        header += "int " + name + "(void);\n";
        tops[(user + 1) % 3] += guarded(defined, "int " + name + "(void) { return 1; }");
        if (random_.chance(0.3))
          tops[(user + 2) % 3] += guarded(use_of('!' + defined), "int " + name + "(void) { return 2; }");
        use = "sum += " + name + "();";
    }
    bodies[user] += guarded(use_of(defined), use);
  }

  Random random_;
  std::string members_;
};

inline bool has_interaction(unsigned product, const nlohmann::json& literals, const std::string& skipped = {}) {
  return std::ranges::all_of(literals, [&](const std::string& literal) {
    const auto bit =
        std::ranges::find(scan_options, literal.substr(literal.starts_with('!') ? 1 : 0)) - scan_options.begin();
    return literal == skipped || ((product >> bit) % 2 == 1) != literal.starts_with('!');
  });
}

class RandomProjectFolder : public Scratch {
 public:
  void write_project(const RandomProject& project) const {
    write("project/all.h", project.header);
    for (std::size_t at = 0; at < 3; ++at) write(fmt::format("project/part{}.c", at), project.unit(at));
    write("project/extra.c", "int extra(void) { return 1; }\n");
    write("project/build.sh", fmt::format(R"(units='part0 part1 part2'
grep -q '{}' "$FAULTLINE_CONFIG" && units="$units extra"
for unit in $units; do cc -fPIC $(sed -n '/Root/!s/^/-D/p' "$FAULTLINE_CONFIG") -c "$FAULTLINE_SOURCE/$unit.c" || failed=1; done
test -z "$failed" && cc -shared -nostdlib -Wl,--no-undefined -o libparts.so *.o
)",
                                          project.optional_unit));
    write("project/faultline.toml", "[build]\ncommand = '. \"$FAULTLINE_SOURCE/build.sh\"'\n");
    write("project/features.uvl",
          fmt::format("features\n\tRoot {{abstract}}\n\t\toptional\n\t\t\t{}\n", fmt::join(scan_options, "\n\t\t\t")));
  }

  /// By the project's own script.
  [[nodiscard]] Outcome build(unsigned product) const {
    std::string selected = "Root\n";
    for (std::size_t at = 0; at < scan_options.size(); ++at)
      selected += (product >> at) % 2 == 1 ? std::string(scan_options[at]) + '\n' : "";
    write("selected.txt", selected);
    return shell(
        "export LC_ALL=C FAULTLINE_CONFIG=$PWD/selected.txt FAULTLINE_SOURCE=$PWD/project; rm -rf tree; mkdir tree; cd "
        "tree; sh ../project/build.sh");
  }
};

/// FAULTLINE_SCAN_SEEDS asks for more.
inline int scan_seeds() {
  const char* asked = std::getenv("FAULTLINE_SCAN_SEEDS");
  return asked == nullptr ? 8 : std::stoi(asked);
}

}  // namespace faultline::testing
