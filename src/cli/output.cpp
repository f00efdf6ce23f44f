#include "cli/output.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace faultline::cli {

void print_json(const nlohmann::ordered_json& result) {
  nlohmann::ordered_json object{{"format", 1}};
  object.update(result);
  // Error lines of users' programs need not be UTF-8.
  fmt::print("{}\n", object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void print_warning(const Notice& notice) { fmt::print(stderr, "{}\n", render(notice, "warning")); }

}  // namespace faultline::cli
