#include "build_systems/autoconf/configure_help.hpp"

#include <gtest/gtest.h>

namespace faultline::build_systems {
namespace {

TEST(ConfigureHelp, TellsADefaultOnlyWhereItIsStatedOrImplied) {
  std::string told;
  for (const ConfigureSwitch& each : parse_configure_help(R"(
  --disable-a   leave out a
  --enable-b    add b
  --enable-c    add c
                [default=yes]
  --with-d      add d (on)
  --enable-e    add e
  --disable-e   leave out e
  --with-f      use f (default: auto)
  --with-g      use g if available
)")) {
    const std::optional<bool> is_on = default_of(each);
    told += is_on ? std::to_string(static_cast<int>(*is_on)) : "?";
  }
  EXPECT_EQ(told, "1011???");
}

}  // namespace
}  // namespace faultline::build_systems
