#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "report/page/parts.hpp"
#include "report/printable.hpp"
#include "report/views.hpp"

namespace faultline::report {
namespace {

std::string html_text(const std::string& text) {
  std::string escaped;
  for (const char byte : printable(text)) escaped += byte == '<' ? "&lt;" : byte == '&' ? "&amp;" : std::string{byte};
  return escaped;
}

/// Without a '<', nothing in the data can end its element.
std::string script_data(const Record& record) {
  std::string escaped;
  for (const char byte : record.dump()) byte == '<' ? escaped += "\\u003c" : escaped += byte;
  return escaped;
}

}  // namespace

std::string html_report(const Record& record) {
  const PageParts parts = page_parts();
  return fmt::format(fmt::runtime(parts.skeleton), fmt::arg("project", html_text(record.at("project"))),
                     fmt::arg("summary", html_text(record.at("summary"))), fmt::arg("record", script_data(record)),
                     fmt::arg("style", parts.style), fmt::arg("script", parts.script));
}

}  // namespace faultline::report
