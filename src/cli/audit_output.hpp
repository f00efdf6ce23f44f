#pragma once

#include "false_pass/audit.hpp"

namespace faultline::cli {

void print_audit_json(const Spectra& spectra, const false_pass::Audit& audit, false_pass::AuditMethod method);
void print_audit_text(const Spectra& spectra, const false_pass::Audit& audit);

/// "VERSION: ", if the version has a name.
std::string audited_version_prefix(const Spectra& spectra);

}  // namespace faultline::cli
