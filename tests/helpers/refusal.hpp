#pragma once

#include <string>

#include "support/error.hpp"

namespace faultline::testing {

/// The message of the InputError that the call throws, or "accepted".
template <typename Call>
std::string refusal(Call call) {
  try {
    call();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

}  // namespace faultline::testing
