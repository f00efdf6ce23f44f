#pragma once

#include "coverage/llvm_files.hpp"
#include "coverage/product_sources.hpp"
#include "coverage/test_coverage.hpp"

namespace faultline::coverage {

/// By line, from 1: whether it holds code of the crate. Comments, lone brackets and its own tests do not.
std::vector<bool> rust_code_lines(std::string_view text);

/// The Rust in a build that had the variables of `rust_environment`.
class RustBuild {
 public:
  /// Enters the statements into `sources`, and keeps a reference to it.
  RustBuild(ProductSources& sources, Warn warn);

  /// From the profiles in the folder. The place of a panic is found in `output`.
  [[nodiscard]] TestCoverage read_test(const std::filesystem::path& folder, std::string_view output) const;

 private:
  struct Function {
    llvm::Function mapping;
    std::vector<std::vector<std::uint32_t>> statements;  ///< by region
  };

  std::optional<std::uint32_t> statement_at(const std::string& file, std::size_t line);
  void add_function(const llvm::FunctionId& id, llvm::Function mapping);

  ProductSources* sources_;
  Warn warn_;
  std::map<llvm::FunctionId, Function> functions_;
  std::map<std::string, std::vector<bool>> code_lines_;
  std::map<FileLine, std::uint32_t> statements_;  ///< by absolute paths
};

}  // namespace faultline::coverage
