#include "coverage/java_stack.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

#include "support/wording.hpp"

namespace faultline::coverage {
namespace {

/// Reads "at app//bank.Account.pay(Account.java:12)". JUnit 5's console leaves out the "at".
std::optional<JavaFrame> read_java_frame(std::string_view text) {
  const std::size_t open = text.find('(');
  const std::size_t colon = text.rfind(':');
  if (!text.ends_with(')') || open == std::string_view::npos) return std::nullopt;
  if (text.ends_with("(Native Method)") || text.ends_with("(Unknown Source)")) return JavaFrame{};
  JavaFrame frame;
  if (colon == std::string_view::npos || colon < open) return std::nullopt;
  if (std::from_chars(&text[colon + 1], &text.back(), frame.line).ptr != &text.back()) return std::nullopt;
  std::string_view method = text.substr(0, open);
  method.remove_prefix(method.find_last_of(" \t/") + 1);
  frame.class_name = method.substr(0, method.rfind('.'));
  std::ranges::replace(frame.class_name, '.', '/');
  return frame;
}

}  // namespace

std::vector<std::vector<JavaFrame>> find_java_stacks(std::string_view output) {
  std::vector<std::vector<JavaFrame>> stacks;
  bool in_trace = false;
  bool is_cause = false;
  std::size_t position = 0;
  for (const std::string_view line : split_lines(output)) {
    const std::optional<JavaFrame> frame = read_java_frame(trim(line));
    if (!frame) {
      is_cause = (is_cause && !in_trace) || (!stacks.empty() && trim(line).starts_with("Caused by:"));
      in_trace = false;
      continue;
    }
    if (!in_trace) {
      if (!is_cause) stacks.emplace_back();
      position = 0;
      in_trace = true;
    }
    if (frame->line != 0) stacks.back().insert(stacks.back().begin() + position++, *frame);
  }
  return stacks;
}

}  // namespace faultline::coverage
