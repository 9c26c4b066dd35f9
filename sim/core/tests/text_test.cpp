#include "sim/core/text.hpp"

#include <gtest/gtest.h>

#include "sim/core/encoding.hpp"

namespace sim {
namespace {

TEST(Text, IsNeverCutInsideACharacter) {
  EXPECT_EQ(cut_to("a学b", 3), "a");
  EXPECT_EQ(cut_to("a学b", 4), "a学");
  EXPECT_EQ(cut_to("a学b", 9), "a学b");
  EXPECT_EQ(cut_to("学", 2), "");
}

TEST(Text, IsTakenAFieldOrACharacterAtATime) {
  std::string_view rest = "a,,学\xFF!";
  EXPECT_EQ(take_until(rest, ','), "a");
  EXPECT_EQ(take_until(rest, ','), "");
  EXPECT_EQ(take_character(rest), "学");
  EXPECT_EQ(take_character(rest), "\xFF");
  EXPECT_EQ(take_until(rest, ','), "!");
  EXPECT_EQ(rest, "");
}

}  // namespace
}  // namespace sim
