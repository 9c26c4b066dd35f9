#include "replays/collage.hpp"

#include <gmock/gmock.h>

#include <set>

#include "replays/limits.hpp"

namespace replays {
namespace {

using testing::ElementsAre;

// Each new size costs a replay the whole sheet again.
TEST(Collage, ASheetFillsUpInFewSizes) {
  Collage collage;
  std::set<std::size_t> sizes;
  for (std::uint32_t key = 0; key < 70; ++key) {
    collage.begin({1, 1}, {1, 1}, {});
    collage.paste(static_cast<int>(key), std::vector(60'000, 0xFF000000 | key), 200, {}, {1, 1},
                  100);
    sim::Observation seen;
    collage.finish(seen);
    sizes.insert(seen.picture->pixels.size());
    develop(seen);
    // The last ones find no room.
    EXPECT_THAT(seen.picture->pixels, ElementsAre(key < 67 ? key : 0xFFFFFF));
  }
  EXPECT_LE(sizes.size(), 10);
  EXPECT_LE(*sizes.rbegin(), limits::pixels / 2);
}

}  // namespace
}  // namespace replays
