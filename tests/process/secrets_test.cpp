#include <gtest/gtest.h>

#include "process/secrets.hpp"

namespace faultline::process {
namespace {

TEST(SecretMask, HidesSecretLookingValuesAndNothingElse) {
  const SecretMask mask({{"DEPLOY_TOKEN", "made-up-1234"},
                         {"db_password", "made-up-1234-longer"},
                         {"SIGNING_KEY", "first-line\nsecond-line"},
                         {"PROXY", "http://me:made-up-word@example.invalid"},
                         {"GIT_AUTHOR_NAME", "somebody"},
                         {"USE_TOKEN", "true"},
                         {"TOKEN_FOLDER", "/usr/bin"}});
  EXPECT_EQ(mask.apply("made-up-1234 made-up-1234-longer made-up-1234"),
            "[$DEPLOY_TOKEN] [$db_password] [$DEPLOY_TOKEN]");
  EXPECT_EQ(mask.apply("second-line, me:made-up-word"), "[$SIGNING_KEY], me:[$PROXY]");
  EXPECT_EQ(mask.apply("somebody is true to /usr/bin"), "somebody is true to /usr/bin");
}

}  // namespace

}  // namespace faultline::process
