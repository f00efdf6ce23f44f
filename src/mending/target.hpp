#pragma once

#include "build_systems/file_edits.hpp"
#include "hunt/findings/findings.hpp"
#include "scanning/unit_reader.hpp"

namespace faultline::mending {

/// Another finding of the same hunt.
struct OtherFinding {
  Interaction interaction;
  Strings tests;  ///< those that fail with it
};

/// One cause, as the last hunt recorded it.
struct Target {
  std::string id;
  std::vector<Interaction> branches;
  bool is_confirmed = false;
  bool fails_to_build = false;
  std::string errors;            ///< the tools' messages
  std::vector<FileLine> places;  ///< that the guards or the locations name, the use first
  std::optional<experiments::Guess> guess;
  std::vector<OtherFinding> others;
  bool is_from_part = false;  ///< the hunt did not look at all of the project, so there may be more
};

/// A patch that is not yet verified.
struct Candidate {
  hunt::Patch::Kind kind = hunt::Patch::Kind::source;
  std::string summary;    ///< what it does, such as "widens the guard of 'f'"
  scanning::Texts texts;  ///< of the files that it changes
  Interaction implied;    ///< options that it turns on in the faulty products
  bool is_guess = false;
};

/// The file's text with the changes so far.
std::string text_of(const project::Project& project, const scanning::Texts& texts, const std::string& file);

/// The new lines get the file's line ends. Of edits that touch the same lines, only the first is made.
void apply_edits(const project::Project& project, const build_systems::FileEdits& edits, scanning::Texts& texts);

Candidate candidate_of(const project::Project& project, hunt::Patch::Kind kind, std::string summary,
                       const build_systems::FileEdits& edits);

}  // namespace faultline::mending
