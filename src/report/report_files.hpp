#pragma once

#include <filesystem>

#include "report/record.hpp"
#include "store/state_folder.hpp"

namespace faultline::report {

void save_record(const store::StateFolder& state, const Record& record);

/// That of the last hunt that came to an end. Throws InputError if there is none, or it cannot be read.
Record load_record(const store::StateFolder& state);

/// In the format that each file's extension names. Throws InputError, and writes nothing, if one names none.
void write_reports(const Record& record, std::span<const std::filesystem::path> files);

/// To the findings of one cause.
void add_patches(Record& record, std::size_t cause, std::span<const hunt::Patch> patches);

}  // namespace faultline::report
