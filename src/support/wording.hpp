#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace faultline {

/// ASCII letters in lower case, other bytes unchanged.
std::string lower_case(std::string_view text);

/// Without the white space around it.
std::string_view trim(std::string_view text);

/// Views into `text`, without their line ends.
std::vector<std::string_view> split_lines(std::string_view text);

/// An ASCII letter, a digit or an underscore.
bool is_word_character(char letter);

/// "a, b, c and 4 more".
std::string some_of(std::vector<std::string> items, std::string_view separator = ", ", std::size_t most = 3);

/// "1 build", "2 builds".
std::string counted(std::size_t count, std::string_view noun);

/// "did you mean 'X'?" for the known name nearest to a mistyped one, or `otherwise` if none is near.
std::string did_you_mean(std::string_view name, std::span<const std::string> known, std::string_view otherwise = {});

/// The index of `name` among `known`, ignoring letter case. Throws InputError that lists the choices; `what` is
/// the kind of thing chosen, such as "strategy".
std::size_t choose(std::string_view what, std::string_view name, std::span<const std::string> known);

}  // namespace faultline
