#include "build_systems/file_times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "project/hash.hpp"
#include "support/pattern.hpp"
#include "support/text_file.hpp"
#include "trace/folders.hpp"

namespace faultline::build_systems {

FileTimes::FileTimes(std::vector<std::filesystem::path> folders, MayStay is_unwatched)
    : folders_(std::move(folders)), is_unwatched_(std::move(is_unwatched)) {
  std::istringstream text(trace::content_of(folders_.front() / note_name).value_or(""));
  for (std::string file; std::getline(text, file, '\0');) {
    State& state = last_[file];
    (text >> state.size >> state.time >> state.hash).ignore();
  }
}

std::map<std::string, FileTimes::State> FileTimes::states() const {
  std::map<std::string, State> states;
  for (const std::filesystem::path& folder : folders_) {
    for (const std::filesystem::directory_entry& entry : entries_besides(folder, is_unwatched_)) {
      if (!entry.is_symlink() && entry.is_regular_file())
        states[entry.path()] = {entry.file_size(), entry.last_write_time().time_since_epoch().count(), "-"};
    }
  }
  return states;
}

const FileTimes::State* FileTimes::unchanged(const std::string& file, const State& now) const {
  const auto last = last_.find(file);
  return last != last_.end() && last->second.size == now.size && last->second.time == now.time ? &last->second
                                                                                               : nullptr;
}

void FileTimes::settle() const {
  using Time = std::filesystem::file_time_type;
  if (!knows_last_build()) return;
  std::filesystem::remove(folders_.front() / note_name);
  for (const auto& [file, now] : states()) {
    if (unchanged(file, now) != nullptr) continue;
    const auto last = last_.find(file);
    if (last != last_.end() && last->second.size == now.size && last->second.hash == project::hash_of_file(file)) {
      std::filesystem::last_write_time(file, Time(Time::duration(last->second.time)));
    } else if (now.time < start_.time_since_epoch().count()) {
      std::filesystem::last_write_time(file, start_);
    }
  }
}

bool FileTimes::sees_new_header() const {
  static const Pattern header(R"(\.(h|hh|hpp|hxx|inc|inl|def)$)");
  return knows_last_build() && std::ranges::any_of(states(), [&](const auto& entry) {
           return !last_.contains(entry.first) && header.occurs_in(entry.first);
         });
}

void FileTimes::note() const {
  constexpr std::uintmax_t largest_source = std::uintmax_t{4} << 20U;
  // The clock of a file system lags. Older files in the tree are copies that kept their times.
  const auto recent = (start_ - std::chrono::seconds(2)).time_since_epoch().count();
  std::string text;
  for (auto& [file, now] : states()) {
    if (const State* last = unchanged(file, now)) {
      now.hash = last->hash;
    } else if (now.time >= recent && now.size <= largest_source) {
      now.hash = project::hash_of_file(file);
    }
    text += fmt::format("{}{}{} {} {}\n", file, '\0', now.size, now.time, now.hash);
  }
  write_file(folders_.front() / note_name, text);
}

}  // namespace faultline::build_systems
