#include "formats/spectra/open_spectra.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "formats/spectra/benchmark_folder.hpp"
#include "support/folder_listing.hpp"

namespace faultline::formats {
namespace {

/// A root that is not absolute starts from the folder of the file that names it.
void anchor_sources(Spectra& spectra, const std::filesystem::path& folder) {
  const auto anchor = [&](SourcePaths& sources) {
    if (!sources.code.empty()) sources.root = std::filesystem::absolute(folder / "." / sources.root).lexically_normal();
  };
  anchor(spectra.sources);
  for (Product& product : spectra.products) anchor(product.sources);
}

void visit_benchmark_folders(const std::filesystem::path& path, const VisitVersion& visit, const Warn& skip,
                             const Warn& warn) {
  std::vector<std::filesystem::path> folders = is_benchmark_folder(path) ? std::vector{path} : list_folder(path);
  std::erase_if(folders, std::not_fn(is_benchmark_folder));
  if (folders.empty()) {
    throw InputError({.file = path.string()}, "the folder holds no spectra",
                     "give a hunt's state folder (with spectra.jsonl), a benchmark version folder (with "
                     "config.report.csv) or a JSON Lines file; `faultline import` reads coverage reports");
  }
  for (const std::filesystem::path& folder : folders) {
    std::optional<LabelledSpectra> version;
    try {
      version = read_benchmark_spectra(folder, warn);
    } catch (const InputError& error) {
      skip(error.notice());
    }
    if (version) visit(std::move(*version));
  }
}

}  // namespace

std::size_t open_spectra(const std::filesystem::path& path, const VisitVersion& visit, const Warn& warn) {
  // Until a version has been read, the first problem is held back: it may turn out to be the error, and a file that
  // is no spectra at all should get one message, not one for each line.
  std::optional<Notice> first_problem;
  std::size_t read = 0;
  std::size_t skipped = 0;
  const Warn skip = [&](const Notice& problem) {
    if (read > 0) warn(problem);
    if (read == 0 && skipped == 0) first_problem = problem;
    ++skipped;
  };
  const VisitVersion count_and_visit = [&](LabelledSpectra version) {
    if (read++ == 0 && first_problem) warn(*first_problem);
    visit(std::move(version));
  };

  std::error_code error;
  const std::filesystem::path file = std::filesystem::is_directory(path, error) ? path / state_spectra_file : path;
  if (file == path || std::filesystem::exists(file, error)) {
    const VisitVersion anchor_and_visit = [&](LabelledSpectra version) {
      anchor_sources(version.spectra, file.parent_path());
      count_and_visit(std::move(version));
    };
    read_spectra_lines(file, anchor_and_visit, skip);
  } else {
    visit_benchmark_folders(path, count_and_visit, skip, warn);
  }
  if (read > 0) return skipped;
  if (first_problem) throw InputError(first_problem->place, first_problem->message, first_problem->fix);
  throw InputError({.file = file.string()}, "the file holds no spectra", "check that this is the file you meant");
}

bool holds_spectra(const std::filesystem::path& path) {
  std::error_code error;
  return !std::filesystem::is_directory(path, error) || std::filesystem::exists(path / state_spectra_file, error) ||
         is_benchmark_folder(path) || std::ranges::any_of(list_folder(path), is_benchmark_folder);
}

void attach_sources(Spectra& spectra, const std::filesystem::path& folder, const Warn& warn) {
  std::error_code error;
  if (!std::filesystem::is_directory(folder, error)) {
    throw InputError(fmt::format("'{}' is not a folder", folder.string()), "give --sources the project's folder");
  }
  for (const std::filesystem::path& version : {folder / spectra.version, folder}) {
    if (is_benchmark_folder(version)) return attach_benchmark_sources(spectra, version, warn);
  }
  if (spectra.sources.code.empty()) {
    std::set<std::string> files;
    for (const Statement& statement : spectra.statements) files.insert(statement.place.file);
    spectra.sources.code.assign(files.begin(), files.end());
  }
  spectra.sources.root = std::filesystem::absolute(folder).lexically_normal();
}

}  // namespace faultline::formats
