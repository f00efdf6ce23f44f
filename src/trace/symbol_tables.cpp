#include "trace/symbol_tables.hpp"

#include <elf.h>

#include <cxxabi.h>
#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <memory>

namespace faultline::trace {
namespace {

constexpr std::string_view archive_magic = "!<arch>\n";
constexpr std::string_view thin_archive_magic = "!<thin>\n";

std::string_view part_of(std::string_view bytes, std::size_t offset, std::size_t size = std::string_view::npos) {
  return offset < bytes.size() ? bytes.substr(offset, size) : std::string_view();
}

/// Zeroes where the bytes end too soon.
template <typename Plain>
Plain plain_at(std::string_view bytes, std::size_t offset) {
  Plain value{};
  const std::string_view part = part_of(bytes, offset, sizeof value);
  if (part.size() == sizeof value) std::memcpy(&value, part.data(), part.size());
  return value;
}

std::string_view name_at(std::string_view names, std::size_t offset, char end = '\0') {
  const std::string_view rest = part_of(names, offset);
  return rest.substr(0, rest.find(end));
}

std::size_t decimal_in(std::string_view text) {
  std::size_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

/// An entry is a name, a group's name, a kind, a visibility, a size of eight bytes and a slot of four.
void read_lto_symbols(std::string_view table, SymbolTable& symbols) {
  constexpr char undefined = 2;
  constexpr char weak_undefined = 3;
  constexpr std::size_t fixed_size = 14;
  for (std::size_t at = 0; at < table.size(); at += fixed_size) {
    const std::string_view name = name_at(table, at);
    at += name.size() + 1;
    at += name_at(table, at).size() + 1;
    const char kind = plain_at<char>(table, at);
    if (kind != weak_undefined) (kind == undefined ? symbols.needed : symbols.defined).push_back(name);
  }
}

template <typename Symbol>
void read_elf_symbols(std::string_view table, std::string_view names, SymbolTable& symbols) {
  for (std::size_t at = 0; at + sizeof(Symbol) <= table.size(); at += sizeof(Symbol)) {
    const auto symbol = plain_at<Symbol>(table, at);
    const int binding = ELF64_ST_BIND(symbol.st_info);
    if (binding == STB_LOCAL || (symbol.st_shndx == SHN_UNDEF && binding == STB_WEAK)) continue;
    const std::string_view name = name_at(names, symbol.st_name);
    (symbol.st_shndx == SHN_UNDEF ? symbols.needed : symbols.defined).push_back(name.substr(0, name.find('@')));
  }
}

struct ElfSection {
  std::uint32_t type = 0;
  std::string_view title;  ///< with the later titles after its end
  std::string_view content;
  std::string_view linked;  ///< the content of the section that it refers to
};

template <typename Header, typename Section>
std::vector<ElfSection> elf_sections(std::string_view bytes) {
  const auto header = plain_at<Header>(bytes, 0);
  const std::string_view sections = header.e_shoff == 0 ? std::string_view() : part_of(bytes, header.e_shoff);
  const auto section = [&](std::size_t index) { return plain_at<Section>(sections, index * sizeof(Section)); };
  const auto content = [&](const Section& one) { return part_of(bytes, one.sh_offset, one.sh_size); };
  // The first section holds the numbers that are too large for the header.
  const std::size_t count = header.e_shnum != 0 ? header.e_shnum : section(0).sh_size;
  const std::string_view titles =
      content(section(header.e_shstrndx != SHN_XINDEX ? header.e_shstrndx : section(0).sh_link));
  std::vector<ElfSection> all;
  for (std::size_t index = 0; index < std::min(count, sections.size() / sizeof(Section)); ++index) {
    const Section one = section(index);
    all.push_back({one.sh_type, part_of(titles, one.sh_name), content(one), content(section(one.sh_link))});
  }
  return all;
}

template <typename Header, typename Section, typename Symbol>
void read_elf(std::string_view bytes, SymbolTable& symbols) {
  const bool is_object = plain_at<Header>(bytes, 0).e_type == ET_REL;
  for (const ElfSection& section : elf_sections<Header, Section>(bytes)) {
    if (section.type == (is_object ? SHT_SYMTAB : SHT_DYNSYM)) {
      read_elf_symbols<Symbol>(section.content, section.linked, symbols);
    } else if (is_object && section.title.starts_with(".gnu.lto_.symtab")) {
      read_lto_symbols(section.content, symbols);
    }
  }
}

void read_object(std::string_view bytes, SymbolTable& symbols) {
  constexpr char our_order = std::endian::native == std::endian::little ? ELFDATA2LSB : ELFDATA2MSB;
  if (!bytes.starts_with(ELFMAG) || plain_at<char>(bytes, EI_DATA) != our_order) {
    symbols.unread.push_back(bytes);
  } else if (plain_at<char>(bytes, EI_CLASS) == ELFCLASS64) {
    read_elf<Elf64_Ehdr, Elf64_Shdr, Elf64_Sym>(bytes, symbols);
  } else {
    read_elf<Elf32_Ehdr, Elf32_Shdr, Elf32_Sym>(bytes, symbols);
  }
}

}  // namespace

SymbolTable symbols_of(std::string_view bytes) {
  SymbolTable symbols;
  if (bytes.starts_with(archive_magic)) {
    for (const ArchiveMember& member : members_of(bytes)) read_object(member.bytes, symbols);
  } else if (!bytes.starts_with(thin_archive_magic)) {
    read_object(bytes, symbols);
  }
  return symbols;
}

std::vector<std::string_view> sections_named(std::string_view bytes, std::string_view name) {
  std::vector<std::string_view> found;
  for (const ArchiveMember& member :
       bytes.starts_with(ELFMAG) ? std::vector<ArchiveMember>{{"", bytes}} : members_of(bytes)) {
    if (!member.bytes.starts_with(ELFMAG) || plain_at<char>(member.bytes, EI_CLASS) != ELFCLASS64) continue;
    for (const ElfSection& section : elf_sections<Elf64_Ehdr, Elf64_Shdr>(member.bytes)) {
      if (name_at(section.title.substr(0, name.size() + 1), 0) == name) found.push_back(section.content);
    }
  }
  return found;
}

std::vector<ArchiveMember> members_of(std::string_view archive) {
  constexpr std::size_t header_size = 60;
  constexpr std::size_t name_size = 16;
  constexpr std::size_t size_offset = 48;
  const bool thin = archive.starts_with(thin_archive_magic);
  if (!thin && !archive.starts_with(archive_magic)) return {};
  std::vector<ArchiveMember> members;
  std::string_view long_names;
  for (std::size_t at = archive_magic.size(); at + header_size <= archive.size();) {
    std::string_view name = archive.substr(at, name_size);
    const bool is_table = name.starts_with("/ ") || name.starts_with("//") || name.starts_with("/SYM64/");
    const std::size_t size = thin && !is_table ? 0 : decimal_in(archive.substr(at + size_offset, 10));
    const std::string_view bytes = part_of(archive, at + header_size, size);
    at += header_size + size + (size % 2);
    if (name.starts_with("//")) long_names = bytes;
    if (is_table) continue;
    if (name.starts_with('/')) name = name_at(long_names, decimal_in(name.substr(1)), '\n');
    members.push_back({name.substr(0, name.rfind('/')), bytes});
  }
  return members;
}

std::string demangled(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, decltype(&std::free)> name(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                         &std::free);
  return name ? name.get() : symbol;
}

}  // namespace faultline::trace
