#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "report/finding_text.hpp"
#include "report/printable.hpp"
#include "report/views.hpp"
#include "support/text_file.hpp"
#include "support/wording.hpp"

namespace faultline::report {
namespace {

/// GitHub refuses a job's summary above 1 MiB.
constexpr std::size_t longest_markdown = 900'000;

/// More backticks than the text has in a row.
std::string fence_for(const std::string& text, std::size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != std::string::npos) fence += '`';
  return fence;
}

/// All text of the user's goes through this or `code_block`, where Markdown has no syntax.
std::string code_span(const std::string& text) {
  std::string line = printable(text);
  std::ranges::replace(line, '\n', ' ');
  const std::string fence = fence_for(line, 1);
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 || line.empty() ? " " : "", line);
}

std::string code_block(const std::string& text, std::string_view language = "text") {
  return fmt::format("{0}{2}\n{1}\n{0}\n\n", fence_for(text, 3), printable(trim(text)), language);
}

std::string markdown_finding(const Record& finding, const Record& hunt) {
  constexpr std::size_t most_places = 5;
  std::string text =
      fmt::format("### {} {}: {}{}\n\n- {}: {}\n", finding_label(finding), finding.at("number").dump(),
                  code_span(finding.at("title")), finding.at("confirmed") == true ? "" : " (not confirmed)",
                  code_span(failing_step(finding)), code_span(finding.at("signature")));
  if (!finding.at("reason").get<std::string>().empty()) text += "- Reason: " + code_span(finding.at("reason")) + '\n';
  if (finding.contains("constraint")) text += "- Add to the model: " + code_span(finding.at("constraint")) + '\n';
  std::vector<std::string> places;
  for (const Record& location : finding.at("locations")) {
    if (places.size() < most_places) places.push_back(code_span(location_text(location)));
  }
  if (!places.empty()) text += fmt::format("- Most suspicious: {}\n", fmt::join(places, ", "));
  std::size_t passes = 0;
  for (const Record& pass : hunt.at("false_passing")) passes += pass.at("fault") == finding.at("number") ? 1 : 0;
  if (passes > 0) text += fmt::format("- {} may have it too\n", counted(passes, "passing configuration"));
  for (const std::string& remark : explanation_of(finding)) text += "- " + code_span(remark) + '\n';
  text += "- Reproduce: " + code_span(finding.at("reproduce")) + '\n';
  const Record patches = finding.value("patches", Record::array());
  if (!patches.empty()) {
    text += "- A verified patch " + code_span(patches[0].at("summary")) + "\n\n" +
            code_block(patches[0].at("diff"), "diff");
  } else {
    const std::string mend = finding.value("mend", "");
    text += mend.empty() ? "\n" : "- Look for a patch: " + code_span(mend) + "\n\n";
  }
  const std::string errors = finding.at("error_lines");
  if (trim(errors).empty()) return text;
  return text + "<details><summary>Error lines</summary>\n\n" + code_block(errors) + "</details>\n\n";
}

/// Under `--since` they name the user's files.
std::string markdown_totals(const Record& record) {
  const std::string totals = record.at("totals");
  return record.at("hunt").value("since", Record()).is_null() ? totals : code_block(totals);
}

std::string markdown_gaps(const Record& record) {
  std::string lines;
  for (const Record& gap : record.value("gaps", Record::array()))
    lines += fmt::format("{} {}\n", gap.at("what").get<std::string>(), gap.at("next").get<std::string>());
  return lines.empty() ? lines : "**Not tested**\n\n" + code_block(lines);
}

std::string markdown_remarks(const Record& hunt) {
  std::string text;
  for (const Record& gone : hunt.at("accepted_gone")) {
    text += fmt::format("- **Gone:** the accepted fault {}. Remove it from `faultline.toml`, line {}.\n",
                        code_span(gone.at("title")), gone.at("line").dump());
  }
  for (const Record& fault : hunt.at("accepted_unchecked"))
    text += fmt::format("- **Not checked:** the accepted fault {}.\n", code_span(fault.at("title")));
  for (const Record& option : hunt.value("without_effect", Record::array()))
    text += fmt::format("- **Without effect:** {}.\n", code_span(option));
  for (const Record& flaky : hunt.at("flaky")) {
    const std::string test = flaky.at("test");
    text += fmt::format("- **Flaky:** {}: {}\n", test.empty() ? "the build" : code_span(test),
                        code_span(flaky.at("signature")));
  }
  return text.empty() ? text : text + '\n';
}

}  // namespace

std::string markdown_report(const Record& record) {
  std::string text = fmt::format("## faultline on {}: {}\n\n{}\n", code_span(record.at("project")),
                                 record.at("verdict").get<std::string>(), markdown_totals(record));
  text += markdown_gaps(record) + markdown_remarks(record.at("hunt"));
  std::size_t left_out = 0;
  for (const bool fails_the_job : {true, false}) {
    for (const Record& finding : entries_in(record)) {
      if (is_new_fault(finding) != fails_the_job) continue;
      const std::string section = markdown_finding(finding, record.at("hunt"));
      if (text.size() + section.size() > longest_markdown) {
        ++left_out;
      } else {
        text += section;
      }
    }
  }
  return left_out == 0 ? text : text + fmt::format("`report.html` has {}.\n", counted(left_out, "more finding"));
}

}  // namespace faultline::report
