#include "helpers/places.hpp"

namespace faultline::testing {

std::filesystem::path repository() { return FAULTLINE_ROOT; }
std::filesystem::path faultline_binary() { return FAULTLINE_BINARY; }
std::filesystem::path shared() { return repository().parent_path() / "shared"; }

}  // namespace faultline::testing
