#pragma once

#include <string>

#include "false_pass/audit_model.hpp"
#include "support/place.hpp"

// The file that `audit --train` writes: one JSON object, which docs/methods/audit.md describes.
namespace faultline::false_pass {

std::string audit_model_text(const AuditModel& model);

/// Throws InputError for anything that could not give every product a score from 0 to 1.
AuditModel read_audit_model(const SourceText& source);

}  // namespace faultline::false_pass
