#include "project/presets/cargo_output.hpp"

#include <gmock/gmock.h>

namespace faultline {
namespace {

TEST(CargoMessages, PassOverWhatAProceduralMacroPrintsEvenIfItIsJson) {
  const CargoMessages messages = parse_cargo_messages(R"(expanding
{"reason": 7}
{"reason": "compiler-message"}
{"reason": "compiler-artifact", "target": []}
{"reason": "compiler-message", "message": {"level": "error", "spans": [], "rendered": "error: no\n"}}
{"reason": "compiler-message", "message": {"level": "warning", "spans": [], "rendered": "warning: odd\n"}}
)");
  EXPECT_EQ(messages.errors, "error: no\n");
  EXPECT_TRUE(messages.artifacts.empty());
}

}  // namespace
}  // namespace faultline
