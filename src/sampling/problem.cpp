#include "sampling/problem.hpp"

namespace faultline::sampling {

double Problem::tuples(std::size_t size) const {
  double count = 1;
  for (std::size_t chosen = 0; chosen < size; ++chosen) {
    count = count * 2 * static_cast<double>(targets - chosen) / static_cast<double>(chosen + 1);
  }
  return count;
}

void Problem::list_targets(ConstWords row, std::vector<Literal>& list) const {
  list.clear();
  for_each_bit(row.first(words_for(target_literals())), [&](std::size_t code) {
    if (code < target_literals()) list.push_back(Literal::from_code(code));
  });
}

Row row_of(const Configuration& configuration) {
  Row row(2 * configuration.size());
  for (std::size_t index = 0; index < configuration.size(); ++index)
    row.set(configuration.literal(feature_at(index)).code());
  return row;
}

}  // namespace faultline::sampling
