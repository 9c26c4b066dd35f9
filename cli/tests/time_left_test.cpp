#include "cli/time_left.hpp"

#include <gtest/gtest.h>

namespace cli {
namespace {

TEST(TimeLeft, FollowsFromThePaceSoFar) {
  using std::chrono::seconds;
  EXPECT_EQ(time_left(seconds(11), 1, 5), ", about 40 seconds left");
  EXPECT_EQ(time_left(seconds(60), 30, 300), ", about 9 minutes left");
  EXPECT_EQ(time_left(seconds(30), 1, 301), ", about 2.5 hours left");
  EXPECT_EQ(time_left(seconds(90), 99, 100), "");
  EXPECT_EQ(time_left(seconds(90), 0, 100), "");
}

}  // namespace
}  // namespace cli
