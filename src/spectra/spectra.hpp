#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "model/bits.hpp"
#include "model/configuration.hpp"
#include "spectra/statement_set.hpp"

// What the tests of a product line's products executed, and how they ended. Everywhere a statement is an index into
// Spectra::statements, and a `Bits` of statements has that list's size.
namespace faultline {

/// A line of a source file. The file is empty and the line 0 where they are unknown.
struct FileLine {
  std::string file;
  std::size_t line = 0;

  auto operator<=>(const FileLine&) const = default;
};

/// A line of code that keeps its identity across products.
struct Statement {
  std::string id;  ///< "file:line", or "Feature.Class.line" in feature-composed code
  FileLine place;  ///< where a maintainer edits it

  bool operator==(const Statement&) const = default;
};

/// One test, run in one product.
struct TestRun {
  std::string name;
  bool passed = true;
  StatementSet covers;
  std::string signature;        ///< of its failure, if known
  std::vector<FileLine> stack;  ///< of its crash or failed assertion, innermost first, if known

  bool operator==(const TestRun&) const = default;
};

/// Where composition put a statement in a product's own sources.
struct ComposedLine {
  FileLine place;
  std::size_t statement = 0;

  bool operator==(const ComposedLine&) const = default;
};

/// Where the source text is, for those who slice it. All lists are empty if that is unknown.
struct SourcePaths {
  std::string root;                ///< the folder from which these paths and all places start
  std::vector<std::string> code;   ///< files or folders
  std::vector<std::string> tests;  ///< likewise
  /// Empty if each statement stands at its own place.
  std::vector<ComposedLine> composed;

  bool operator==(const SourcePaths&) const = default;
};

struct Product {
  std::string name;
  Configuration configuration;  ///< over Spectra::features
  bool failed = false;          ///< true whenever one of its tests failed
  Bits contains;                ///< executed or not; includes all that its tests cover
  std::vector<TestRun> tests;
  SourcePaths sources;  ///< if it has its own; otherwise Spectra::sources applies

  bool operator==(const Product&) const = default;
};

/// What isolation found out about one fault.
struct KnownFault {
  std::string signature;    ///< that of its failed tests
  Interaction interaction;  ///< over Spectra::features

  bool operator==(const KnownFault&) const = default;
};

/// All that a method may know about one version of a system.
struct Spectra {
  std::string system;
  std::string version;
  std::vector<std::string> features;
  std::vector<Statement> statements;
  std::vector<Product> products;
  std::vector<KnownFault> faults;  ///< empty unless a hunt isolated them
  SourcePaths sources;

  bool operator==(const Spectra&) const = default;
};

/// A bug that was put in on purpose.
struct SeededBug {
  std::string statement;  ///< an identifier, which need not be among the spectra's
  std::string mutation;

  bool operator==(const SeededBug&) const = default;
};

/// Spectra with the answer, where it is known. Methods take the spectra alone; only scoring reads the bugs.
struct LabelledSpectra {
  Spectra spectra;
  std::vector<SeededBug> bugs;

  bool operator==(const LabelledSpectra&) const = default;
};

/// The statement "file:line".
Statement statement_at(FileLine place);

/// The place that an identifier of the form "file:line" names; unknown for any other.
FileLine place_in_identifier(std::string_view id);

/// What some test of the product executes.
Bits executed(const Product& product);

/// What some failed test of the product executes.
Bits executed_by_failed_tests(const Product& product);

/// The statements of failing products, executed or not.
Bits candidates(const Spectra& spectra);

/// The statements that every product has.
Bits common_statements(const Spectra& spectra);

/// The product's own, or else those of all products.
const SourcePaths& sources_of(const Spectra& spectra, const Product& product);

std::size_t count_failed_tests(const Product& product);
std::size_t count_failed_tests(const Spectra& spectra);

/// The statements that hold the bugs.
Bits buggy_statements(const LabelledSpectra& labelled);

}  // namespace faultline
