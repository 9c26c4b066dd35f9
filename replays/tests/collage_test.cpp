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

TEST(Collage, BlendsSpritesAndSurvivesADamagedLayout) {
  Collage collage;
  collage.begin({4, 1}, {3, 1}, {10, 0});
  collage.paste(0, std::vector<std::uint32_t>{0xFF0000FF}, 1, {9, 0}, {3, 1}, 100);
  collage.paste(1, std::vector<std::uint32_t>{0x00FF0000, 0xFF00FF00}, 2, {10, 0}, {2, 1}, 100);
  sim::Observation whole;
  collage.finish(whole);
  for (const char* layout :
       {"", "4 1 9 9 0 0;99999 9 9 1 0 0 4 1 100", "-1 5 2 2 0 0;0 1 1 0 0 0 9 9 100",
        "4 1 4 1 0 0;-5 1 1 0 0 0 4 1 100;0 0 0 0 0 0 0 0 0;x"}) {
    sim::Observation damaged = whole;
    damaged.fields.set(collage_field, layout);
    develop(damaged);
    EXPECT_EQ(std::ssize(damaged.picture->pixels), damaged.picture->width) << layout;
  }
  develop(whole);
  EXPECT_THAT(whole.picture->pixels, ElementsAre(0x0000FF, 0x00FF00, 0xFFFFFF, 0));
  EXPECT_TRUE(whole.fields.empty());
}

}  // namespace
}  // namespace replays
