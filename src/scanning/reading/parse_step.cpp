#include "scanning/reading/parse_step.hpp"

#include <algorithm>
#include <utility>

namespace faultline::scanning {
namespace {

bool holds_statements(Frame::Kind kind) {
  return kind == Frame::Kind::block || kind == Frame::Kind::body || kind == Frame::Kind::test;
}

bool is_specifier(Role role) { return role >= Role::type && role <= Role::enum_; }

std::uint32_t mixed(std::uint32_t hash, Spelling part) { return 31 * hash + part; }

}  // namespace

Frame& ParseStep::declaring() {
  return *std::find_if(state.frames.rbegin(), state.frames.rend(),
                       [](const Frame& frame) { return frame.kind != Kind::declarator; });
}

std::size_t ParseStep::block_depth() const { return std::ranges::count(state.frames, Kind::block, &Frame::kind); }

void ParseStep::push(Kind kind, char closer) {
  constexpr std::size_t deepest = 1000;
  if (state.frames.size() > deepest) throw Unreadable{token.site, "its brackets are nested too deeply"};
  const Frame& outer = declaring();
  const bool is_outermost = outer.kind == Kind::file || outer.kind == Kind::record;
  Frame frame{.kind = kind,
              .closer = closer,
              .inherits_death = state.is_dead(),
              .is_anonymous = outer.is_anonymous,
              .owner = is_outermost && outer.statement.name != 0 ? outer.statement.name : outer.owner};
  if (kind == Kind::group || kind == Kind::angles) frame.statement.phase = Phase::expression;
  state.frames.push_back(frame);
}

void ParseStep::take() {
  if (pass_over() || take_else()) return;
  if (state.word != 0) settle_word();
  Frame& frame = top();
  if (frame.kind == Kind::parameters && is_cpp && role != Role::name && frame.statement.phase != Phase::expression)
    frame.statement.overload = mixed(frame.statement.overload, token.text);
  const char last = state.last;
  if (role == Role::name) {
    state.word = token.text;
    state.word_site = token.site;
    state.word_is_own = token.origin != 0;
    return;
  }
  if (token.kind == Token::Kind::sign) {
    take_sign();
  } else if (token.kind == Token::Kind::word) {
    take_keyword();
  } else if (frame.statement.is_extern && frame.statement.phase == Phase::specifiers) {
    frame.statement.opens = Kind::file;
  } else {
    const std::string& text = spellings.text(token.text);
    const bool is_zero = text.find_first_not_of("0xXuUlL") == std::string::npos;
    frame.expression.add_operand(token.kind != Token::Kind::number ? Truth::maybe : is_zero ? Truth::no : Truth::yes);
  }
  if (last != '\0' || token.kind == Token::Kind::sign)
    state.last = token.text == '(' || token.text == ')' || token.text == ']' || token.text == '~'
                     ? static_cast<char>(token.text)
                     : '\0';
}

/// Qualifiers and attributes may stand anywhere, and change nothing around them.
bool ParseStep::pass_over() {
  if (role == Role::ignored) return true;
  if (top().kind == Kind::attribute && top().nesting == 0 && token.text != '(' && role != Role::goto_) pop();
  if (top().kind != Kind::attribute) {
    if (role == Role::attribute) push(Kind::attribute, ')');
    return role == Role::attribute;
  }
  Frame::Statement& around = state.frames[state.frames.size() - 2].statement;
  if (role == Role::name) {
    const std::string& text = spellings.text(token.text);
    around.is_inline |= text == "weak" || text == "__weak__";
    if (text == "alias" || text == "__alias__") {
      around.is_extern = around.is_function = false;
      around.is_pointer = true;
    }
  }
  if (token.text == '(') ++top().nesting;
  if (token.text == ')' && --top().nesting == 0) pop();
  return true;
}

bool ParseStep::take_else() {
  while (top().awaits_else) {
    Frame& body = top();
    body.awaits_else = body.takes_else = false;
    if (role == Role::else_) {
      body.is_dead = body.taken == Truth::yes;
      if (body.taken != Truth::maybe) body.taken = body.is_dead ? Truth::no : Truth::yes;
      return true;
    }
    end_statement();
  }
  return false;
}

void ParseStep::end_statement() {
  for (;;) {
    Frame& frame = top();
    const bool jumps = frame.statement.jumps;
    frame.statement = {.overload = frame.kind == Kind::parameters ? frame.statement.overload : 0};
    frame.expression = {};
    if (frame.kind == Kind::block) frame.is_dead |= jumps;
    if (frame.kind != Kind::body) return;
    state.frames[state.frames.size() - 2].statement.jumps |= jumps && frame.taken == Truth::yes;
    frame.awaits_else = frame.takes_else;
    if (frame.awaits_else) return;
    pop();
  }
}

void ParseStep::use(Space space, const Mention& word) {
  const Frame& frame = declaring();
  const bool is_initialiser = frame.kind == Kind::file && frame.statement.name != 0;
  using Manner = NameTable::Manner;
  const bool is_assigned = token.text == '=' && frame.statement.phase == Phase::start;
  const Manner manner = is_assigned ? Manner::assigned : token.text == '(' ? Manner::called : Manner::read;
  if (state.word_is_own)
    names.use(space, word, is_initialiser ? frame.statement.name : frame.owner, !state.is_dead(), manner);
}

void ParseStep::settle_word() {
  const Mention word{std::exchange(state.word, 0), std::exchange(state.word_site, {}), where};
  const Role before = std::exchange(state.before, Role::other);
  Frame& frame = declaring();
  Frame::Statement& statement = frame.statement;
  if (before == Role::record || before == Role::enum_ || before == Role::namespace_) {
    settle_tag(word);
  } else if (before == Role::goto_) {
    use(Space::label, word);
  } else if (before == Role::arrow || statement.phase == Phase::expression) {
    use(before == Role::arrow ? Space::member : Space::ordinary, word);
    top().expression.add_operand(Truth::maybe);
  } else if (frame.kind == Kind::enumeration) {
    block_depth() > 0 ? names.declare_local(Space::ordinary, word, block_depth())
    : is_cpp          ? names.declare(Space::ordinary, word)
                      : names.declare_once(Space::ordinary, word);
    statement.phase = Phase::expression;
  } else if (token.text == ':' && statement.phase == Phase::start && holds_statements(frame.kind)) {
    names.declare_local(Space::label, word, 1);
    frame.inherits_death = false;
  } else {
    settle_in_declaration(word);
  }
  state.word_is_own = false;
  state.last = '\0';
}

void ParseStep::settle_tag(const Mention& word) {
  Frame::Statement& statement = declaring().statement;
  const bool has_body = token.text == '{' || (is_cpp && token.text == ':');
  if (statement.opens == Kind::file || (is_cpp && (has_body || token.text == ';' || top().kind == Kind::angles))) {
    names.declare(Space::tag, word);
    statement.name = has_body ? word.name : 0;
  } else if (has_body) {
    block_depth() > 0 ? names.declare_local(Space::tag, word, block_depth()) : names.declare_once(Space::tag, word);
  } else if (token.text != '*' && token.text != ';' && !statement.is_typedef) {
    use(Space::tag, word);
  }
  if (role == Role::scope) {
    state.before = Role::record;
  } else if (!has_body && token.text != '<') {
    statement.opens = Kind::group;
  }
}

void ParseStep::settle_in_declaration(const Mention& word) {
  Frame& frame = declaring();
  Frame::Statement& statement = frame.statement;
  if (statement.phase == Phase::declared && statement.is_function && !is_cpp && frame.kind == Kind::file) {
    define(frame);
    frame.owner = statement.name;
    statement = {.is_old_style = true};
  }
  const bool starts_type = role == Role::name || is_specifier(role) || token.text == '*' || role == Role::operator_ ||
                           (is_cpp && (token.text == '&' || token.text == '<' || role == Role::and_));
  const bool is_constructor = is_cpp && token.text == '(' && !holds_statements(frame.kind) &&
                              (state.last == '~' || word.name == frame.owner || statement.site.file == word.name);
  const bool is_name = statement.phase != Phase::declared && role != Role::scope && !starts_type &&
                       (statement.has_type || is_constructor);
  if (is_name) return declare(word);
  use(Space::ordinary, word);
  if (is_cpp && (role == Role::scope || frame.kind == Kind::parameters))
    statement.overload = mixed(statement.overload, word.name);
  if (role == Role::scope) {
    // Until a name is declared, the site's file keeps the class before the `::`, by which a constructor is known.
    statement.site.file = word.name;
  } else if (statement.phase == Phase::start && !starts_type && holds_statements(frame.kind)) {
    statement = {.phase = Phase::expression, .jumps = statement.jumps};
    frame.expression.add_operand(Truth::maybe);
  } else if (statement.phase != Phase::declared) {
    statement.phase = Phase::specifiers;
    statement.is_declaration = statement.has_type = true;
    if (frame.kind != Kind::parameters) statement.overload = 0;
  }
}

void ParseStep::declare(const Mention& word) {
  Frame& frame = declaring();
  Frame::Statement& statement = frame.statement;
  statement.phase = Phase::declared;
  statement.is_declaration = true;
  statement.opens = Kind::group;
  if (frame.kind == Kind::file || frame.kind == Kind::record) {
    statement.name = word.name;
    statement.site = word.site;
    if (state.last == '~') statement.overload = mixed(statement.overload, '~');
  }
  if (frame.kind == Kind::record) {
    names.declare_member(word, frame.site);
  } else if (frame.kind == Kind::parameters || statement.is_old_style) {
    names.declare_local(Space::ordinary, word, block_depth() + 1);
  } else if (frame.kind == Kind::file || statement.is_extern || (token.text == '(' && !is_cpp)) {
    names.declare(Space::ordinary, word, !statement.is_typedef);
  } else {
    names.declare_local(Space::ordinary, word, block_depth());
  }
}

void ParseStep::define(Frame& frame) {
  const Frame::Statement& statement = frame.statement;
  if (statement.name == 0 || statement.is_typedef || statement.is_old_style) return;
  const bool is_member = frame.kind == Kind::record;
  names.define({statement.name, is_cpp ? mixed(statement.overload, frame.owner) : 0,
                (statement.is_static && !is_member) || frame.is_anonymous, statement.is_inline || is_member,
                statement.site, where});
}

void ParseStep::take_specifier() {
  Frame& frame = declaring();
  Frame::Statement& statement = frame.statement;
  if (role == Role::record || role == Role::enum_) {
    state.before = role;
    if (statement.opens != Kind::enumeration) statement.opens = role == Role::record ? Kind::record : Kind::enumeration;
  }
  if (statement.phase == Phase::expression) return;
  if (statement.phase == Phase::declared && statement.is_function && !is_cpp && frame.kind == Kind::file) {
    define(frame);
    frame.owner = statement.name;
    statement = {.is_old_style = true};
  }
  if (statement.phase == Phase::start) statement.phase = Phase::specifiers;
  if (role == Role::typeof_) state.before = role;
  statement.is_declaration = true;
  statement.has_type |= role == Role::type || role == Role::typeof_ || role == Role::record || role == Role::enum_;
  statement.is_static |= role == Role::static_;
  statement.is_extern |= role == Role::extern_;
  statement.is_typedef |= role == Role::typedef_;
  statement.is_inline |= role == Role::inline_;
}

void ParseStep::take_keyword() {
  if (is_specifier(role)) return take_specifier();
  Frame::Statement& statement = declaring().statement;
  switch (role) {
    case Role::namespace_:
      if (statement.is_typedef) statement.phase = Phase::expression;
      if (!statement.is_typedef) statement.opens = Kind::file;
      state.before = statement.is_typedef ? Role::other : role;
      break;
    case Role::template_:
      statement.is_inline = true;
      break;
    case Role::using_:
      statement = {.phase = Phase::specifiers, .is_declaration = true, .has_type = true, .is_typedef = true};
      break;
    case Role::operator_:
      if (statement.phase == Phase::expression) break;
      statement = {.phase = Phase::expression, .is_function = true};
      break;
    case Role::if_:
    case Role::loop:
    case Role::case_:
      state.before = role;
      if (role == Role::case_ && statement.phase == Phase::start) statement.phase = Phase::expression;
      break;
    case Role::do_:
      push(Kind::body, '\0');
      break;
    case Role::goto_:
      state.before = role;
      [[fallthrough]];
    case Role::jump:
      statement = {.phase = Phase::expression, .jumps = true};
      break;
    case Role::keyword:
      if (statement.phase == Phase::start) statement.phase = Phase::expression;
      top().expression.add_operand(Truth::maybe);
      break;
    default:
      break;
  }
}

void ParseStep::take_sign() {
  const Role before = state.before;
  const bool ends_angles = top().kind == Kind::angles && (token.text == '>' || role == Role::shift);
  if (token.text == '(') {
    open_parenthesis();
  } else if (token.text == '{') {
    open_brace();
  } else if (token.text == '[') {
    push(Kind::group, ']');
  } else if (token.text == ')' || token.text == ']' || token.text == '}') {
    close_bracket();
  } else if (token.text == ',') {
    take_comma();
  } else if (token.text == ';') {
    take_semicolon();
  } else if (token.text == ':') {
    take_colon();
  } else if (ends_angles) {
    pop();
    if (role == Role::shift && top().kind == Kind::angles) pop();
  } else {
    take_operator();
  }
  state.before = role == Role::arrow ? role : role == Role::scope && before == Role::record ? before : Role::other;
}

void ParseStep::take_operator() {
  Frame& frame = declaring();
  Frame::Statement& statement = frame.statement;
  Expression& expression = top().expression;
  const bool is_in_type =
      statement.phase != Phase::expression && (statement.phase != Phase::start || !holds_statements(frame.kind));
  if (token.text == '=' && statement.phase != Phase::expression) {
    if (frame.kind == Kind::file || (frame.kind == Kind::record && statement.is_function)) define(frame);
    statement.phase = Phase::expression;
  } else if (token.text == '<' && is_cpp && (is_in_type || frame.kind == Kind::angles)) {
    push(Kind::angles, '>');
  } else if (role == Role::scope) {
    statement.has_type &= statement.site.file != 0;
  } else if (is_in_type) {
    top().statement.is_pointer |= top().kind == Kind::declarator;
  } else {
    statement.phase = Phase::expression;
    if (role == Role::and_ || role == Role::or_) return role == Role::and_ ? expression.add_and() : expression.add_or();
    if (token.text == '?') return expression.add_question_mark();
    if (token.text == '!' && expression.operand == Truth::unset) {
      expression.negated = !expression.negated;
    } else if (token.text == '=') {
      expression.operand = Truth::unset;
    } else {
      expression.operand = Truth::maybe;
    }
  }
}

void ParseStep::open_parenthesis() {
  Frame& frame = declaring();
  Frame::Statement& statement = frame.statement;
  if (state.before == Role::if_ || state.before == Role::loop) {
    push(Kind::test, ')');
    top().takes_else = state.before == Role::if_;
    if (top().takes_else) top().statement.phase = Phase::expression;
  } else if (state.before == Role::typeof_) {
    push(Kind::group, ')');
  } else if (statement.phase == Phase::specifiers) {
    push(Kind::declarator, ')');
  } else if (statement.phase == Phase::declared && !(is_cpp && holds_statements(frame.kind))) {
    statement.is_function |= !statement.is_pointer;
    push(Kind::parameters, ')');
  } else {
    statement.phase = Phase::expression;
    push(Kind::group, ')');
  }
}

void ParseStep::open_brace() {
  while (top().kind == Kind::angles) pop();
  Frame& frame = top();
  Frame::Statement& statement = frame.statement;
  const Kind opens = std::exchange(statement.opens, Kind::group);
  const bool is_outermost = frame.kind == Kind::file || frame.kind == Kind::record;
  // In a constructor's list of members, a brace after a name holds that member's value.
  const bool follows_name =
      statement.phase == Phase::expression && frame.expression.operand != Truth::unset && state.last != ')';
  if (opens != Kind::group) {
    const bool is_anonymous = opens == Kind::file && state.before == Role::namespace_;
    push(opens, '}');
    top().is_anonymous |= is_anonymous;
    if (opens == Kind::record) top().site = token.site;
  } else if (is_outermost && (statement.is_function || statement.is_old_style) && !follows_name) {
    define(frame);
    push(Kind::block, '}');
  } else if ((statement.phase == Phase::start && holds_statements(frame.kind)) || state.last == '(' ||
             (is_cpp && (state.last == ')' || state.last == ']') && statement.phase == Phase::expression)) {
    push(Kind::block, '}');
  } else {
    push(Kind::group, '}');
  }
}

void ParseStep::close_bracket() {
  const auto opener = std::find_if(state.frames.rbegin(), state.frames.rend(), [&](const Frame& frame) {
    return frame.closer == '}' || static_cast<Spelling>(frame.closer) == token.text;
  });
  if (opener == state.frames.rend() || static_cast<Spelling>(opener->closer) != token.text)
    return names.note_unbalanced(token.site, where);
  const Frame closed = *opener;
  if (closed.kind == Kind::block) {
    state.frames.erase(opener.base(), state.frames.end());
    names.close(block_depth(), where);
  }
  state.frames.erase(opener.base() - 1, state.frames.end());
  Frame::Statement& statement = declaring().statement;
  if (closed.kind == Kind::test) {
    push(Kind::body, '\0');
    Frame& body = top();
    body.takes_else = closed.takes_else;
    body.taken = closed.takes_else && !body.inherits_death ? closed.expression.value() : Truth::maybe;
    body.is_dead = body.taken == Truth::no;
  } else if (closed.kind == Kind::parameters) {
    statement.overload = mixed(statement.overload, closed.statement.overload);
  } else if (closed.kind == Kind::declarator) {
    statement.is_pointer |= closed.statement.is_pointer;
    statement.phase = Phase::declared;
  } else if (closed.kind != Kind::group) {
    close_brace(closed);
  } else if (statement.phase == Phase::expression) {
    top().expression.add_operand(token.text == ')' ? closed.expression.value() : Truth::maybe);
    if (token.text == '}' && statement.is_function) top().expression = {};
  }
}

void ParseStep::close_brace(const Frame& closed) {
  Frame& frame = top();
  Frame::Statement& statement = frame.statement;
  if (closed.kind == Kind::record || closed.kind == Kind::enumeration) {
    if (is_cpp || statement.phase != Phase::expression) statement.phase = Phase::specifiers;
    statement.name = 0;
  } else if (closed.kind == Kind::file || statement.phase == Phase::start || statement.is_function) {
    if (statement.is_old_style) frame.owner = 0;
    statement.jumps |= closed.is_dead && frame.kind == Kind::body;
    end_statement();
  }
}

void ParseStep::take_comma() {
  Frame& frame = top();
  Frame::Statement& statement = frame.statement;
  frame.expression = {};
  if (frame.kind == Kind::parameters || frame.kind == Kind::enumeration) return end_statement();
  if (!statement.is_declaration || statement.opens != Kind::group ||
      (statement.is_function && statement.phase == Phase::expression))
    return;
  if (frame.kind == Kind::file && statement.phase == Phase::declared && !statement.is_function && !statement.is_extern)
    define(frame);
  statement.phase = Phase::specifiers;
  statement.is_function = statement.is_pointer = false;
  statement.name = 0;
  statement.site = {};
}

void ParseStep::take_semicolon() {
  while (top().kind == Kind::angles) pop();
  Frame& frame = top();
  const Frame::Statement statement = frame.statement;
  if (frame.kind == Kind::group) return;
  if (frame.kind == Kind::file && statement.phase == Phase::declared && !statement.is_function && !statement.is_extern)
    define(frame);
  if (!holds_statements(frame.kind) && !statement.is_old_style) names.close(block_depth() + 1, where);
  end_statement();
  top().statement.is_old_style = statement.is_old_style;
  if (top().kind == Kind::test) top().statement.phase = Phase::expression;
}

void ParseStep::take_colon() {
  Frame& frame = top();
  Frame::Statement& statement = frame.statement;
  if (frame.expression.chosen != Truth::unset) return frame.expression.add_colon();
  const bool ends_label = !statement.is_declaration && frame.kind != Kind::group && frame.kind != Kind::test;
  frame.expression = {};
  if (!ends_label) {
    statement.phase = Phase::expression;
    return;
  }
  statement = {};
  if (frame.kind == Kind::block) frame.is_dead = false;
}

}  // namespace faultline::scanning
