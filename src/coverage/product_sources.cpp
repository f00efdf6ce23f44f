#include "coverage/product_sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/text_file.hpp"

namespace faultline::coverage {
namespace {

namespace fs = std::filesystem;

bool lies_in(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

std::size_t common_ending(const fs::path& a, const fs::path& b) {
  std::size_t count = 0;
  for (auto x = a.end(), y = b.end(); x != a.begin() && y != b.begin(); ++count) {
    --x;
    --y;
    if (*x != *y) break;
  }
  return count;
}

/// The folder that holds the build folder within the project: other products' copies lie there.
bool is_foreign(const fs::path& folder, const BuildPlace& place) {
  return folder.filename().string().starts_with('.') || lies_in(place.folder, folder);
}

}  // namespace

ProductSources::ProductSources(BuildPlace place, Warn warn) : place_(std::move(place)), warn_(std::move(warn)) {
  place_.project = fs::canonical(place_.project);
  place_.folder = fs::canonical(place_.folder);
}

std::vector<fs::path> ProductSources::built_files(const std::string& extension) const {
  std::vector<fs::path> files;
  for (const auto& entry :
       fs::recursive_directory_iterator(place_.folder, fs::directory_options::skip_permission_denied)) {
    if (entry.path().extension() == extension && entry.is_regular_file()) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

const ProductSources::FilesByName& ProductSources::project_files() {
  if (project_files_) return *project_files_;
  project_files_.emplace();
  fs::recursive_directory_iterator entry(place_.project, fs::directory_options::skip_permission_denied);
  for (; entry != fs::recursive_directory_iterator(); ++entry) {
    std::error_code broken_link;
    if (entry->is_regular_file(broken_link)) {
      project_files_->emplace(entry->path().filename().string(), entry->path());
    } else if (is_foreign(entry->path(), place_)) {
      entry.disable_recursion_pending();
    }
  }
  return *project_files_;
}

/// The project's file with the same content or, for a copy that the build has edited, at the same relative path.
std::string ProductSources::original_of_copy(const fs::path& copy) {
  const fs::path relative = copy.lexically_relative(place_.folder);
  std::error_code vanished;
  fs::path best;
  const auto [first, last] = project_files().equal_range(copy.filename().string());
  for (auto entry = first; entry != last; ++entry) {
    const fs::path& file = entry->second;
    if (common_ending(file, copy) <= common_ending(best, copy)) continue;
    if (fs::file_size(file) == fs::file_size(copy, vanished) && read_bytes(file) == read_bytes(copy)) best = file;
  }
  if (!best.empty()) return best.lexically_relative(place_.project).string();
  return fs::is_regular_file(place_.project / relative) ? relative.string() : "";
}

ProductSources::File ProductSources::trace(const fs::path& path) {
  const bool built = lies_in(path, place_.folder);
  if (!built && !lies_in(path, place_.project)) return {};
  if (built && path.extension() == ".java") {
    std::vector<formats::OriginMark> marks = formats::read_origin_marks({path.string(), read_bytes(path)}, warn_);
    if (!marks.empty()) return {path, true, std::move(marks)};
  }
  const bool is_copy = built && place_.folder != place_.project;
  const std::string file = is_copy ? original_of_copy(path) : path.lexically_relative(place_.project).string();
  if (file.empty()) return {};
  return {path, false, {{.first_line = 1, .file = file, .line = 1}}};
}

std::optional<ProductSources::FileId> ProductSources::find(const fs::path& path) {
  const auto [entry, is_new] = found_.try_emplace(path);
  if (!is_new) return entry->second;
  if (const fs::path canonical = fs::weakly_canonical(path); canonical != path) return entry->second = find(canonical);
  File file = trace(path);
  if (file.marks.empty()) return std::nullopt;
  files_.push_back(std::move(file));
  return entry->second = files_.size() - 1;
}

std::optional<ProductSources::FileId> ProductSources::find_java(const fs::path& ending) {
  if (!built_java_files_) {
    built_java_files_.emplace();
    for (const fs::path& file : built_files(".java")) built_java_files_->emplace(file.filename().string(), file);
  }
  const std::string name = ending.filename().string();
  const auto [first, last] =
      (built_java_files_->contains(name) ? *built_java_files_ : project_files()).equal_range(name);
  // javac does not insist that folders follow packages, so they only rank the candidates.
  std::map<std::pair<std::size_t, bool>, std::vector<fs::path>> by_fit;
  for (auto entry = first; entry != last; ++entry) {
    const fs::path relative = entry->second.lexically_relative(place_.project);
    const bool selected = std::ranges::find_first_of(relative, place_.features, {}, [](const fs::path& part) {
                            return part.string();
                          }) != relative.end();
    by_fit[{common_ending(relative, ending), selected}].push_back(entry->second);
  }
  if (by_fit.empty()) return std::nullopt;
  const std::vector<fs::path>& best = by_fit.rbegin()->second;
  if (best.size() == 1) return find(best.front());
  warn_({fmt::format("{} may have been compiled from '{}' or '{}', so its coverage is left out", ending.string(),
                     best[0].string(), best[1].string()),
         "let the build command copy the sources it compiles into its folder"});
  return std::nullopt;
}

const formats::OriginMark* ProductSources::File::mark_for(std::size_t line) const {
  const auto after = std::ranges::upper_bound(marks, line, {}, &formats::OriginMark::first_line);
  return after == marks.begin() || after[-1].file.empty() ? nullptr : &after[-1];
}

std::optional<FileLine> ProductSources::origin(FileId file, std::size_t line) const {
  const formats::OriginMark* mark = files_[file].mark_for(line);
  if (mark == nullptr) return std::nullopt;
  return FileLine{mark->file, mark->line + line - mark->first_line};
}

std::optional<std::uint32_t> ProductSources::statement(FileId file, std::size_t line) {
  const std::optional<FileLine> source = origin(file, line);
  if (!source || (place_.is_code && !place_.is_code(source->file))) return std::nullopt;
  Statement statement = statement_at(*source);
  if (const std::string& feature = files_[file].mark_for(line)->feature; !feature.empty()) {
    statement.id = fmt::format("{}.{}.{}", feature, fs::path(source->file).stem().string(), source->line);
  }
  const auto [entry, is_new] = index_of_statement_.try_emplace(statement.id, statements_.size());
  if (is_new) statements_.push_back(std::move(statement));
  if (is_new && files_[file].composed) composed_.push_back({{files_[file].path.string(), line}, entry->second});
  return entry->second;
}

}  // namespace faultline::coverage
