#include <gtest/gtest.h>

#include "grading/assignments/sokoban/screen/grid_finder.hpp"
#include "grading/assignments/sokoban/screen/look.hpp"
#include "sim/core/rng.hpp"

namespace grading::sokoban {
namespace {

constexpr Point screen_size{160, 80};

// A board of made-up tiles on a black screen.
struct MadeUpGame {
  Point origin;
  Point pitch;
  bool has_walls = true;
  std::uint64_t seed = 1;

  Point cells() const {
    return {(screen_size.x - origin.x) / pitch.x, (screen_size.y - origin.y) / pitch.y};
  }

  void draw(sim::Picture& picture, Point cell, int kind) const {
    sim::Rng art(seed * 8 + kind);
    for (int y = 0; y < pitch.y; ++y) {
      for (int x = 0; x < pitch.x; ++x) {
        const Point at = origin + Point{cell.x * pitch.x + x, cell.y * pitch.y + y};
        picture.pixels[at.y * picture.width + at.x] = 0x100000 * kind + art.below(3);
      }
    }
  }

  Screen with_player_at(Point player) const {
    sim::Picture picture{screen_size.x, screen_size.y,
                         std::vector<sim::Colour>(std::size_t{160} * 80)};
    for (int x = 0; x < cells().x && has_walls; ++x) {
      draw(picture, {x, 0}, 1);
      draw(picture, {x, cells().y - 1}, 1);
    }
    for (int y = 0; y < cells().y && has_walls; ++y) draw(picture, {cells().x - 1, y}, 1);
    draw(picture, {9, 2}, 2);
    draw(picture, {11, 2}, 3);
    draw(picture, player, 4);
    return std::make_shared<const sim::Picture>(std::move(picture));
  }

  std::vector<Reaction> moves(const Cells& offsets) const {
    constexpr Point start{4, 4};
    std::vector<Reaction> reactions;
    for (const Point offset : offsets)
      reactions.push_back({with_player_at(start), with_player_at(start + offset)});
    return reactions;
  }
};

TEST(SokobanGrid, IsFoundAtAnyPitchAndPlace) {
  sim::Rng rng(7);
  for (std::uint64_t seed = 1; seed <= 40; ++seed) {
    const int width = 6 + rng.below(3);
    const MadeUpGame game{
        {rng.below(12), rng.below(12)}, {width, width - rng.below(2)}, seed % 2 == 0, seed};
    const std::vector<Grid> grids = find_grids(game.moves({steps.begin(), steps.end()}));
    ASSERT_FALSE(grids.empty()) << seed;
    EXPECT_EQ(grids[0].pitch, game.pitch) << seed;
    EXPECT_EQ(grids[0].corner(grids[0].cell_at(game.origin)), game.origin) << seed;
  }
}

TEST(SokobanGrid, IsNotFoundForACursorThatMovesOnOneAxis) {
  EXPECT_TRUE(find_grids(MadeUpGame{{0, 0}, {8, 8}}.moves({{0, 1}, {0, -1}})).empty());
}

TEST(SokobanGrid, KeepsItsPitchWhenThePlayerStrides) {
  const auto grids =
      find_grids(MadeUpGame{{3, 3}, {7, 7}}.moves({{2, 0}, {-2, 0}, {0, 2}, {0, -2}}));
  ASSERT_FALSE(grids.empty());
  EXPECT_EQ(grids[0].pitch, (Point{7, 7}));
}

TEST(SokobanGrid, MayHaveCellsAsHighAsTheCoursesLetters) {
  const MadeUpGame game{{0, 0}, {8, 16}};
  const Screen start = game.with_player_at({4, 2});
  std::vector<Reaction> reactions;
  reactions.reserve(steps.size());
  for (const Point step : steps)
    reactions.emplace_back(start, game.with_player_at(Point{4, 2} + step));
  const std::vector<Grid> grids = find_grids(reactions);
  ASSERT_FALSE(grids.empty());
  EXPECT_EQ(grids[0], Grid::through(game.origin, game.pitch, *start));
}

TEST(SokobanPace, IsTheDistanceBetweenTwoStepsAndNeedsALine) {
  const MadeUpGame game{{3, 1}, {8, 7}};
  const auto step = [&](Point from, Point to) {
    return Reaction(game.with_player_at(from), game.with_player_at(to));
  };
  EXPECT_EQ(pace_between(step({4, 4}, {5, 4}), step({5, 4}, {6, 4})), (Point{8, 0}));
  EXPECT_EQ(pace_between(step({4, 5}, {4, 4}), step({4, 4}, {4, 3})), (Point{0, -7}));
  EXPECT_FALSE(pace_between(step({4, 4}, {5, 4}), step({5, 4}, {5, 4})));
  EXPECT_FALSE(step({4, 4}, {5, 4}).scroll);
}

TEST(SokobanOutline, BelongsToItsOwnCellThoughAPixelTooLarge) {
  constexpr sim::Colour red = 0xFF0000;
  sim::Picture picture{screen_size.x, screen_size.y,
                       std::vector<sim::Colour>(std::size_t{160} * 80)};
  Grid grid = Grid::through({0, 0}, {8, 8}, picture);
  grid.floors = {0};
  // Between the first two lies a cell with both of its own sides drawn.
  const Cells outlined{{4, 3}, {3, 4}, {9, 5}, {10, 5}};
  for (const Point cell : outlined) {
    const Area square{grid.corner(cell), grid.corner(cell + Point{1, 1})};
    for (const Point pixel : square.points()) {
      if (!square.grown(-1).contains(pixel))
        picture.pixels[pixel.y * picture.width + pixel.x] = red;
    }
  }
  Cells found = grid.cells();
  std::erase_if(found, [&](Point cell) { return grid.outline(picture, cell) != red; });
  EXPECT_EQ(found, outlined);
}

TEST(SokobanScene, StaysTheSameWhenOneThingMovesAndNotWhenTheArtChanges) {
  const MadeUpGame game{{0, 0}, {8, 8}};
  const MadeUpGame other{{0, 0}, {8, 8}, true, 2};
  EXPECT_TRUE(same_scene(*game.with_player_at({4, 4}), *game.with_player_at({5, 4})));
  EXPECT_FALSE(same_scene(*game.with_player_at({4, 4}), *other.with_player_at({4, 4})));
}

}  // namespace
}  // namespace grading::sokoban
