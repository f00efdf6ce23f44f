#pragma once

// Runs and their parts as bytes, for the store and for the messages of Slurm's jobs. docs/state.md describes the form.

#include <string>
#include <string_view>

#include "store/run.hpp"

namespace faultline::store {

/// What a step has beyond its verdict, its duration and its error lines. Empty for a plain pass.
std::string encode_details(const toolchain::Step& step);
void decode_details(std::string_view bytes, toolchain::Step& step);

/// Without the outside files. Empty if nothing is known.
std::string encode_facts(const BuildFacts& facts);
BuildFacts decode_facts(std::string_view bytes);

/// All but the configuration.
std::string encode_run(const Run& run);
Run decode_run(std::string_view bytes);

std::string encode_step(const toolchain::Step& step);
toolchain::Step decode_step(std::string_view bytes);

}  // namespace faultline::store
