#pragma once

#include <toml++/toml.h>

#include <optional>
#include <string>
#include <vector>

#include "support/place.hpp"

namespace faultline::project {

/// Throws InputError for bad syntax.
toml::table parse_settings(const SourceText& source);

/// One table of faultline.toml. Every getter throws InputError, with a caret, for a value of the wrong kind.
class SettingsTable {
 public:
  SettingsTable(const SourceText& source, const toml::table* table, std::string name)
      : source_(&source), table_(table), name_(std::move(name)) {}

  /// Refuses any other key, and suggests the one that was meant.
  void allow(const std::vector<std::string>& keys) const;

  [[nodiscard]] bool exists() const { return table_ != nullptr; }
  [[nodiscard]] bool has(const std::string& key) const { return exists() && table_->contains(key); }
  [[nodiscard]] std::vector<std::string> keys() const;
  /// Of the key, or of the table if it lacks the key.
  [[nodiscard]] Place place(const std::string& key = {}) const;

  /// Of one string in the key's list.
  [[nodiscard]] Place place(const std::string& key, std::size_t item) const;

  [[nodiscard]] SettingsTable table(const std::string& key) const;
  /// Each [[key]].
  [[nodiscard]] std::vector<SettingsTable> tables(const std::string& key) const;
  /// Empty if it is missing.
  [[nodiscard]] std::string text(const std::string& key) const;
  /// A string as it stands, even an empty one, or a whole number in digits.
  [[nodiscard]] std::string verbatim(const std::string& key) const;
  /// A single string counts as a list of one.
  [[nodiscard]] std::vector<std::string> texts(const std::string& key) const;
  [[nodiscard]] std::optional<double> positive_number(const std::string& key) const;
  [[nodiscard]] std::optional<bool> truth(const std::string& key) const;
  /// A whole number from 1.
  [[nodiscard]] std::optional<std::size_t> count(const std::string& key) const;

 private:
  [[noreturn]] void refuse(const std::string& key, const std::string& kind, const std::string& example) const;

  const SourceText* source_;
  const toml::table* table_;
  std::string name_;
};

}  // namespace faultline::project
