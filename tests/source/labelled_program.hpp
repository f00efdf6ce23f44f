#pragma once

#include <string>
#include <vector>

#include "source/slicing/slicer.hpp"

namespace faultline::testing {

/// A program whose lines of interest end in a comment such as `// @a`. Sets of lines are given by their labels, in
/// the order of the text: "a b d".
class LabelledProgram {
 public:
  explicit LabelledProgram(const std::vector<SourceText>& texts);
  LabelledProgram(const std::string& name, const std::string& text)
      : LabelledProgram(std::vector{SourceText{name, text}}) {}

  [[nodiscard]] const source::Program& program() const { return program_; }
  [[nodiscard]] const std::vector<Notice>& warnings() const { return warnings_; }

  [[nodiscard]] source::LineId line(const std::string& label) const;
  [[nodiscard]] std::string labels(const std::vector<source::LineId>& lines) const;
  [[nodiscard]] std::string backward(const std::string& label) const {
    return slice(label, source::SliceDirection::backward);
  }
  [[nodiscard]] std::string forward(const std::string& label) const {
    return slice(label, source::SliceDirection::forward);
  }
  /// "Owner.name" for each, sorted.
  [[nodiscard]] std::string callees(const std::string& function) const;

 private:
  [[nodiscard]] std::string slice(const std::string& label, source::SliceDirection direction) const;

  std::vector<Notice> warnings_;
  source::Program program_;
  std::vector<std::pair<std::string, source::LineId>> labels_;
};

}  // namespace faultline::testing
