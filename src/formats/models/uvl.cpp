#include "formats/models/uvl.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <utility>

#include "formats/feature_names.hpp"
#include "formats/models/leniency.hpp"
#include "formats/models/tree_walk.hpp"
#include "formats/models/uvl_constraint.hpp"
#include "logic/model_rewriting.hpp"
#include "model/notation.hpp"
#include "support/text_file.hpp"

namespace faultline::formats {
namespace {

/// Joins a file and its imports into one model, in which imported features carry their aliases.
class UvlComposer {
 public:
  explicit UvlComposer(const Warn& warn) : warn_(warn) {}

  FeatureModel compose(const SourceText& source) && {
    model_.file = source.name;
    model_.root = add_file({source, parse_uvl_file(source, warn_)}, {});
    return std::move(model_);
  }

 private:
  struct Parsed {
    SourceText source;
    UvlFile syntax;
  };
  using Copies = std::map<std::string, std::vector<const UvlFeature*>>;  ///< by the name that the file gives them all
  /// Where an imported file is used. The main file has neither prefix nor line.
  struct Mount {
    std::string prefix;
    std::optional<std::size_t> line;
    bool abstract = false;
  };

  FeatureId add_file(const Parsed& file, const Mount& mount) {
    open_files_.push_back(&file);
    std::vector<FeatureId> ids;
    for (const UvlFeature& feature : file.syntax.features) {
      const Mount here{mount.prefix, mount.line.value_or(feature.line),
                       feature.abstract || (ids.empty() && mount.abstract)};
      ids.push_back(feature.name.text.find('.') == std::string::npos ? add_feature(file, feature, here)
                                                                     : add_import(file, feature.name, here));
    }
    for (Group group : file.syntax.groups) {
      group.parent = ids[index_of(group.parent)];
      for (FeatureId& child : group.children) child = ids[index_of(child)];
      group.line = mount.line.value_or(group.line);
      model_.groups.push_back(std::move(group));
    }
    Copies copies;
    for (const UvlFeature& feature : file.syntax.features) {
      const std::string& name = feature.name.text;
      if (!feature.suffix.empty()) copies[name.substr(0, name.size() - feature.suffix.size())].push_back(&feature);
    }
    for (const UvlConstraint& constraint : file.syntax.constraints) {
      try {
        model_.constraints.push_back(
            {read_constraint(file, constraint, mount.prefix, copies), mount.line.value_or(constraint.line)});
      } catch (const MeaninglessRule& rule) {
        tolerate(warn_, rule.notice, "it is left out");
      }
    }
    open_files_.pop_back();
    return ids.front();
  }

  /// A rule that names a feature below a cardinality holds in each selected copy, of that copy's features.
  [[nodiscard]] Formula read_constraint(const Parsed& file, const UvlConstraint& constraint, const std::string& prefix,
                                        const Copies& copies) const {
    const auto selected = [&](const std::string& name) {
      return Formula::of(Literal(model_.require(prefix + name), true));
    };
    const std::vector<const UvlFeature*>* innermost = nullptr;
    std::string suffix;
    const auto copy_of = [&](const std::string& name) -> std::optional<Formula> {
      const auto found = copies.find(name);
      if (found == copies.end()) return std::nullopt;
      if (innermost == nullptr || found->second[0]->suffix.size() > innermost->front()->suffix.size())
        innermost = &found->second;
      std::vector<Formula> any;
      for (const UvlFeature* copy : found->second) {
        // One below another cardinality stands for any of its copies.
        const auto is_around = [&](const UvlFeature* inner) {
          return inner->copy_root == copy->copy_root || inner->suffix.size() > copy->suffix.size();
        };
        if (suffix.ends_with(copy->suffix) && std::ranges::any_of(*innermost, is_around))
          return selected(copy->name.text);
        any.push_back(selected(copy->name.text));
      }
      return Formula::any(std::move(any));
    };
    const UvlScope scope{model_, prefix, origins_, copy_of};
    Formula plain = parse_uvl_constraint(file.source, constraint, scope);
    if (innermost == nullptr) return plain;
    std::vector<Formula> each;
    for (const UvlFeature* copy : *innermost) {
      suffix = copy->suffix;
      each.push_back(Formula::implies(selected(copy->copy_root), parse_uvl_constraint(file.source, constraint, scope)));
    }
    return Formula::all(std::move(each));
  }

  FeatureId add_feature(const Parsed& file, const UvlFeature& feature, const Mount& mount) {
    if (model_.size() == most_uvl_features) {
      fail_at(file.source, feature.name,
              fmt::format("the model has more features than the limit of {}", model_.size()));
    }
    Token name = feature.name;
    name.text.insert(0, mount.prefix);
    origins_.push_back(&feature);
    return declare_feature(model_, file.source, name, *mount.line, mount.abstract);
  }

  FeatureId add_import(const Parsed& file, const Token& reference, Mount mount) {
    const std::string alias = reference.text.substr(0, reference.text.rfind('.'));
    const auto entry = std::ranges::find(file.syntax.imports, alias, &UvlImport::alias);
    if (entry == file.syntax.imports.end()) {
      fail_at(file.source, reference, fmt::format("no model is imported as '{}'", alias),
              "list it under 'imports'; a feature's own name cannot hold a dot");
    }
    const Parsed& imported = load(file.source, entry->path);
    const std::string root = alias + '.' + imported.syntax.features.front().name.text;
    if (reference.text != root) {
      fail_at(file.source, reference, "only the root of an imported model can stand in the tree",
              fmt::format("did you mean '{}'?", root));
    }
    mount.prefix += alias + '.';
    return add_file(imported, mount);
  }

  const Parsed& load(const SourceText& importer, const Token& dotted_path) {
    namespace fs = std::filesystem;
    std::string relative = dotted_path.text;
    std::ranges::replace(relative, '.', '/');
    const fs::path path = fs::path(importer.name).parent_path() / (relative + ".uvl");
    std::error_code missing;
    const fs::path identity = fs::canonical(path, missing);
    if (missing) {
      fail_at(importer, dotted_path, fmt::format("cannot import '{}': {}", path.string(), missing.message()),
              "imports are found from the folder of the importing file");
    }
    if (!files_.contains(identity)) {
      const SourceText source = read_text(path);
      files_.emplace(identity, Parsed{source, parse_uvl_file(source, warn_)});
    }
    const Parsed& file = files_.at(identity);
    if (std::ranges::count(open_files_, &file) > 0) {
      fail_at(importer, dotted_path, fmt::format("'{}' imports itself", path.string()), "break the cycle of imports");
    }
    if (open_files_.size() > deepest_uvl_import) {
      fail_at(importer, dotted_path, fmt::format("imports nest deeper than the limit of {}", deepest_uvl_import));
    }
    return file;
  }

  const Warn& warn_;
  FeatureModel model_;
  std::vector<const UvlFeature*> origins_;
  std::map<std::filesystem::path, Parsed> files_;
  std::vector<const Parsed*> open_files_;
};

/// Builds know an option by its own name, so an alias stays only where it is needed.
FeatureModel without_needless_aliases(const FeatureModel& model) {
  const auto plain = [](const std::string& name) { return name.substr(name.rfind('.') + 1); };
  std::unordered_map<std::string, std::size_t> uses;
  for (const Feature& feature : model.features()) ++uses[plain(feature.name)];
  return with_names(model, [&](const std::string& name) { return uses[plain(name)] == 1 ? plain(name) : name; });
}

std::string uvl_group_keyword(const Group& group) {
  switch (kind_of(group)) {
    case GroupKind::mandatory:
      return "mandatory";
    case GroupKind::optional:
      return "optional";
    case GroupKind::alternative:
      return "alternative";
    case GroupKind::at_least_one:
      return "or";
    case GroupKind::other:
      break;
  }
  return fmt::format("[{}..{}]", group.least, group.most);
}

}  // namespace

FeatureModel parse_uvl(const SourceText& source, const Warn& warn) {
  return without_needless_aliases(UvlComposer(warn).compose(source));
}

std::string uvl_text(const FeatureModel& model) {
  const FeatureModel rooted = with_root(model);
  std::string text = "features\n";
  std::vector<std::string> open_keywords;  // by depth; neighbouring groups of independent children share one
  for (const TreeEntry& entry : walk_tree(rooted)) {
    open_keywords.resize(entry.depth + 1);
    if (entry.opens_group()) {
      const std::string keyword = uvl_group_keyword(*entry.group);
      const bool continues = keyword == open_keywords.back() && (keyword == "mandatory" || keyword == "optional");
      if (!continues) text += std::string(2 * entry.depth, '\t') + keyword + '\n';
      open_keywords.back() = keyword;
    }
    const Feature& feature = rooted[entry.feature];
    text +=
        std::string(2 * entry.depth + 1, '\t') + uvl_name(feature.name) + (feature.abstract ? " {abstract}\n" : "\n");
  }
  if (!rooted.constraints.empty()) text += "\nconstraints\n";
  for (const Constraint& constraint : rooted.constraints) text += '\t' + to_text(rooted, constraint.formula) + '\n';
  return text;
}

}  // namespace faultline::formats
