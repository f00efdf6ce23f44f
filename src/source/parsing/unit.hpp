#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "source/function.hpp"
#include "source/preprocessor/line_markers.hpp"
#include "spectra/language.hpp"

// What one text says, before its names are looked up in the rest of a product. It holds no syntax, and is the same
// for all three languages.
namespace faultline::source {

/// A node of a dependence graph: a value, a decision or a call. Each body counts its own.
using NodeId = std::uint32_t;
inline constexpr std::uint32_t no_index = UINT32_MAX;

/// `to` depends on `from`.
struct Dependence {
  NodeId from;
  NodeId to;
};

/// A line on which a node is written.
struct NodeLine {
  NodeId node;
  SourceLine line;
};

/// What stands before the dot.
struct Receiver {
  enum class Kind : std::uint8_t {
    none,      ///< no dot
    self,      ///< `this`
    base,      ///< `super`
    type,      ///< a value of the named type, or the type itself
    variable,  ///< a field or global of that name, or else a class
    result,    ///< the result of a function of that name
    unknown,
  };

  Kind kind = Kind::none;
  std::string name;
};

struct Argument {
  NodeId value;
  NodeId effect = no_index;            ///< what the call leaves in the variable passed, if it is one
  std::uint32_t parameter = no_index;  ///< the caller's own parameter through which that variable is reached
  bool shared = false;                 ///< it may be a pointer or an object, rather than a number
};

struct Call {
  enum class Kind : std::uint8_t {
    named,
    construction,  ///< of the named class
    indirect,      ///< through a local variable or an expression
    mention,       ///< Java's `Class::method`, or a call whose arguments are not known
  };

  Kind kind = Kind::named;
  std::string name;
  Receiver receiver;
  SourceLine line;
  NodeId site;    ///< that the call happens
  NodeId result;  ///< the node that uses its value
  Argument object{no_index};
  std::vector<Argument> arguments;
};

/// A use of a name that is no local variable: a field, a global, a macro, or a function whose address is taken.
struct Access {
  std::string name;
  Receiver receiver;
  SourceLine line;
  NodeId node;
  bool writes = false;
};

struct Parameter {
  NodeId value;
  NodeId effect;         ///< what the function leaves in the caller's variable
  bool changed = false;  ///< by the function itself, not counting its calls
};

/// A function with the dependences inside it.
struct Body {
  static constexpr NodeId entry = 0;
  static constexpr NodeId result = 1;  ///< what it returns or throws

  Function function;
  SourceLine first;
  SourceLine named;
  SourceLine last;
  std::string type;  ///< of the result or the variable
  bool file_local = false;
  bool variadic = false;
  std::vector<Parameter> parameters;
  std::vector<Call> calls;
  std::vector<Access> accesses;
  std::uint32_t node_count = 0;
  std::vector<Dependence> dependences;
  std::vector<NodeLine> marks;
};

struct Class {
  std::string name;
  std::string outer;
  std::vector<std::string> bases;
  std::string scope;                   ///< its name in full
  std::vector<std::string> modifiers;  ///< Java's, with its annotations and the word "interface"
};

struct TypeAlias {
  std::string name;
  std::string type;
};

struct Unit {
  Language language;
  std::vector<std::string> files;  ///< as in MappedText
  bool as_compiled = false;        ///< false for C or C++ that was not preprocessed
  std::vector<Body> bodies;
  std::vector<Class> classes;
  std::vector<TypeAlias> aliases;
};

}  // namespace faultline::source
