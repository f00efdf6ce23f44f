// The rules that a crate states besides its table of features.
#pragma once

#include <nlohmann/json.hpp>

#include "build_systems/options/draft.hpp"

namespace faultline::build_systems {

/// Those for cargo-all-features and cargo-feature-combinations in its metadata, and `compile_error!` under a `cfg` in
/// its top file. The names of its features in the draft start with `prefix`.
void add_cargo_rules(const nlohmann::json& package, const std::string& prefix, const Formula& is_built, Draft& draft);

/// Whether its sources have a test, or an example in their documentation.
bool has_rust_tests(const nlohmann::json& package);

}  // namespace faultline::build_systems
