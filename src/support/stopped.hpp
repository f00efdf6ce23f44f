#pragma once

namespace faultline {

/// Thrown when a stop request ends a step, which then has no verdict.
struct Stopped {};

}  // namespace faultline
