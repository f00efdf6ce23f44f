#include "scanning/reading/macros.hpp"

#include <algorithm>
#include <utility>

namespace faultline::scanning {
namespace {

constexpr std::size_t most_expanded_tokens = 30'000'000;
constexpr std::size_t deepest_arguments = 200;
/// A call whose arguments differ under more conditions is expanded as if all their tokens were present together.
constexpr int most_splits_of_a_call = 8;

/// The position after the parenthesis that closes the one at `open`.
std::size_t past_parentheses(const Tokens& tokens, std::size_t open) {
  int depth = 0;
  do {
    depth += static_cast<int>(tokens[open].text == '(') - static_cast<int>(tokens[open].text == ')');
  } while (++open < tokens.size() && depth > 0);
  return open;
}

}  // namespace

/// The parentheses after a macro's name.
struct Macros::Call {
  std::vector<Tokens> arguments;  ///< none if there is no call
  std::size_t rest = 0;           ///< how much of the input lies behind it
  Condition split;                ///< unless it is never: the call differs within this part of its condition
};

Macro read_macro(const Tokens& tokens, Spellings& spellings) {
  if (tokens.empty()) return {};
  Macro macro{tokens[0].text, tokens[0].site};
  macro.takes_arguments = tokens.size() > 1 && tokens[1].text == '(' && !tokens[1].after_space;
  const std::size_t body = macro.takes_arguments ? past_parentheses(tokens, 1) : 1;
  for (std::size_t at = 2; at < body; ++at) {
    if (tokens[at].kind == Token::Kind::word) macro.parameters.push_back(tokens[at].text);
    if (spellings.text(tokens[at].text) != "...") continue;
    macro.is_variadic = true;
    if (tokens[at - 1].kind != Token::Kind::word) macro.parameters.push_back(spellings("__VA_ARGS__"));
  }
  macro.body.assign(tokens.begin() + static_cast<std::ptrdiff_t>(body), tokens.end());
  // A comma that is pasted to the variable arguments makes no new token.
  for (std::size_t at = 1; at < macro.body.size(); ++at)
    macro.pastes |= spellings.text(macro.body[at].text) == "##" && macro.body[at - 1].text != ',';
  return macro;
}

std::string text_of(const Tokens& tokens, const Spellings& spellings) {
  std::string text;
  for (const Token& token : tokens)
    (text += token.after_space && !text.empty() ? " " : "") += spellings.text(token.text);
  return text;
}

Macros::Macros(Spellings& spellings)
    : spellings_(spellings),
      defined_(spellings("defined")),
      paste_(spellings("##")),
      optional_(spellings("__VA_OPT__")),
      expansions_(1) {
  for (const char* name : {"__has_include", "__has_include_next", "__has_attribute", "__has_cpp_attribute",
                           "__has_c_attribute", "__has_builtin"})
    operators_.push_back(spellings(name));
}

void Macros::clear() {
  for (const Spelling name : std::exchange(named_, {})) {
    entries_[name].definitions.clear();
    entries_[name].last = nullptr;
  }
  expansions_.resize(1);
  ask_ = nullptr;
  depth_ = made_ = 0;
}

void Macros::define(const Macro& macro, Condition where) {
  if (macro.name >= entries_.size()) entries_.resize(spellings_.size());
  undefine(macro.name, where);
  Entry& entry = entries_[macro.name];
  if (std::exchange(entry.last, &macro) == nullptr) named_.push_back(macro.name);
  const auto same = std::ranges::find_if(entry.definitions, [&](const Definition& other) {
    return other.macro->takes_arguments == macro.takes_arguments && other.macro->parameters == macro.parameters &&
           std::ranges::equal(other.macro->body, macro.body, {}, &Token::text, &Token::text);
  });
  (same == entry.definitions.end() ? entry.definitions.emplace_back(Definition{&macro}) : *same).where |= where;
}

void Macros::undefine(Spelling name, Condition where) {
  if (name >= entries_.size()) return;
  for (Definition& definition : entries_[name].definitions) definition.where -= where;
  std::erase_if(entries_[name].definitions, [](const Definition& each) { return each.where.is_never(); });
}

Condition Macros::where_defined(Spelling name) const {
  if (std::ranges::count(operators_, name) > 0) return Condition::always();
  Condition where;
  if (name >= entries_.size()) return where;
  for (const Definition& definition : entries_[name].definitions) where |= definition.where;
  return where;
}

const Macro* Macros::last_definition(Spelling name) const {
  return name < entries_.size() ? entries_[name].last : nullptr;
}

Tokens Macros::expand(Tokens tokens) {
  if (++depth_ > deepest_arguments) throw Unreadable{tokens.at(0).site, "its macros are nested too deeply"};
  Tokens output;
  output.reserve(tokens.size());
  std::ranges::reverse(tokens);
  expand_into(tokens, output);
  --depth_;
  return output;
}

Tokens Macros::expand_condition(Tokens tokens, const Question& ask) {
  ask_ = &ask;
  Tokens output = expand(std::move(tokens));
  ask_ = nullptr;
  return output;
}

void Macros::expand_into(Tokens& input, Tokens& output) {
  while (!input.empty()) {
    Token token = input.back();
    input.pop_back();
    const bool may_be_macro = token.kind == Token::Kind::word && !token.is_final;
    if (token.presence.is_never() || (may_be_macro && ask_ != nullptr && answer_operator(token, input, output)))
      continue;
    if (!may_be_macro || token.text >= entries_.size() || entries_[token.text].definitions.empty()) {
      output.push_back(token);
    } else if (is_under_way(token)) {
      token.is_final = true;
      output.push_back(token);
    } else {
      replace(token, input, output);
    }
  }
}

bool Macros::answer_operator(const Token& name, Tokens& input, Tokens& output) {
  if (input.empty() || (name.text != defined_ && std::ranges::count(operators_, name.text) == 0)) return false;
  Tokens operand;
  int depth = 0;
  do {
    operand.push_back(input.back());
    input.pop_back();
    depth += static_cast<int>(operand.back().text == '(') - static_cast<int>(operand.back().text == ')');
  } while (depth > 0 && !input.empty());
  if (operand.size() > 2) operand = {operand.begin() + 1, operand.end() - 1};
  const Condition value = name.text == defined_ ? where_defined(operand[0].text) : (*ask_)(name.text, operand);
  output.push_back({.kind = Token::Kind::truth, .site = name.site, .presence = name.presence, .value = value});
  return true;
}

bool Macros::is_under_way(const Token& name) const {
  for (std::uint32_t at = name.expansion; at != 0; at = expansions_[at].outer) {
    if (expansions_[at].macro == name.text) return true;
  }
  return false;
}

void Macros::replace(Token name, Tokens& input, Tokens& output) {
  Tokens result;
  Condition left = name.presence;
  for (const Definition& definition : entries_[name.text].definitions) {
    Token use = name;
    use.presence &= definition.where;
    if (use.presence.is_never()) continue;
    if (definition.macro->takes_arguments) {
      left -= call(*definition.macro, use, input, result, most_splits_of_a_call);
    } else {
      substitute(*definition.macro, use, {}, result);
      left -= use.presence;
    }
  }
  name.presence = left;
  if (!left.is_never()) output.push_back(name);
  made_ += result.size() + 1;
  if (made_ > most_expanded_tokens) throw Unreadable{name.site, "its macros expand to too many tokens"};
  input.insert(input.end(), result.rbegin(), result.rend());
}

/// Takes the arguments off the input where the name is present, and returns where there was a call.
Condition Macros::call(const Macro& macro, const Token& name, Tokens& input, Tokens& result, int splits) {
  const Call found = find_call(macro, name.presence, input, splits > 0);
  if (!found.split.is_never()) {
    Condition called;
    for (const Condition part : {found.split, name.presence - found.split}) {
      Token use = name;
      use.presence = part;
      called |= call(macro, use, input, result, splits - 1);
    }
    return called;
  }
  if (found.arguments.empty()) return {};
  for (std::size_t at = found.rest; at < input.size(); ++at) input[at].presence -= name.presence;
  while (!input.empty() && input.back().presence.is_never()) input.pop_back();
  substitute(macro, name, found.arguments, result);
  return name.presence;
}

Macros::Call Macros::find_call(const Macro& macro, Condition where, const Tokens& input, bool may_split) {
  std::vector<Tokens> arguments(1);
  int depth = 0;
  for (std::size_t at = input.size(); at-- > 0;) {
    Token token = input[at];
    token.presence &= where;
    if (token.presence.is_never()) continue;
    const bool separates =
        token.text == ',' && depth == 1 && (!macro.is_variadic || arguments.size() < macro.parameters.size());
    const bool delimits = separates || depth == 0 || (depth == 1 && token.text == ')');
    if (may_split && token.presence != where && (delimits || macro.pastes)) return {.split = token.presence};
    if (depth == 0 && token.text != '(') break;
    depth += static_cast<int>(token.text == '(') - static_cast<int>(token.text == ')');
    if (depth == 0) {
      arguments.resize(std::max(arguments.size(), macro.parameters.size()));
      return {std::move(arguments), at};
    }
    if (separates) arguments.emplace_back();
    if (!delimits) arguments.back().push_back(token);
  }
  return {};
}

/// The left side is what `result` has from `left` on, and may be empty.
void Macros::paste(Tokens& result, std::size_t left, const Tokens& right) {
  if (result.size() > left && result.back().text == ',' && right.empty()) result.pop_back();
  if (result.size() <= left || right.empty()) return void(result.insert(result.end(), right.begin(), right.end()));
  const Tokens joined =
      split_into_tokens(spellings_.text(result.back().text) + spellings_.text(right[0].text), spellings_);
  if (joined.size() == 1) {
    result.back().text = joined[0].text;
    result.back().kind = joined[0].kind;
    result.back().is_final = false;
  }
  result.insert(result.end(), right.begin() + (joined.size() == 1 ? 1 : 0), right.end());
}

void Macros::substitute(const Macro& macro, const Token& name, const std::vector<Tokens>& arguments, Tokens& result) {
  const std::size_t start = result.size();
  const Tokens& body = macro.body;
  const auto text_at = [&](std::size_t at) { return at < body.size() ? body[at].text : 0; };
  const auto parameter_at = [&](std::size_t at) {
    const auto found = std::ranges::find(macro.parameters, text_at(at));
    return found == macro.parameters.end() ? nullptr : &arguments[found - macro.parameters.begin()];
  };
  const auto placed = [&](Token token) {
    token.site = name.site;
    token.presence = name.presence;
    return token;
  };
  std::vector<std::optional<Tokens>> expanded(arguments.size());
  std::size_t operand = start;  // where the left side of a ## begins, which may be empty
  std::size_t optional_end = 0;
  for (std::size_t at = 0; at < body.size(); ++at) {
    const Tokens* argument = parameter_at(at);
    if (body[at].text == paste_ && at + 1 < body.size()) {
      const Tokens right = parameter_at(++at) == nullptr ? Tokens{placed(body[at])} : *parameter_at(at);
      paste(result, operand, right);
      continue;
    }
    operand = result.size();
    if (body[at].text == optional_ && macro.is_variadic && text_at(at + 1) == '(') {
      optional_end = past_parentheses(body, ++at);
      if (arguments.back().empty()) at = optional_end - 1;
    } else if (body[at].text == '#' && parameter_at(at + 1) != nullptr) {
      const Spelling text = spellings_('"' + text_of(*parameter_at(++at), spellings_) + '"');
      result.push_back(placed({.text = text, .kind = Token::Kind::literal}));
    } else if (argument != nullptr) {
      std::optional<Tokens>& ready = expanded[argument - arguments.data()];
      const bool is_pasted = argument->empty() || text_at(at + 1) == paste_;
      if (!is_pasted && !ready) ready = expand(*argument);
      const Tokens& tokens = is_pasted ? *argument : *ready;
      result.insert(result.end(), tokens.begin(), tokens.end());
    } else if (at + 1 != optional_end) {
      result.push_back(placed(body[at]));
    }
  }
  mark_expansion(macro, name, std::span(result).subspan(start));
}

void Macros::mark_expansion(const Macro& macro, const Token& name, std::span<Token> tokens) {
  if (tokens.empty()) return;
  expansions_.push_back({macro.name, name.expansion});
  tokens[0].after_space = name.after_space;
  for (Token& token : tokens) token.expansion = static_cast<std::uint32_t>(expansions_.size() - 1);
}

}  // namespace faultline::scanning
