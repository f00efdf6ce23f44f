#pragma once

// The names of one unit: where each is declared, defined and used, and the doubts that follow where those do not match.

#include <map>
#include <set>
#include <tuple>

#include "scanning/reading/macros.hpp"
#include "scanning/reading/unit.hpp"

namespace faultline::scanning {

class NameTable {
 public:
  /// C keeps these apart. In C++ all but labels are ordinary, since a member is named without its object.
  enum class Space : std::uint8_t { ordinary, tag, member, label };

  void begin(bool is_cpp);

  /// At the level of the file. A `linked` name is that of a function or a variable.
  void declare(Space space, const Mention& name, bool linked = false);
  /// The same for something of which there must be only one, such as an enumerator or the body of a struct.
  void declare_once(Space space, const Mention& name);
  /// `record` is where its struct begins.
  void declare_member(const Mention& name, Site record);
  void declare_local(Space space, const Mention& name, std::size_t depth);
  void declare_outside(Spelling name, Condition where);
  void define(const Definition& definition);

  enum class Manner : std::uint8_t { read, called, assigned };
  /// `owner` is the function or variable around it. Only a use in `live` code needs the linker.
  void use(Space space, const Mention& name, Spelling owner, bool live, Manner manner);
  /// Ends the local names from this depth on. Depth 1 is a whole function, with its labels.
  void close(std::size_t depth, Condition where);
  void note_unbalanced(Site site, Condition where);

  void end(const Macros& macros, UnitReading& unit);

 private:
  struct Name {
    Condition declared;
    Condition outside;
    Condition unique;  ///< where it has its one body
    Condition used;
    Site site;                 ///< of the first declaration in the project, local ones included
    std::uint32_t locals = 0;  ///< its entries in `locals_`
    bool is_known = false;
    bool is_linked = false;
    bool is_called = false;
  };
  struct Local {
    Space space;
    Mention name;
    std::size_t depth;
    Condition used;
    Condition read;
  };
  struct Use {
    Space space;
    Mention name;
    Condition missing;
    Condition declared;
    Site declaration;  ///< of a local name, if that is known
  };

  Name& entry(Space space, Spelling name);
  [[nodiscard]] Space in_language(Space space) const {
    return is_cpp_ && space != Space::label ? Space::ordinary : space;
  }
  void add_doubt(const Doubt& doubt);
  void note_clash(const Mention& name, Site first, Condition earlier);
  void close_labels(Condition where);
  void doubt_uses(const Macros& macros);

  bool is_cpp_ = false;
  std::vector<Name> names_;  ///< four for each spelling
  std::vector<std::size_t> known_;
  std::vector<Local> locals_;
  std::vector<Mention> declarations_;
  std::vector<Mention> jumps_;
  std::vector<Use> uses_;
  std::map<Spelling, std::map<Site, Condition>> members_;
  std::map<std::pair<Spelling, Condition>, Site> member_uses_;
  std::map<std::tuple<Spelling, std::uint32_t, bool, bool>, Definition> definitions_;
  std::map<std::tuple<Spelling, Spelling, Condition>, Reference> references_;
  std::map<std::tuple<Doubt::Kind, Spelling, Site, Condition>, Doubt> doubts_;
};

}  // namespace faultline::scanning
