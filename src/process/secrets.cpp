#include "process/secrets.hpp"

#include <algorithm>

#include "support/pattern.hpp"
#include "support/wording.hpp"

namespace faultline::process {
namespace {

/// Shorter values, such as "1" or "true", would mask ordinary words.
constexpr std::size_t shortest_secret = 6;

bool is_secret_name(const std::string& name) {
  static const Pattern secret(
      "(?i)TOKEN|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|APIKEY|WEBHOOK"
      "|(^|_)(KEYS?|PASS|PAT|JWT|AUTH|AUTHORIZATION|COOKIE|DSN|BEARER)(_|$)|._PWD$");
  return secret.occurs_in(name);
}

/// The parts of a variable's value that must not be shown. A key of several lines may be printed line by line.
std::vector<std::string_view> secret_parts(const std::string& name, const std::string& value) {
  static const Pattern password_in_url(R"(://[^/\s:@]*:([^/\s@]+)@)");
  std::vector<std::string_view> parts;
  for (const Pattern::Match& match : password_in_url.find_all(value)) parts.push_back(match[1]);
  std::error_code absent;
  const bool is_path = value.starts_with('/') && std::filesystem::exists(value, absent);
  if (!is_secret_name(name) || is_path) return parts;
  for (const std::string_view line : split_lines(value)) parts.push_back(trim(line));
  return parts;
}

}  // namespace

SecretMask::SecretMask(const Environment& variables) {
  for (const auto& [name, value] : variables) {
    for (const std::string_view part : secret_parts(name, value)) {
      if (part.size() >= shortest_secret) secrets_.emplace_back(part, "[$" + name + "]");
    }
  }
  std::ranges::stable_sort(secrets_, std::greater(), [](const auto& secret) { return secret.first.size(); });
}

const SecretMask& SecretMask::inherited() {
  static const SecretMask mask(inherited_environment());
  return mask;
}

std::string SecretMask::apply(std::string text) const {
  for (const auto& [secret, replacement] : secrets_) {
    std::string masked;
    std::size_t done = 0;
    for (std::size_t at = 0; (at = text.find(secret, done)) != std::string::npos; done = at + secret.size())
      masked.append(text, done, at - done).append(replacement);
    if (done > 0) text = masked.append(text, done);
  }
  return text;
}

}  // namespace faultline::process
