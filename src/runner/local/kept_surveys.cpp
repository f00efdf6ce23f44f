#include "runner/local/kept_surveys.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "model/notation.hpp"
#include "project/hash.hpp"
#include "support/text_file.hpp"
#include "trace/folders.hpp"

namespace faultline::runner {
namespace {

std::string with_replaced(const std::string& text, const std::string& part, const std::string& other) {
  std::string result;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = text.find(part, done)) != std::string::npos; done = at + part.size())
    result.append(text, done, at - done).append(other);
  return result.append(text, done);
}

std::string place_mark(std::size_t place) { return fmt::format("\x01place {}\x01", place); }

std::string null_terminated(const Strings& words) {
  std::string text;
  for (const std::string& word : words) text.append(word).push_back('\0');
  return text;
}

Strings null_terminated_words(const std::string& text) {
  Strings words;
  std::istringstream stream(text);
  for (std::string word; std::getline(stream, word, '\0');) words.push_back(word);
  return words;
}

enum class Entry : std::uint8_t { unit, link, file };

std::string call_text(const scanning::UnitCall& call) {
  Strings words{
      call.output, call.source, call.spelled, call.name, call.folder, call.program, call.is_cpp ? "c++" : "c"};
  for (const auto& [name, value] : call.variables) words.insert(words.end(), {name, value});
  return null_terminated(words);
}

scanning::UnitCall unit_call_in(const Strings& words) {
  scanning::UnitCall call{words.at(0), words.at(1), words.at(2), words.at(3),
                          words.at(4), words.at(5), {},          words.at(6) == "c++"};
  for (std::size_t at = 7; at < words.size(); at += 2) call.variables[words[at]] = words.at(at + 1);
  return call;
}

std::string call_text(const scanning::LinkCall& call) {
  return null_terminated(
      {call.output, fmt::format("{}{:d}{:d}{:d}", static_cast<int>(call.kind), call.drops_unused_code,
                                call.takes_whole_archives, call.refuses_undefined)});
}

scanning::LinkCall link_call_in(const Strings& words) {
  const std::string& digits = words.at(1);
  return {words.at(0), static_cast<scanning::LinkCall::Kind>(digits.at(0) - '0'), digits.at(1) == '1',
          digits.at(2) == '1', digits.at(3) == '1'};
}

/// A build may take its steps in any order.
std::multiset<std::vector<std::size_t>> entries_in(const std::vector<std::size_t>& packed) {
  std::multiset<std::vector<std::size_t>> entries;
  for (std::size_t at = 0; at + 2 < packed.size(); at += 3)
    entries.insert({packed[at], packed[at + 1], packed[at + 2]});
  return entries;
}

}  // namespace

KeptSurveys::KeptSurveys(std::filesystem::path file, std::string key, Strings places, const FeatureModel& model)
    : file_(std::move(file)), key_(std::move(key)), places_(std::move(places)), model_(model) {}

void KeptSurveys::load() {
  const std::string content = trace::content_of(file_).value_or("");
  const std::size_t start = content.find('\n') + 1;
  const std::string_view body = std::string_view(content).substr(start);
  if (!content.starts_with(project::Hash().add(key_).add(body).text() + '\n')) return;
  const nlohmann::json kept = nlohmann::json::from_cbor(body);
  texts_ = kept.at("texts").get<Strings>();
  old_ = kept.at("surveys").get<std::map<std::string, Packed>>();
  for (std::size_t at = 0; at < texts_.size(); ++at) numbers_[texts_[at]] = at;
}

void KeptSurveys::save() const {
  if (known_.empty()) return;
  std::string body;
  nlohmann::json::to_cbor(nlohmann::json{{"texts", texts_}, {"surveys", known_}}, body);
  write_file(file_, project::Hash().add(key_).add(body).text() + '\n' + body);
}

std::string KeptSurveys::name_of(const Configuration& product) const {
  return project::Hash().add_all(selected_names(model_, product)).text();
}

std::size_t KeptSurveys::number_of(std::string text) {
  for (std::size_t at = 0; at < places_.size(); ++at) text = with_replaced(text, places_[at], place_mark(at));
  const auto [number, is_new] = numbers_.try_emplace(text, texts_.size());
  if (is_new) texts_.push_back(std::move(text));
  return number->second;
}

std::string KeptSurveys::text_at(std::size_t number) const {
  std::string text = texts_.at(number);
  for (std::size_t at = 0; at < places_.size(); ++at) text = with_replaced(text, place_mark(at), places_[at]);
  return text;
}

std::optional<scanning::Survey> KeptSurveys::find(const Configuration& product) const {
  const auto found = known_.find(name_of(product));
  if (found == known_.end()) return std::nullopt;
  scanning::Survey survey{product};
  const Packed& packed = found->second;
  for (std::size_t at = 0; at < packed.size(); at += 3) {
    const auto entry = static_cast<Entry>(packed[at]);
    const std::string head = text_at(packed[at + 1]);
    const std::string body = text_at(packed[at + 2]);
    if (entry == Entry::unit)
      survey.units.emplace_back(unit_call_in(null_terminated_words(head)), null_terminated_words(body));
    if (entry == Entry::link)
      survey.links.emplace_back(link_call_in(null_terminated_words(head)), null_terminated_words(body));
    if (entry == Entry::file) survey.generated[head] = body;
  }
  return survey;
}

void KeptSurveys::add(const scanning::Survey& survey) {
  const std::string name = name_of(survey.product);
  Packed& packed = known_[name] = {};
  const auto add_entry = [&](Entry entry, const std::string& head, const std::string& body) {
    packed.insert(packed.end(), {static_cast<std::size_t>(entry), number_of(head), number_of(body)});
  };
  for (const auto& [call, flags] : survey.units) add_entry(Entry::unit, call_text(call), null_terminated(flags));
  for (const auto& [call, inputs] : survey.links) add_entry(Entry::link, call_text(call), null_terminated(inputs));
  for (const auto& [path, text] : survey.generated) add_entry(Entry::file, path, text);
  if (!old_.contains(name)) return;
  if (entries_in(old_.at(name)) == entries_in(packed)) known_.merge(old_);
  old_.clear();
}

}  // namespace faultline::runner
