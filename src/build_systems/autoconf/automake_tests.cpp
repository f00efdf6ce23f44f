#include "build_systems/autoconf/automake_tests.hpp"

#include <algorithm>
#include <sstream>

#include "build_systems/autoconf/autoconf_output.hpp"
#include "build_systems/make/make.hpp"
#include "process/secrets.hpp"
#include "project/project_files.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {
namespace {

/// Between the folder of a Makefile and the name of its test, which may have folders too.
constexpr std::string_view folder_separator = ": ";

bool makefile_has(const std::filesystem::path& folder, std::string_view rule) {
  return trace::content_of(makefile_in(folder)).value_or("").find(rule) != std::string::npos;
}

Strings words_in(const std::string& text) {
  Strings words;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

/// `folder` is empty for the top one.
void add_automake_tests(const BuildContext& context, const std::filesystem::path& folder, TimeLimit time_limit,
                        Listing& listing) {
  const bool has_tests = makefile_has(context.folder / folder, "\ncheck-TESTS:");
  if (!listing.step.passed() || (!has_tests && !makefile_has(context.folder / folder, "check-recursive"))) return;
  MakeValues values = ask_make(context, folder, {}, {"SUBDIRS", "TESTS"}, time_limit);
  if (!values.step.passed()) listing = {values.step};
  Strings inner = words_in(values.of["SUBDIRS"]);
  if (std::ranges::count(inner, ".") == 0) inner.emplace_back(".");
  for (const std::string& each : inner) {
    if (each != ".") add_automake_tests(context, (folder / each).lexically_normal(), time_limit, listing);
    if (each != "." || !has_tests) continue;
    for (const std::string& name : words_in(values.of["TESTS"]))
      listing.tests.push_back(folder.empty() ? name : (folder.string() + std::string(folder_separator)).append(name));
  }
}

/// The harness names it after the test, less an extension that is among TEST_EXTENSIONS. The serial one keeps none.
std::optional<std::string> automake_log(const std::filesystem::path& test) {
  for (const std::string& base : {test.string(), std::filesystem::path(test).replace_extension().string()}) {
    if (std::filesystem::exists(base + ".trs"))
      return process::SecretMask::inherited().apply(trace::content_of(base + ".log").value_or(""));
  }
  return std::nullopt;
}

}  // namespace

bool has_automake_tests(const BuildContext& context) {
  return std::ranges::any_of(project::files_in(context.folder), [&](const std::filesystem::path& file) {
    return file.filename() == "Makefile" && makefile_has(context.folder / file.parent_path(), "\ncheck-TESTS:");
  });
}

Listing list_with_automake(const BuildContext& context, TimeLimit time_limit) {
  Listing listing;
  const std::string makefile = trace::content_of(makefile_in(context.folder)).value_or("");
  if (makefile.find("\ncheck-am:") != std::string::npos && has_automake_tests(context)) {
    add_automake_tests(context, {}, time_limit, listing);
  } else if (const std::string target = test_target(makefile); !target.empty()) {
    listing.tests.push_back("make " + target);
  }
  return listing;
}

toolchain::Step test_with_automake(const BuildContext& context, const std::string& name, TimeLimit time_limit,
                                   const process::Environment& extra) {
  if (name.starts_with("make ")) return context.run(make_command({}, {name.substr(5)}), time_limit, extra);
  const std::size_t split = name.rfind(folder_separator);
  const std::string test = split == std::string::npos ? name : name.substr(split + folder_separator.size());
  process::Process command =
      context.process({"make", "-s", "check-TESTS", "AM_COLOR_TESTS=no", "TESTS=" + test}, time_limit, extra);
  if (split != std::string::npos) command.folder /= name.substr(0, split);
  toolchain::Step step = process::judge(process::run_process(command, context.stop));
  return own_result_in_automake(std::move(step), test, automake_log(command.folder / test));
}

}  // namespace faultline::build_systems
