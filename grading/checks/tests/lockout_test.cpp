#include "grading/checks/lockout.hpp"

#include <gtest/gtest.h>

namespace grading::lockout {
namespace {

const std::vector<Trial> every_kind{
    {Pattern::retap}, {Pattern::hold}, {Pattern::chatter}, {Pattern::interleave}};

TEST(LockoutSearch, FindsTheShortestSpanWhateverItIsToldToExpect) {
  for (const int shortest : {1, 2, 51, 301, 777, longest_ms}) {
    for (const int guess : {1, 300, 1200}) {
      for (const Trial& weak : every_kind) {
        const auto firmware = [&](const Trial& trial) {
          return trial.span_ms >= (trial.pattern == weak.pattern ? shortest : longest_ms);
        };
        EXPECT_EQ(
            shortest_double(every_kind, {guess, longest_ms}, firmware).value_or(Trial{}).span_ms,
            shortest)
            << guess;
      }
    }
  }
  EXPECT_FALSE(shortest_double(every_kind, {300, longest_ms}, [](const Trial&) { return false; }));
}

TEST(LockoutSearch, LeavesOutTheTimeBeforeASlowPollerLooks) {
  // It looks every 100 ms, and lets every third look trigger.
  const auto firmware = [](const Trial& trial) {
    return (trial.delay_ms + 99) / 100 * 100 + 300 < trial.delay_ms + trial.span_ms;
  };
  EXPECT_EQ(shortest_double({{.delay_ms = 7}}, {720}, firmware).value_or(Trial{}).span_ms, 301);
}

TEST(LockoutSearch, EveryPatternHasTheKeyDownAtBothEnds) {
  for (int span = 1; span < 120; ++span) {
    for (const Trial& kind : every_kind) {
      const auto keys = keys_for({kind.pattern, span, span % 40}, 1, 2);
      ASSERT_EQ(keys.size(), span);
      EXPECT_EQ(keys.front(), 1);
      EXPECT_EQ(keys.back(), 1);
    }
  }
}

}  // namespace
}  // namespace grading::lockout
