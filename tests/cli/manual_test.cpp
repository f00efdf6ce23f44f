#include <gmock/gmock.h>

#include <regex>

#include "helpers/places.hpp"
#include "helpers/scratch.hpp"
#include "support/folder_listing.hpp"
#include "support/shell_word.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::testing {
namespace {

/// A block of shell commands, and the block after it if that shows their output.
struct Example {
  std::string commands;
  std::string shown;
};

std::vector<Example> examples_in(const std::string& page) {
  std::vector<Example> examples;
  std::string* block = nullptr;
  std::string other;
  const std::string text = read_bytes(repository() / page);
  for (const std::string_view line : split_lines(text)) {
    if (!line.starts_with("```")) {
      if (block != nullptr) (*block += line) += '\n';
    } else if (block != nullptr) {
      block = nullptr;
    } else {
      block = line == "```" ? &examples.back().shown : &other;
      if (line == "```sh") block = &examples.emplace_back().commands;
    }
  }
  return examples;
}

/// "..." stands for any text.
void expect_shown(const std::string& output, std::string shown) {
  for (std::size_t gap = 0; (gap = shown.find("...")) != std::string::npos;) shown.replace(gap, 3, "\n");
  std::size_t at = 0;
  for (const std::string_view piece : split_lines(shown)) {
    at = output.find(trim(piece), at);
    ASSERT_NE(at, std::string::npos) << "'" << piece << "' does not follow in:\n" << output;
  }
}

std::set<std::string> anchors_of(const std::filesystem::path& page) {
  std::set<std::string> anchors{""};
  const std::string text = read_bytes(page);
  for (const std::string_view line : split_lines(text)) {
    if (!line.starts_with('#')) continue;
    std::string anchor = lower_case(trim(line.substr(line.find(' ') + 1)));
    std::ranges::replace(anchor, ' ', '-');
    std::erase_if(anchor, [](char letter) { return !is_word_character(letter) && letter != '-'; });
    anchors.insert(anchor);
  }
  return anchors;
}

class Manual : public ::testing::Test, public Scratch {
 protected:
  /// Every command has to succeed.
  std::string output_in_the_clone(const std::string& script) const {
    const Outcome outcome =
        shell("set -e; export TMPDIR=$PWD; cd " + shell_word(repository().string()) + '\n' + script);
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    return outcome.out;
  }
};

Example all_examples_in(const std::string& page) {
  Example whole;
  for (const Example& example : examples_in(page)) {
    whole.commands += example.commands;
    whole.shown += example.shown;
  }
  return whole;
}

TEST_F(Manual, TheTutorialGoesAsItSays) {
  const Example tutorial = all_examples_in("docs/tutorial.md");
  expect_shown(output_in_the_clone(tutorial.commands), tutorial.shown);
}

TEST_F(Manual, TheCommandsForPullRequestsAndShardsWork) {
  write("own/main.c", "int main(void) {\n#if defined(A) && defined(B)\n  return 0;\n#endif\n}\n");
  const Outcome outcome = shell(
      "set -e; work=$PWD; cd own; faultline init; git init -q; git add .; git -c user.name=a -c user.email=a@b commit "
      "-qm first; sed -i 's/return 0/return 1 - 1/' main.c\n" +
      all_examples_in("docs/pull-requests.md").commands + all_examples_in("docs/nightly.md").commands);
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  EXPECT_THAT(read("code-quality.json"), ::testing::StartsWith("[]"));
  EXPECT_TRUE(std::filesystem::exists(path() / "shards/2/store.sqlite"));
}

TEST_F(Manual, TheReadmesCommandsDoWhatItShows) {
  const std::vector<Example> examples = examples_in("README.md");
  ASSERT_EQ(examples.size(), 2);
  // The other command is what runs this test.
  const std::string demo = examples[0].commands.substr(0, examples[0].commands.find("scripts/test"));
  expect_shown(output_in_the_clone(demo), examples[0].shown);

  write("own/main.c", "#ifdef FAST\n#endif\nint main(void) { return 0; }\n");
  EXPECT_THAT(output_in_the_clone("cd \"$TMPDIR/own\"\n" + examples[1].commands), ::testing::HasSubstr("No fault"));
}

TEST_F(Manual, TheReferenceOfCommandsIsCurrent) {
  EXPECT_EQ(faultline({"describe", "markdown"}).out, read_bytes(repository() / "docs/commands.md"));
}

TEST_F(Manual, EveryLinkLeadsToAFileAndAHeading) {
  const std::regex link(R"(\]\(([^)#:]*)#?([^)#:]*)\))");
  std::vector<std::filesystem::path> pages = list_folder(repository() / "docs");
  std::ranges::copy(list_folder(repository() / "docs/methods"), std::back_inserter(pages));
  pages.push_back(repository() / "README.md");
  pages.push_back(repository() / "CHANGELOG.md");
  std::erase_if(pages, [](const std::filesystem::path& page) { return page.extension() != ".md"; });
  for (const std::filesystem::path& page : pages) {
    const std::string text = read_bytes(page);
    for (std::sregex_iterator match(text.begin(), text.end(), link), end; match != end; ++match) {
      const std::filesystem::path target = match->length(1) == 0 ? page : page.parent_path() / match->str(1);
      const bool leads = std::filesystem::exists(target) &&
                         (target.extension() != ".md" || anchors_of(target).contains(match->str(2)));
      EXPECT_TRUE(leads) << page << ": " << match->str();
    }
  }
}

}  // namespace
}  // namespace faultline::testing
