#include "scanning/reading/preprocessor.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>
#include <utility>

#include "scanning/reading/arithmetic.hpp"
#include "scanning/reading/fatal_warnings.hpp"
#include "scanning/reading/name_reader.hpp"

namespace faultline::scanning {
namespace {

/// That of GCC.
constexpr std::size_t deepest_include = 200;
constexpr std::size_t most_includes_of_a_unit = 1'000'000;

/// The value of the option in a flag such as `-Ifolder` or `-I folder`; nothing for another option.
std::optional<std::string> option_value(std::string_view flag, std::string_view option) {
  if (!flag.starts_with(option) || flag.size() == option.size()) return std::nullopt;
  flag.remove_prefix(option.size());
  return std::string(flag.substr(flag[0] == word_break ? 1 : 0));
}

std::string path_in(const std::string& folder, const std::string& name) {
  return name.starts_with('/') ? name : folder + '/' + name;
}

/// The directive that a -D or -U stands for; else empty.
std::string directive_for(std::string_view flag) {
  if (flag.starts_with("-Wp,")) flag.remove_prefix(4);
  if (const auto name = option_value(flag, "-U")) return "#undef " + *name;
  std::optional<std::string> macro = option_value(flag, "-D");
  if (!macro) return {};
  const std::size_t sign = macro->find('=');
  return "#define " + (sign == std::string::npos ? *macro + " 1" : macro->replace(sign, 1, " "));
}

}  // namespace

struct Preprocessor::File {
  Spelling path = 0;
  std::string folder;
  FileText about;  ///< without its parts
  std::vector<Passage> passages;
  std::vector<std::unique_ptr<Macro>> macros;  ///< by passage
};

/// One pass through a unit.
class Preprocessor::Walk {
 public:
  Walk(Preprocessor& owner, const UnitSetup& setup) : owner_(owner), macros_(owner.macros_), setup_(setup) {
    for (const char* option : {"-iquote", "-I", "-isystem", "", "-idirafter"}) {
      if (std::string_view(option) == "-I") first_for_brackets_ = folders_.size();
      for (const std::string& folder : *option == '\0' ? setup.compiler.header_folders : Strings())
        folders_.push_back({folder});
      for (const auto& [flag, where] : *option == '\0' ? std::span<const GuardedText>() : setup.flags) {
        if (const auto folder = option_value(flag, option)) folders_.push_back({path_in(setup.folder, *folder), where});
      }
    }
  }

  UnitReading run() && {
    macros_.clear();
    owner_.names_->begin(setup_.is_cpp);
    read({&owner_.file_with(setup_.compiler.macros)}, Condition::always());
    for (const auto& [flag, where] : setup_.flags) {
      const std::string directive = directive_for(flag);
      if (!directive.empty()) read({&owner_.file_with(directive)}, where);
    }
    File start{.folder = setup_.folder};
    for (const auto& [flag, where] : setup_.flags) {
      for (const char* option : {"-imacros", "-include"}) {
        const std::optional<std::string> name =
            flag.starts_with("-include-") ? std::nullopt : option_value(flag, option);
        if (name) include({&start}, '"' + *name + '"', false, {}, where);
      }
    }
    File* source = owner_.file_at(setup_.source);
    if (source == nullptr) throw Unreadable{{owner_.spellings_(setup_.source)}, "it was not there after the build"};
    read({source}, source->about.exists);
    flush();
    owner_.names_->end(macros_, unit_);
    unit_.features = Bits(owner_.feature_count_);
    for (const Condition condition : conditions_) condition.add_features_to(unit_.features);
    return std::move(unit_);
  }

 private:
  struct Found {
    File* file = nullptr;
    std::size_t next_folder = 0;  ///< where #include_next goes on
    Condition where;
  };
  struct Conditional {
    Condition outer;
    Condition left;  ///< where no branch has been taken yet
    bool follows_options = false;
  };

  void read(const Found& found, Condition where) {
    File& file = *found.file;
    if (where.is_never()) return;
    if (++depth_ > deepest_include || ++includes_ > most_includes_of_a_unit)
      throw Unreadable{{file.path}, "it is included without end"};
    if (file.about.is_own) unit_.files.insert(file.path);
    unit_.reads_irregular_file |= file.about.is_irregular;
    unit_.reads_table |= file.about.is_table;
    std::vector<Conditional> open;
    for (std::size_t at = 0; at < file.passages.size(); ++at) {
      const Passage& passage = file.passages[at];
      if (passage.kind == Passage::Kind::if_) open.push_back({where, where});
      if (passage.next != 0) {
        where = enter_branch(found, passage, open.back());
        if (where.is_never()) at = passage.next - 1;
      } else if (passage.kind == Passage::Kind::endif) {
        where = open.back().outer;
        open.pop_back();
      } else {
        carry_out(found, at, where);
      }
    }
    --depth_;
  }

  Condition enter_branch(const Found& found, const Passage& passage, Conditional& conditional) {
    Condition value = Condition::always();
    // A test is evaluated everywhere if it is cheap, so that one which contradicts those around it can be reported.
    const bool is_reported = found.file->about.is_own && !found.file->about.is_generated;
    if (passage.kind != Passage::Kind::else_ && !conditional.left.is_never()) {
      const Condition within = is_reported ? Condition::always() : conditional.left;
      const Macros::Question ask = [&](Spelling name, const Tokens& operand) { return answer(found, name, operand); };
      value = where_true(macros_.expand_condition(present(passage.tokens, within), ask), within, owner_.spellings_);
    }
    const Condition where = conditional.left & value;
    const bool has_text = found.file->passages[passage.next - 1].kind == Passage::Kind::text;
    if (is_reported && (has_text || !where.is_never())) {
      // A macro that the file has just defined is a switch for its authors, whatever guard stands around both.
      const auto is_set_here = [&](const Token& token) {
        const Macro* macro = macros_.last_definition(token.text);
        return macro != nullptr && macro->site.file == found.file->path;
      };
      conditional.follows_options |= !value.is_constant() && std::ranges::none_of(passage.tokens, is_set_here);
      const bool depends = has_text && !value.is_never() && conditional.follows_options;
      unit_.branches.push_back({{found.file->path, passage.line}, where, depends});
    }
    conditional.left -= value;
    return where;
  }

  Condition answer(const Found& from, Spelling question, const Tokens& operand) {
    const std::string& name = owner_.spellings_.text(question);
    if (!name.starts_with("__has_include")) return Condition::always();
    Condition where;
    for (const Found& found :
         search(from, text_of(operand, owner_.spellings_), name.ends_with("next"), Condition::always()))
      where |= found.where;
    return where;
  }

  static Tokens present(Tokens tokens, Condition where) {
    for (Token& token : tokens) token.presence = where;
    return tokens;
  }

  void carry_out(const Found& found, std::size_t at, Condition where) {
    File& file = *found.file;
    const Passage& passage = file.passages[at];
    const Site site{file.path, passage.line};
    if (owner_.on_passage && file.about.is_own) owner_.on_passage(file.path, passage, where);
    if (passage.kind == Passage::Kind::text && file.about.is_own) {
      const std::size_t start = text_.size();
      text_.insert(text_.end(), passage.tokens.begin(), passage.tokens.end());
      for (std::size_t next = start; next < text_.size(); ++next) text_[next].presence = where;
      return;
    }
    flush();
    if (passage.kind == Passage::Kind::text) {
      owner_.names_->take_from_outside(passage.tokens, where);
    } else if (passage.kind == Passage::Kind::define) {
      if (!file.macros[at]) file.macros[at] = std::make_unique<Macro>(read_macro(passage.tokens, owner_.spellings_));
      macros_.define(*file.macros[at], where);
    } else if (passage.kind == Passage::Kind::once) {
      read_once_[&file] |= where;
    } else if (passage.kind == Passage::Kind::error) {
      add_doubt(Doubt::Kind::rejection, site, where);
    } else if (passage.kind == Passage::Kind::warning) {
      // gcc and clang have their own names for it.
      where &= where_warning_is_fatal(setup_.flags, "cpp") & where_warning_is_fatal(setup_.flags, "#warnings");
      if (file.about.is_own && !where.is_never()) add_doubt(Doubt::Kind::rejection, site, where);
    } else if (passage.kind == Passage::Kind::undef && !passage.tokens.empty()) {
      macros_.undefine(passage.tokens[0].text, where);
    } else if (!passage.tokens.empty()) {
      include_each(found, passage, where);
    }
  }

  void add_doubt(Doubt::Kind kind, Site site, Condition where) {
    unit_.doubts.push_back({.kind = kind, .declaration = site, .site = site, .where = where});
    conditions_.insert(where);
  }

  /// A macro may name another header in each configuration.
  void include_each(const Found& from, const Passage& passage, Condition where) {
    const Tokens tokens = macros_.expand(present(passage.tokens, where));
    while (!where.is_never()) {
      Condition part = where;
      Tokens name;
      for (const Token& token : tokens) {
        if ((token.presence & part).is_never()) continue;
        part &= token.presence;
        name.push_back(token);
      }
      include(from, text_of(name, owner_.spellings_), passage.kind == Passage::Kind::include_next,
              {from.file->path, passage.line}, part);
      where -= part;
    }
  }

  void include(const Found& from, const std::string& name, bool next, Site site, Condition where) {
    for (const Found& found : search(from, name, next, where)) {
      where -= found.where;
      const auto once = read_once_.find(found.file);
      conditions_.insert(found.where);
      read(found, once == read_once_.end() ? found.where : found.where - once->second);
    }
    if (!where.is_never()) add_doubt(Doubt::Kind::missing_header, site, where);
  }

  /// The name has its quotes or brackets.
  std::vector<Found> search(const Found& from, const std::string& name, bool next, Condition where) {
    std::vector<Found> all;
    if (name.size() < 3) return all;
    const std::string bare = name.substr(1, name.find_first_of("\">", 1) - 1);
    const auto look_in = [&](const GuardedText& folder, std::size_t next_folder) {
      File* file = where.is_never() ? nullptr : owner_.file_at(path_in(folder.text, bare));
      const Condition there = file == nullptr ? Condition() : where & folder.where & file->about.exists;
      if (!there.is_never()) all.push_back({file, next_folder, there});
      where -= there;
    };
    if (name[0] == '"' && !next) look_in({from.file->folder}, from.next_folder);
    const std::size_t first = std::max(next ? from.next_folder : 0, name[0] == '"' ? 0 : first_for_brackets_);
    for (std::size_t at = first; at < folders_.size(); ++at) look_in(folders_[at], at + 1);
    return all;
  }

  /// Text is gathered across conditionals, since the arguments of a macro may span them.
  void flush() {
    if (text_.empty()) return;
    const Tokens tokens = macros_.expand(std::exchange(text_, {}));
    if (owner_.on_tokens) owner_.on_tokens(tokens);
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
      if (token->text == assertions_[0] || token->text == assertions_[1]) check_assertion({token, tokens.end()});
    }
    for (auto first = tokens.begin(); first != tokens.end();) {
      const auto last =
          std::find_if(first, tokens.end(), [&](const Token& token) { return token.presence != first->presence; });
      add_stretch({first, last});
      owner_.names_->take({first, last});
      first = last;
    }
  }

  /// A static assertion that has only numbers is as good as an #if.
  void check_assertion(std::span<const Token> tokens) {
    const Token& keyword = tokens.front();
    const auto end =
        std::ranges::find_if(tokens, [](const Token& token) { return token.text == ',' || token.text == ';'; });
    const Tokens test(tokens.begin() + 1, end);
    if (test.empty() || std::ranges::count(test, Token::Kind::word, &Token::kind) > 0) return;
    const Condition fails = keyword.presence - where_true(test, keyword.presence, owner_.spellings_);
    if (!fails.is_never()) add_doubt(Doubt::Kind::assertion, keyword.site, fails);
  }

  void add_stretch(std::span<const Token> tokens) {
    const Condition where = tokens.front().presence;
    if (where.is_always()) {
      unit_.plain_tokens += tokens.size();
      return;
    }
    conditions_.insert(where);
    // The 0 and the 1 of a switch are no code of their own.
    if (tokens.size() == 1 && tokens[0].kind == Token::Kind::number) return;
    const auto own = std::ranges::find_if(tokens, [](const Token& token) { return token.origin != 0; });
    if (own == tokens.end()) return;
    const std::uint32_t last_line = tokens.back().site.file == own->site.file ? tokens.back().site.line : 0;
    unit_.stretches.push_back({own->origin, own->site, std::max(last_line, own->site.line),
                               static_cast<std::uint32_t>(tokens.size()), where});
  }

  Preprocessor& owner_;
  Macros& macros_;
  const UnitSetup& setup_;
  std::array<Spelling, 2> assertions_{owner_.spellings_("_Static_assert"), owner_.spellings_("static_assert")};
  std::vector<GuardedText> folders_;
  std::size_t first_for_brackets_ = 0;
  std::map<const File*, Condition> read_once_;
  Tokens text_;
  std::size_t depth_ = 0;
  std::size_t includes_ = 0;
  std::set<Condition> conditions_;
  UnitReading unit_;
};

Preprocessor::Preprocessor(Spellings& spellings, OpenFile open, std::size_t feature_count)
    : spellings_(spellings),
      open_(std::move(open)),
      feature_count_(feature_count),
      macros_(spellings),
      names_(std::make_unique<NameReader>(spellings)) {}

Preprocessor::~Preprocessor() = default;

UnitReading Preprocessor::read(const UnitSetup& setup) { return Walk(*this, setup).run(); }

std::unique_ptr<Preprocessor::File> Preprocessor::split(const std::string& path, const FileText& text) {
  auto file = std::make_unique<File>(File{spellings_(path), path.substr(0, path.rfind('/')), text});
  file->about.parts = {};
  file->passages = split_into_passages(text.parts, file->path, spellings_);
  file->macros.resize(file->passages.size());
  for (Passage& passage : file->passages) {
    if (text.is_own) {
      for (Token& token : passage.tokens) token.origin = ++origins_;
    } else if (passage.kind == Passage::Kind::text) {
      passage.tokens = NameReader::declarable(passage.tokens);
    }
  }
  return file;
}

Preprocessor::File* Preprocessor::file_at(const std::string& path) {
  if (const auto known = by_path_.find(path); known != by_path_.end()) return known->second;
  const std::string plain = std::filesystem::path(path).lexically_normal();
  if (plain != path) return by_path_[path] = file_at(plain);
  const std::optional<FileText> text = open_(path);
  return by_path_[path] = text ? files_.emplace_back(split(path, *text)).get() : nullptr;
}

Preprocessor::File& Preprocessor::file_with(const std::string& text) {
  File*& file = by_text_[text];
  if (file == nullptr) file = files_.emplace_back(split({}, {.parts = {{text}}, .is_own = false})).get();
  return *file;
}

}  // namespace faultline::scanning
