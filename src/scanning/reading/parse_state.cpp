#include "scanning/reading/parse_state.hpp"

#include <sstream>

namespace faultline::scanning {
namespace {

struct Keywords {
  Role role;
  const char* common;
  const char* only_cpp = "";
};

}  // namespace

void Expression::add_and() {
  Truth last = operand == Truth::unset ? Truth::maybe : operand;
  if (negated && last != Truth::maybe) last = last == Truth::no ? Truth::yes : Truth::no;
  if (all != Truth::no && last != Truth::yes) all = last;
  operand = Truth::unset;
  negated = false;
}

void Expression::add_or() {
  add_and();
  if (any != Truth::yes && all != Truth::no) any = all;
  all = Truth::yes;
}

void Expression::add_question_mark() {
  add_or();
  *this = {.chosen = skipped ? Truth::yes : any, .skipped = skipped || any == Truth::no};
}

void Expression::add_colon() { *this = {.chosen = Truth::maybe, .skipped = chosen == Truth::yes}; }

Truth Expression::value() const {
  Expression whole = *this;
  whole.add_or();
  return chosen == Truth::unset ? whole.any : Truth::maybe;
}

std::vector<Role> roles_in(bool is_cpp, Spellings& spellings) {
  static const std::vector<Keywords> all{
      {Role::ignored,
       "const volatile restrict register __const __const__ __volatile __volatile__ __restrict __restrict__ "
       "__extension__ _Noreturn _Thread_local __thread _Atomic _Nonnull _Nullable",
       "virtual explicit mutable final override typename thread_local try constinit"},
      {Role::attribute, "__attribute__ __attribute __declspec asm __asm __asm__ _Alignas _Pragma __label__",
       "alignas noexcept"},
      {Role::type,
       "void char short int long float double signed unsigned auto _Bool _Complex __int128 __signed__ __auto_type "
       "__builtin_va_list",
       "bool wchar_t char8_t char16_t char32_t"},
      {Role::typeof_, "typeof __typeof __typeof__", "decltype"},
      {Role::static_, "static"},
      {Role::extern_, "extern", "friend"},
      {Role::typedef_, "typedef"},
      {Role::inline_, "inline __inline __inline__", "constexpr consteval"},
      {Role::record, "struct union", "class"},
      {Role::enum_, "enum"},
      {Role::namespace_, "", "namespace"},
      {Role::template_, "", "template"},
      {Role::using_, "", "using"},
      {Role::operator_, "", "operator"},
      {Role::access, "", "public protected private"},
      {Role::if_, "if"},
      {Role::else_, "else"},
      {Role::loop, "for while switch", "catch"},
      {Role::do_, "do"},
      {Role::case_, "case default"},
      {Role::jump, "return break continue", "co_return"},
      {Role::goto_, "goto"},
      {Role::keyword, "sizeof _Alignof __alignof__ _Static_assert _Generic",
       "new delete this throw true false nullptr alignof typeid static_assert static_cast const_cast dynamic_cast "
       "reinterpret_cast co_await co_yield requires concept"},
      {Role::arrow, "-> ."},
      {Role::scope, "", "::"},
      {Role::and_, "&&"},
      {Role::or_, "||"},
      {Role::shift, ">>"}};
  std::vector<Role> roles;
  for (const Keywords& keywords : all) {
    std::istringstream words(std::string(keywords.common) + ' ' + (is_cpp ? keywords.only_cpp : ""));
    for (std::string word; words >> word;) {
      const Spelling spelling = spellings(word);
      if (spelling >= roles.size()) roles.resize(spelling + 1, Role::other);
      roles[spelling] = keywords.role;
    }
  }
  return roles;
}

}  // namespace faultline::scanning
