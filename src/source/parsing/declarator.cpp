#include "source/parsing/declarator.hpp"

#include <algorithm>

namespace faultline::source {

Declarator read_declarator(SyntaxNode declarator) {
  Declarator found;
  if (declarator.kind() == "init_declarator") {
    found.value = declarator.field("value");
  } else if (const SyntaxNode name = declarator.field("name");
             name && declarator.kind() != "qualified_identifier" && declarator.kind() != "template_function") {
    const bool is_array = static_cast<bool>(declarator.field("dimensions"));
    return {.name = name, .value = declarator.field("value"), .indirect = is_array};
  }
  for (SyntaxNode part = declarator; part;) {
    const std::string_view kind = part.kind();
    if (!kind.ends_with("_declarator") || kind == "structured_binding_declarator") {
      found.name = part;
      break;
    }
    if (kind == "function_declarator") {
      found.parameters = part.field("parameters");
    } else if (kind == "pointer_declarator" || kind == "array_declarator" || kind == "reference_declarator") {
      // The derivation nearest to the name says what it is: `*f()` is a function and `(*f)()` a pointer.
      found.parameters = {};
      found.indirect = true;
      found.reference = kind == "reference_declarator";
    }
    const SyntaxNode inner = part.field("declarator");
    part = inner ? inner : part.first_child();
  }
  return found;
}

std::string_view simple_name(SyntaxNode name) {
  for (;;) {
    const std::string_view kind = name.kind();
    if (kind == "identifier" || kind == "type_identifier" || kind == "field_identifier") return name.text();
    if (kind == "generic_type" || kind == "destructor_name" || kind == "dependent_name") {
      name = name.first_child();
    } else if (kind == "scoped_type_identifier" || kind == "annotated_type") {
      name = name.last_child();
    } else if (kind == "array_type") {
      name = name.field("element");
    } else if (kind == "type_descriptor") {
      name = name.field("type");
    } else if (kind.ends_with("_specifier") || name.field("name")) {
      name = name.field("name");
    } else {
      return name.text();
    }
  }
}

std::string_view qualifier_of(SyntaxNode name) {
  std::string_view qualifier;
  for (; name.kind() == "qualified_identifier"; name = name.field("name")) qualifier = simple_name(name.field("scope"));
  return qualifier;
}

bool is_scalar_type(SyntaxNode type) {
  const std::string_view kind = type.kind();
  return kind == "primitive_type" || kind == "sized_type_specifier" || kind == "enum_specifier" ||
         kind == "integral_type" || kind == "floating_point_type" || kind == "boolean_type";
}

bool has_storage(SyntaxNode declaration, std::string_view storage) {
  return std::ranges::any_of(declaration.children(), [storage](SyntaxNode child) {
    return child.kind() == "storage_class_specifier" && child.text() == storage;
  });
}

}  // namespace faultline::source
