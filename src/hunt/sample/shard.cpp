#include "hunt/sample/shard.hpp"

#include <fmt/core.h>

#include <charconv>
#include <set>

#include "support/error.hpp"

namespace faultline::hunt {

Shard parse_shard(std::string_view text) {
  const auto number_in = [](std::string_view digits) {
    std::size_t number = 0;
    return std::from_chars(digits.begin(), digits.end(), number).ptr == digits.end() ? number : 0;
  };
  const std::size_t slash = text.find('/');
  const Shard shard{number_in(text.substr(0, slash)), number_in(text.substr(slash + 1))};
  if (slash == std::string_view::npos || shard.number < 1 || shard.number > shard.count) {
    throw InputError(fmt::format("--shard takes I/N with I from 1 to N, not '{}'", text),
                     "for the first of four, write --shard 1/4");
  }
  return shard;
}

Sample share_of(const Sample& products, Shard shard) {
  Sample share;
  std::set<Configuration> dealt;
  for (const Configuration& product : products) {
    const bool ours = dealt.size() % shard.count == shard.number - 1;
    if (dealt.insert(product).second && ours) share.push_back(product);
  }
  return share;
}

}  // namespace faultline::hunt
