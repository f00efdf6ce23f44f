#pragma once

#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "source/parsing/unit.hpp"
#include "source/program.hpp"

namespace faultline::source {

/// A body as part of one product.
struct Definition {
  const Body* body;
  Language language;
  std::vector<std::uint32_t> sources;  ///< those that hold it: several for one in a header that was preprocessed
};

/// Looks names up in a product, by class hierarchy analysis. Where the text does not decide, all candidates count.
class Symbols {
 public:
  using Ids = std::vector<FunctionId>;

  /// Both must outlive it.
  Symbols(std::span<const ParsedSource> sources, const std::vector<Definition>& definitions);

  [[nodiscard]] const Ids& functions_named(std::string_view name) const;
  [[nodiscard]] const Ids& variables_named(std::string_view name) const;
  /// The class, then its bases, the nearest first.
  [[nodiscard]] std::vector<std::string_view> ancestors(std::string_view type) const;
  /// What runs when an object is made with these arguments, or with any if the call is null.
  [[nodiscard]] Ids constructors(std::string_view type, const Call* call) const;

  /// The functions that a call by name or a construction may run. Empty for those of a library.
  [[nodiscard]] Ids callees(const Call& call, const Definition& caller) const;
  /// The initialisers of the variables that a name may mean.
  [[nodiscard]] Ids variables(std::string_view name, const Receiver& receiver, const Definition& user) const;

 private:
  struct Type {
    std::string_view outer;
    std::vector<std::string_view> bases;
    std::vector<std::string_view> derived;
    bool declared = false;  ///< by the product, rather than a library
    Ids initializers;
  };
  using Names = std::vector<std::string_view>;
  using Index = std::unordered_map<std::string_view, Ids>;

  [[nodiscard]] const Type& type_named(std::string_view name) const;
  [[nodiscard]] Names related(std::string_view type, Names Type::*step) const;
  [[nodiscard]] std::string_view without_alias(std::string_view name) const;
  [[nodiscard]] Names types_of(const Receiver& receiver, const Definition& user) const;
  [[nodiscard]] Ids owned_by(const Ids& candidates, const Names& owners) const;
  [[nodiscard]] Ids inherited(const Ids& candidates, std::string_view type) const;
  [[nodiscard]] Ids members(const Ids& candidates, std::string_view type, bool overrides) const;
  [[nodiscard]] Ids members_of_library_type(const Ids& candidates, std::string_view type, Language language) const;
  [[nodiscard]] Ids non_members(const Ids& candidates, const Definition& user) const;
  [[nodiscard]] Ids choose_among(const Ids& candidates, const Receiver& receiver, const Definition& user,
                                 bool overrides) const;

  const std::vector<Definition>& definitions_;
  Index functions_;
  Index variables_;
  std::unordered_map<std::string_view, Type> types_;
  std::unordered_map<std::string_view, std::string_view> aliases_;
};

/// Whether a function can be called with so many arguments.
bool accepts(const Definition& function, std::size_t arguments);

}  // namespace faultline::source
