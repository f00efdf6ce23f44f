#include <gmock/gmock.h>

#include "helpers/places.hpp"
#include "helpers/scratch.hpp"
#include "support/shell_word.hpp"

namespace faultline::testing {
namespace {

using ::testing::HasSubstr;

class Install : public ::testing::Test, public Scratch {
 protected:
  /// Returns the output of a script, of which every command has to succeed.
  std::string must(const std::string& script) const {
    const Outcome outcome = shell("set -euo pipefail\n" + script);
    EXPECT_EQ(outcome.status, 0) << script << '\n' << outcome.out << outcome.err;
    return outcome.out;
  }

  /// Hunts on the example that is installed with it, which needs the coverage support inside the binary.
  void expect_working_installation(const std::string& prefix, const std::string& zsh_folder) const {
    must("cd " + prefix + "/share; ls doc/faultline/{copyright,tutorial.md,licenses/tree-sitter-c} zsh/" + zsh_folder +
         "/_faultline; bash -n bash-completion/completions/faultline");
    EXPECT_THAT(must("zcat " + prefix + "/share/man/man1/faultline.1.gz"), HasSubstr("faultline hunt"));
    must("cp -r " + prefix + "/share/doc/faultline/examples/coffee .");
    const Outcome hunt = shell("PATH=$PWD/" + prefix + "/bin:/usr/bin:/bin faultline hunt coffee --jobs 1");
    EXPECT_EQ(hunt.status, 1) << hunt.err;
    EXPECT_THAT(hunt.out, HasSubstr("OWN_CUP && RINSE    confirmed"));
    EXPECT_THAT(hunt.out, ::testing::ContainsRegex("most suspicious:[ \n]+coffee.c:"));
    EXPECT_THAT(hunt.out, HasSubstr("reproduce: faultline run"));
    EXPECT_THAT(read("coffee/.faultline/report.html"), HasSubstr("function showReport"));
  }
};

TEST_F(Install, ThePackageNamesTheLibrariesThatItNeedsAndHunts) {
  must("cpack -B . --config " + shell_word((faultline_binary().parent_path() / "CPackConfig.cmake").string()));
  // The new root has no packages, so the dependencies are checked against this machine's.
  must(R"sh(
    mkdir root
    PATH=$PATH:/usr/sbin:/sbin dpkg --root="$PWD/root" --log=dpkg.log --force-depends,not-root --install faultline_*.deb
    depends=$(dpkg-deb --field faultline_*.deb Depends)
    printf 'Source: any\n\nPackage: any\nArchitecture: any\n' >control
    dpkg-checkbuilddeps -I -d "$depends" control
    libraries=$(objdump -p root/usr/bin/faultline | awk '$1 == "NEEDED" { print $2 }')
    for library in ${libraries:?}; do
      dpkg --search "*-linux-gnu/$library" | cut -d: -f1 | grep -qxFf <(tr -s ', ' '\n' <<<"$depends") ||
        { echo "no dependency has $library"; exit 1; }
    done)sh");
  expect_working_installation("root/usr", "vendor-completions");
}

// It builds the last commit. scripts/build lets ccache serve it from the build of this checkout.
TEST_F(Install, AFreshCloneBuildsInstallsAndHuntsWithoutItsSources) {
  if (!exists(repository() / ".git")) GTEST_SKIP() << "needs a git checkout";
  must("git clone --quiet --depth 1 " + shell_word("file://" + repository().string()) + R"( clone
    clone/scripts/build
    cmake --install clone/build --prefix "$PWD/prefix"
    rm -rf clone)");
  expect_working_installation("prefix", "site-functions");
}

}  // namespace
}  // namespace faultline::testing
