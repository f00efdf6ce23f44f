#include "source/library_effects.hpp"

#include "source/words.hpp"
#include "support/wording.hpp"

namespace faultline::source {

bool library_changes_object(std::string_view method) {
  return !starts_with_one_of(method, {"get", "is", "has", "to", "contains", "equals", "compare", "print", "find",
                                      "index", "starts", "ends", "sub"}) &&
         !method.ends_with("Value") &&
         !is_one_of(method, {"size",    "length", "empty",    "count",  "at",   "charAt", "front",  "back",     "c_str",
                             "begin",   "end",    "iterator", "stream", "peek", "keySet", "values", "entrySet", "clone",
                             "valueOf", "max",    "min",      "abs",    "trim", "split",  "format"});
}

bool library_changes_argument(Language language, std::string_view function, std::size_t position) {
  if (language == Language::java) {
    if (function == "arraycopy") return position == 2;
    return position == 0 && is_one_of(function, {"sort", "shuffle", "reverse", "fill", "swap", "read", "nextBytes"});
  }
  if (function.starts_with("__builtin_")) function.remove_prefix(std::string_view("__builtin_").size());
  if (is_one_of(function, {"memcpy", "memmove", "memset", "strcpy", "strncpy", "strcat", "strncat", "sprintf",
                           "snprintf", "vsnprintf", "qsort", "fgets", "fread", "free", "realloc"})) {
    return position == 0;
  }
  if (starts_with_one_of(function, {"strto"})) return position == 1;
  return !is_assertion(function) &&
         !starts_with_one_of(
             function, {"str", "mem", "printf", "fprintf", "vfprintf", "put", "fput", "fwrite", "write", "ato", "is",
                        "expect", "malloc", "calloc", "push_", "emplace", "insert", "find"});
}

bool is_assertion(std::string_view name) {
  const std::string lower = lower_case(name);
  return lower.find("assert") != std::string::npos ||
         starts_with_one_of(name, {"EXPECT", "REQUIRE", "CHECK", "FAIL", "ADD_FAILURE", "VERIFY", "BOOST_CHECK",
                                   "BOOST_REQUIRE", "BOOST_TEST", "fail_", "_fail", "ResultBuilder"}) ||
         is_one_of(name, {"fail", "verify", "abort"});
}

}  // namespace faultline::source
