#include "build_systems/cargo/cargo_output.hpp"

#include <gmock/gmock.h>

namespace faultline {

using namespace build_systems;
namespace {

TEST(CargoMessages, PassOverWhatAProceduralMacroPrintsEvenIfItIsJson) {
  const CargoMessages messages = parse_cargo_messages(R"(expanding
{"reason": 7}
{"reason": "compiler-message"}
{"reason": "compiler-artifact", "target": []}
{"reason": "compiler-message", "message": {"level": "error", "spans": [], "rendered": "error: no\n"}}
{"reason": "compiler-message", "message": {"level": "warning", "spans": [], "rendered": "warning: odd\n"}}
)");
  EXPECT_EQ(messages.other_errors, "error: no\n");
  EXPECT_TRUE(messages.artifacts.empty());
}

TEST(CargoMessages, GiveEachErrorItsPlaceAndKnowARejection) {
  const CargoMessages messages = parse_cargo_messages(
      R"({"reason": "compiler-message", "message": {"level": "error", "message": "needs std", "code": null, )"
      R"("rendered": "error: needs std\n", "spans": [{"is_primary": true, "file_name": "src/lib.rs", "line_start": 4, )"
      R"x("text": [{"text": "compile_error!(\"needs std\");"}]}]}})x");
  ASSERT_EQ(messages.errors.size(), 1U);
  EXPECT_TRUE(messages.errors[0].is_refusal());
  EXPECT_EQ(messages.errors[0].place, (FileLine{"src/lib.rs", 4}));
  EXPECT_EQ(messages.errors[0].signature, "src/lib.rs:4: error: compile_error! needs std");
}

}  // namespace
}  // namespace faultline
