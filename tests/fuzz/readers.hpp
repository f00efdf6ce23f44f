#pragma once

#include <map>
#include <string>

// Every parser that we wrote, behind one signature, for the fuzzer and for the test that replays its findings.
namespace faultline::testing {

/// Gives the bytes to each parser of one family. A refusal is fine; a crash, a hang or another exception is a finding.
/// Returns whether any of the parsers accepted them.
using Reader = bool (*)(const std::string& bytes);

/// By the name of their folder in `seeds/`.
const std::map<std::string, Reader>& readers();

}  // namespace faultline::testing
