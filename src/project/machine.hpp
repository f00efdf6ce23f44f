#pragma once

#include <map>
#include <set>
#include <string>

#include "project/project.hpp"

namespace faultline::project {

/// Adds the variables that a script, a Makefile or a program's source reads, such as NAME in `$NAME`, `$ENV{NAME}` and
/// `getenv("NAME")`.
void add_variables_named_in(std::string_view text, std::set<std::string>& names);

/// What verdicts depend on outside the project, as far as that is known before a build: the programs on the PATH, the
/// names of the installed headers and libraries, and the variables. `named_in_files` are those that the project's files
/// read. Each hash stands under a description, such as "the variable CC".
std::map<std::string, std::string> machine_inputs(const Project& project, const std::set<std::string>& named_in_files);

}  // namespace faultline::project
