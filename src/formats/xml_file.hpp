#pragma once

#include <cstddef>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "formats/scanner.hpp"

namespace faultline::formats {

/// A parsed XML document that can point into its text. For the readers of this folder only.
class XmlFile {
 public:
  /// Throws InputError unless the text is well-formed.
  explicit XmlFile(SourceText source);
  XmlFile(const XmlFile&) = delete;
  XmlFile& operator=(const XmlFile&) = delete;

  [[nodiscard]] const SourceText& source() const { return source_; }
  [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
  [[nodiscard]] std::size_t line_at(std::size_t offset) const { return lines_.line_at(offset); }
  [[nodiscard]] std::size_t line(pugi::xml_node element) const { return line_at(tag(element).offset); }

  /// The element's name.
  [[nodiscard]] Token tag(pugi::xml_node element) const { return token(element.name()); }
  /// Each of these throws InputError if what it asks for is missing or empty.
  [[nodiscard]] Token attribute(pugi::xml_node element, const char* name) const;
  [[nodiscard]] Token text(pugi::xml_node element) const;
  [[nodiscard]] pugi::xml_node child(pugi::xml_node element, std::string_view name) const;
  /// False if absent. Throws InputError for a value that is not Boolean.
  [[nodiscard]] bool flag(pugi::xml_node element, const char* name) const;

  [[noreturn]] void fail(pugi::xml_node element, std::string message, std::string fix = {}) const;

 private:
  [[nodiscard]] Token token(const char* text) const;

  SourceText source_;
  LineIndex lines_;
  std::string buffer_;  ///< parsed in place, so that a string's address gives its offset
  pugi::xml_document document_;
};

bool looks_like_xml(std::string_view text);

/// Without the namespace prefix.
std::string_view local_name(pugi::xml_node element);

/// The child elements with this local name, or all of them.
std::vector<pugi::xml_node> child_elements(pugi::xml_node parent, std::string_view name = {});

/// The document, indented, after an XML declaration.
std::string xml_text(const pugi::xml_document& document);

/// An attribute that counts something. Throws InputError if it is missing or no such number.
std::size_t whole_number(const XmlFile& xml, pugi::xml_node element, const char* name);

}  // namespace faultline::formats
