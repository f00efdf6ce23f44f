#include "project/settings_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/error.hpp"
#include "support/wording.hpp"

namespace faultline::project {
namespace {

Place place_in(const SourceText& source, const toml::source_position& position, std::size_t length = 1) {
  const std::vector<std::string_view> lines = split_lines(source.text);
  const bool known = position.line >= 1 && position.line <= lines.size();
  return {source.name, position.line, position.column, length, known ? std::string(lines[position.line - 1]) : ""};
}

}  // namespace

toml::table parse_settings(const SourceText& source) {
  try {
    return toml::parse(source.text);
  } catch (const toml::parse_error& error) {
    throw InputError(place_in(source, error.source().begin), std::string(error.description()),
                     "TOML wants key = 'text', key = 12 or key = ['a', 'b']");
  }
}

std::vector<std::string> SettingsTable::keys() const {
  std::vector<std::string> all;
  if (!exists()) return all;
  for (const auto& entry : *table_) all.emplace_back(entry.first.str());
  return all;
}

void SettingsTable::allow(const std::vector<std::string>& keys) const {
  for (const std::string& key : this->keys()) {
    if (std::ranges::count(keys, key) > 0) continue;
    throw InputError(place(key), fmt::format("unknown key '{}'{}", key, name_.empty() ? "" : " in [" + name_ + "]"),
                     did_you_mean(key, keys, fmt::format("the keys here are {}", fmt::join(keys, ", "))));
  }
}

Place SettingsTable::place(const std::string& key) const {
  if (has(key)) return place_in(*source_, table_->find(key)->first.source().begin, key.size());
  return exists() && !name_.empty() ? place_in(*source_, table_->source().begin, name_.size() + 2)
                                    : Place{source_->name};
}

Place SettingsTable::place(const std::string& key, std::size_t item) const {
  const toml::node* node = table_->get(key);
  const toml::source_region& region = (node->is_array() ? node->as_array()->get(item) : node)->source();
  return place_in(*source_, region.begin,
                  region.begin.line == region.end.line ? region.end.column - region.begin.column : 1);
}

void SettingsTable::refuse(const std::string& key, const std::string& kind, const std::string& example) const {
  throw InputError(place(key), fmt::format("'{}' must be {}", key, kind), "write " + example);
}

SettingsTable SettingsTable::table(const std::string& key) const {
  const std::string path = name_.empty() ? key : name_ + '.' + key;
  if (has(key) && !table_->get(key)->is_table())
    refuse(key, "a table", "[" + path + "] on a line of its own, and its keys below");
  return {*source_, has(key) ? table_->get_as<toml::table>(key) : nullptr, path};
}

std::vector<SettingsTable> SettingsTable::tables(const std::string& key) const {
  if (!has(key)) return {};
  const toml::array* array = table_->get_as<toml::array>(key);
  if (array == nullptr || (!array->empty() && !array->is_array_of_tables()))
    refuse(key, "a list of tables", "[[" + key + "]] above each, and its keys below");
  std::vector<SettingsTable> all;
  for (const toml::node& item : *array) all.emplace_back(*source_, item.as_table(), '[' + key + ']');
  return all;
}

std::string SettingsTable::text(const std::string& key) const {
  if (!has(key)) return {};
  const std::string value = table_->get(key)->value_or(std::string());
  if (trim(value).empty()) refuse(key, "a string that is not empty", key + " = '...'");
  return std::string(trim(value));
}

std::string SettingsTable::verbatim(const std::string& key) const {
  if (const auto number = table_->get(key)->value_exact<std::int64_t>()) return std::to_string(*number);
  if (!table_->get(key)->is_string()) refuse(key, "a string", key + " = '...'");
  return table_->get(key)->value_or(std::string());
}

std::vector<std::string> SettingsTable::texts(const std::string& key) const {
  if (!has(key)) return {};
  if (table_->get(key)->is_string()) return {text(key)};
  const toml::array* array = table_->get_as<toml::array>(key);
  if (array == nullptr ||
      !std::all_of(array->begin(), array->end(), [](const toml::node& item) { return item.is_string(); })) {
    refuse(key, "a list of strings", key + " = ['...', '...']");
  }
  std::vector<std::string> values;
  for (const toml::node& item : *array) values.push_back(item.value_or(std::string()));
  return values;
}

std::optional<std::size_t> SettingsTable::count(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  const std::int64_t value = table_->get(key)->value_exact<std::int64_t>().value_or(0);
  if (value < 1) refuse(key, "a whole number from 1 up", key + " = 3");
  return value;
}

std::optional<bool> SettingsTable::truth(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  if (!table_->get(key)->is_boolean()) refuse(key, "true or false", key + " = true");
  return table_->get(key)->value<bool>();
}

std::optional<double> SettingsTable::positive_number(const std::string& key) const {
  if (!has(key)) return std::nullopt;
  const double value = table_->get(key)->is_number() ? table_->get(key)->value_or(0.0) : 0;
  if (!std::isfinite(value) || value <= 0) refuse(key, "a number above 0", key + " = 30");
  return value;
}

}  // namespace faultline::project
