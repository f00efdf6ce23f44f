#include <gmock/gmock.h>

#include "build_systems/build_system.hpp"
#include "helpers/scratch.hpp"
#include "model/notation.hpp"
#include "model/validity.hpp"
#include "project/fingerprint.hpp"
#include "project/project_files.hpp"
#include "support/error.hpp"

namespace faultline {

using namespace build_systems;
namespace {

class Settings : public ::testing::Test, public testing::Scratch {
 protected:
  Settings() { write("features.uvl", "features\n  R\n    optional\n      SSL\n"); }

  project::Project load(const std::string& text) const {
    write("faultline.toml", text);
    return load_project(path());
  }

  void expect_error(const std::string& text, const std::string& part) const {
    EXPECT_THAT([&] { load(text); }, ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(part))) << text;
  }
};

TEST_F(Settings, ReadAFileAsWindowsSavesIt) {
  const project::Project project = load(
      "\xEF\xBB\xBFstrength = 3\r\n[build]\r\ncommand = '''\r\na\r\nb\r\n'''\r\n[source]\r\ncode = "
      "'*.c'\r\n[prefer]\r\nSSL = 4\r\n");
  EXPECT_EQ(project.build.command, "a\nb");
  EXPECT_EQ(project.strength, 3U);
  EXPECT_THAT(project.source.code, ::testing::ElementsAre("*.c"));
  EXPECT_EQ(project.preferences.at(*project.model.find("SSL")), 4);
}

TEST_F(Settings, PointAtEachMistake) {
  expect_error("[build]\ncommand = make\n", "faultline.toml:2:11");
  expect_error("[Build]\ncommand = 'make'\n", "did you mean 'build'?");
  expect_error("[build]\ncommand = 3\n", "'command' must be a string");
  expect_error("[build]\ncommand = 'make'\nsystem = 'cmake'\n", "either a command or a system");
  expect_error("[build]\nsystem = 'cmake'\n", "there is no CMakeLists.txt");
  expect_error("[build]\ncommand = 'make'\n[test]\nlist = 'ls'\n", "no command that runs a test");
  expect_error("[build]\ncommand = 'make'\ntimeout = -1\n", "a number above 0");
  expect_error("[build]\ncommand = 'make'\n[prefer]\nSLS = 2\n", "did you mean 'SSL'?");
}

TEST_F(Settings, FingerprintSourcesButNotConstraintsStateOrIgnoredFiles) {
  const auto key = [&] {
    return project::take_fingerprint(load("ignore = ['*.log']\n[build]\ncommand = 'make'\n"), path() / "state").build;
  };
  const std::string before = key();
  write("features.uvl", read("features.uvl") + "constraints\n  SSL\n");
  for (const char* file : {"state/x", ".git/x", "out/CMakeCache.txt", "deep/run.log"}) write(file, "x");
  std::filesystem::create_directory_symlink(".", path() / "loop");
  EXPECT_EQ(key(), before);
  write("deep/a.c", "x");
  EXPECT_NE(key(), before);
}

TEST_F(Settings, PinIgnoreAndConstrainOptions) {
  write("features.uvl",
        "features\n  R\n    optional\n      SSL\n      NET\n        mandatory\n          DNS\n      LOG\n"
        "    alternative\n      \"SIZE=1\"\n      \"SIZE=2\"\nconstraints\n  SSL => NET\n");
  const FeatureModel model =
      load(
          "[build]\ncommand = 'make'\n[options]\npin = '!LOG'\nignore = ['SIZE', 'N*']\nconstraints = ['DNS => SSL']\n")
          .model;
  std::set<std::vector<std::string>> products;
  for (unsigned chosen = 0; chosen < 1U << model.size(); ++chosen) {
    Configuration configuration(model.size());
    for (std::size_t index = 0; index < model.size(); ++index)
      configuration.set({feature_at(index), (chosen >> index & 1U) != 0});
    if (!find_violation(model, configuration)) products.insert(selected_names(model, configuration));
  }
  EXPECT_EQ(products, (std::set<std::vector<std::string>>{{"R"}, {"R", "SSL"}, {"R", "SSL", "DNS"}}));
}

TEST_F(Settings, PointAtEachMistakeAboutOptions) {
  const std::string build = "[build]\ncommand = 'make'\n";
  expect_error(build + "[options]\npin = ['SSL', '!SLS']\n", "faultline.toml:4:15");
  expect_error(build + "[options]\nignore = ['SLS']\n", "did you mean 'SSL'?");
  expect_error(build + "[options]\npin = ['SSL']\nconstraints = ['!SSL']\n", "leaves no valid configuration");
  expect_error(build + "[options]\nconstraints = ['SSL =>']\n", "faultline.toml:4:16");
  expect_error(build + "[options]\npin = ['SSL']\nignore = ['SSL']\n", "is ignored");
  expect_error(build + "[feature.SSL]\non.flag = '-x'\n", "did you mean 'flags'?");
  expect_error(build + "[feature.SSL]\non.environment.FAULTLINE_CONFIG = 'x'\n", "cannot set the variable");
  expect_error("[build]\nsystem = 'c'\ntargets = ['all']\n", "does not apply to the system 'c'");
  expect_error("[build]\nsystem = 'cargoo'\n", "did you mean 'cargo'?");
  expect_error("[build]\nsystem = 'featureide'\n", "needs a composer");
}

TEST_F(Settings, FingerprintTheMappingOfAFeature) {
  const auto key = [&](const std::string& flag) {
    return project::take_fingerprint(load("[build]\ncommand = 'make'\n[feature.SSL]\non.flags = '" + flag + "'\n"),
                                     path() / "state")
        .build;
  };
  EXPECT_NE(key("-O1"), key("-O2"));
}

TEST(Patterns, MatchAsInGitignore) {
  const auto matches = [](const std::string& pattern, const char* file) {
    return project::matches_any({&pattern, 1}, file);
  };
  EXPECT_TRUE(matches("*.c", "src/deep/a.c"));
  EXPECT_TRUE(matches("src", "src/deep/a.c"));
  EXPECT_TRUE(matches("src/**/*.[ch]", "src/a.h"));
  EXPECT_FALSE(matches("src/*.c", "src/deep/a.c"));
  EXPECT_FALSE(matches("./*.c", "src/a.c"));
}

}  // namespace
}  // namespace faultline
