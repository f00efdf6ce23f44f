#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace faultline::source {

/// A piece of code that runs as a whole.
struct Function {
  enum class Kind : std::uint8_t {
    function,     ///< or method
    constructor,  ///< or destructor; named as its class
    initializer,  ///< the declaration of a field or a global, named as it; without a name, a Java initialiser block
    macro,        ///< a `#define` with parameters, in text that was not preprocessed
    test_macro,   ///< the body after `TEST(Suite, Name)`, `TEST_CASE("name")` and their like
  };

  Kind kind = Kind::function;
  std::string name;
  std::string owner;  ///< its class, without package, namespace or outer class; the suite or fixture of a test macro
  std::string scope;  ///< what stands before the name in full: "package.Outer$Inner", "space::Class"
  std::vector<std::string> annotations;  ///< Java's, without "@" and package; for a test macro, the macro's name
  std::string tokens;                    ///< its text without comments, one space after each token
  std::uint64_t fingerprint = 0;         ///< a hash of the tokens
};

}  // namespace faultline::source
