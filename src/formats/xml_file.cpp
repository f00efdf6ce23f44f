#include "formats/xml_file.hpp"

#include <fmt/core.h>

#include <charconv>
#include <sstream>
#include <utility>

#include "support/wording.hpp"

namespace faultline::formats {

XmlFile::XmlFile(SourceText source) : source_(std::move(source)), lines_(source_.text), buffer_(source_.text + '\n') {
  const pugi::xml_parse_result result =
      document_.load_buffer_inplace(buffer_.data(), buffer_.size(), pugi::parse_default, pugi::encoding_utf8);
  if (result) return;
  const std::size_t last = source_.text.find_last_not_of(" \t\n");
  fail_at(source_, {.offset = std::min(static_cast<std::size_t>(result.offset), last), .length = 1},
          "this is not well-formed XML: " + lower_case(result.description()),
          "check that the file is whole and that every tag and quote is closed");
}

Token XmlFile::attribute(pugi::xml_node element, const char* name) const {
  const char* value = element.attribute(name).value();
  if (*value == '\0') {
    fail(element, fmt::format("<{}> has no {}", local_name(element), name), fmt::format("add {}=\"...\"", name));
  }
  return token(value);
}

Token XmlFile::text(pugi::xml_node element) const {
  const char* value = element.text().get();
  if (trim(value).empty()) fail(element, fmt::format("<{}> is empty", local_name(element)), "fill it in");
  return token(value);
}

pugi::xml_node XmlFile::child(pugi::xml_node element, std::string_view name) const {
  const std::vector<pugi::xml_node> found = child_elements(element, name);
  if (found.empty()) fail(element, fmt::format("<{}> has no <{}>", local_name(element), name), "add it");
  if (found.size() > 1) fail(found[1], fmt::format("<{}> has a second <{}>", local_name(element), name), "keep one");
  return found.front();
}

bool XmlFile::flag(pugi::xml_node element, const char* name) const {
  const std::string value = lower_case(trim(element.attribute(name).value()));
  if (value.empty() || value == "false" || value == "0") return false;
  if (value == "true" || value == "1") return true;
  fail_at(source_, attribute(element, name), fmt::format("{} cannot be '{}'", name, value), "write true or false");
}

void XmlFile::fail(pugi::xml_node element, std::string message, std::string fix) const {
  fail_at(source_, tag(element), std::move(message), std::move(fix));
}

Token XmlFile::token(const char* text) const {
  const std::string_view view(text);
  return {std::string(view), static_cast<std::size_t>(text - buffer_.data()), view.size()};
}

bool looks_like_xml(std::string_view text) { return trim(text).starts_with('<'); }

std::string_view local_name(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.substr(name.find(':') + 1);  // npos + 1 is the start
}

std::vector<pugi::xml_node> child_elements(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> elements;
  for (const pugi::xml_node node : parent.children()) {
    if (node.type() == pugi::node_element && (name.empty() || local_name(node) == name)) elements.push_back(node);
  }
  return elements;
}

std::string xml_text(const pugi::xml_document& document) {
  std::ostringstream text;
  text << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  document.save(text, "  ", pugi::format_indent | pugi::format_no_declaration);
  return std::move(text).str();
}

std::size_t whole_number(const XmlFile& xml, pugi::xml_node element, const char* name) {
  const std::string_view text = trim(element.attribute(name).value());
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) {
    fail_at(xml.source(), xml.attribute(element, name), fmt::format("{} cannot be '{}'", name, text),
            "it must be a whole number, 0 or more");
  }
  return number;
}

}  // namespace faultline::formats
