#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "support/place.hpp"

namespace faultline {

/// A message for the user: what is wrong, where, and how to put it right.
struct Notice {
  std::string message;
  std::string fix;
  Place place;
};

/// Lays a notice out as compilers do, with the line and a caret where the place has them.
std::string render(const Notice& notice, std::string_view severity = "error");

/// Receives problems that do not stop the work.
using Warn = std::function<void(const Notice&)>;

/// Ends a command with a notice. what() is the rendered text.
class Error : public std::runtime_error {
 public:
  explicit Error(Notice notice);
  [[nodiscard]] const Notice& notice() const { return notice_; }

 private:
  Notice notice_;
};

/// The user's arguments or files are wrong: exit status 2.
class InputError : public Error {
 public:
  explicit InputError(std::string message, std::string fix = {});
  InputError(Place place, std::string message, std::string fix = {});
};

/// The input is fine, but the work cannot be finished: exit status 3.
class UnfinishedError : public Error {
 public:
  explicit UnfinishedError(std::string message, std::string fix = {});
};

}  // namespace faultline
