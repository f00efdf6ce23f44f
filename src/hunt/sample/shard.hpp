#pragma once

#include <string_view>

#include "model/configuration.hpp"

namespace faultline::hunt {

/// One of several hunts that divide a sample among them.
struct Shard {
  std::size_t number = 1;  ///< from 1
  std::size_t count = 1;
};

/// Reads "2/4". Throws InputError.
Shard parse_shard(std::string_view text);

/// Every `count`-th product, repeats aside, so that shares differ by at most one.
Sample share_of(const Sample& products, Shard shard);

}  // namespace faultline::hunt
