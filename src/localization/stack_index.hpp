#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "spectra/file_index.hpp"
#include "spectra/spectra.hpp"

namespace faultline::localization {

/// Finds statements from the frames of stacks, whose files may be named in another way than the statements'.
class StackIndex {
 public:
  /// Does no work if no test has a stack.
  explicit StackIndex(const Spectra& spectra);

  [[nodiscard]] Bits on_stack(std::span<const FileLine> stack) const;

  /// Adds to each statement how near it stands to the frames: 1 on the line of the innermost frame that is in the code,
  /// and less with the square of the distance in statements and in frames. False if no frame is in the code.
  bool add_closeness(std::span<const FileLine> stack, std::vector<double>& closeness) const;

 private:
  struct Entry {
    std::size_t line = 0;
    std::size_t statement = 0;
  };

  /// In the order of their lines.
  [[nodiscard]] std::span<const Entry> statements_in(const std::string& file) const;

  std::size_t statement_count_;
  FileIndex files_;
  std::map<std::string, std::vector<Entry>> by_file_;
};

}  // namespace faultline::localization
