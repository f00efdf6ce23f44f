// Reads the global symbols of ELF files and archives, which is far quicker than starting nm. Every offset is checked,
// so a damaged file only gives fewer symbols.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace faultline::trace {

/// Views into the file's bytes.
struct SymbolTable {
  std::vector<std::string_view> defined;
  std::vector<std::string_view> needed;  ///< undefined, and not weak
  /// Objects in a format that is not read here, such as LLVM's bitcode. They may define any name that occurs in them.
  std::vector<std::string_view> unread;
};

/// Of an object, also one made by GCC for link-time optimisation, a shared library, a program or a whole archive.
SymbolTable symbols_of(std::string_view bytes);

/// The contents of those sections in a 64-bit ELF file, or in each member of an archive.
std::vector<std::string_view> sections_named(std::string_view bytes, std::string_view name);

/// A C++ name as a linker prints it; any other unchanged.
std::string demangled(const std::string& symbol);

struct ArchiveMember {
  std::string_view name;
  std::string_view bytes;  ///< empty in a thin archive
};

std::vector<ArchiveMember> members_of(std::string_view archive);

}  // namespace faultline::trace
