#pragma once

#include <string_view>

#include "source/parsing/syntax_tree.hpp"

// Names and types as declarations spell them.
namespace faultline::source {

/// One of the things that a declaration or a parameter declares.
struct Declarator {
  SyntaxNode name;        ///< may be qualified, or a structured binding
  SyntaxNode value;       ///< its initialiser
  SyntaxNode parameters;  ///< if it declares a function, rather than a pointer to one
  bool indirect = false;  ///< a pointer, an array or a reference
  bool reference = false;
};

Declarator read_declarator(SyntaxNode declarator);

/// "Map" for `java.util.Map<K, V>[]`, "node" for `struct node`, "f" for `a::B::f<int>`.
std::string_view simple_name(SyntaxNode name);

/// "B" for `a::B::f`; empty for a name without a qualifier.
std::string_view qualifier_of(SyntaxNode name);

/// A number, a truth value or another type that has no parts.
bool is_scalar_type(SyntaxNode type);

/// Whether a C or C++ declaration has this storage class, such as "static".
bool has_storage(SyntaxNode declaration, std::string_view storage);

}  // namespace faultline::source
