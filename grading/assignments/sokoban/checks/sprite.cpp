#include <fmt/core.h>

#include <set>

#include "grading/assignments/sokoban/checks/checks.hpp"

namespace grading::sokoban {
namespace {

Evidence try_sprite(Investigation& investigation) {
  const Walker& walker = investigation.glance().start();
  for (int direction = 0; direction < directions; ++direction) {
    Walker moved = walker;
    moved.keep("the player");
    moved.step(direction);
    if (!moved.in_sight() || moved.player() == walker.player()) continue;
    moved.keep("the floor", {{"floor", walker.player()}});
    Evidence evidence{{moved.recording()}};
    evidence.facts.set("names_no_image",
                       investigation.clues().has_source && !investigation.clues().names_an_image);
    evidence.facts.set("draws_circles", investigation.clues().draws_circles);
    return evidence;
  }
  return {{walker.recording()}};
}

using Rows = std::vector<std::vector<sim::Colour>>;

// The sprite's rows that are not empty, with 0 where the floor shows.
Rows rows_of(const Sprite& sprite) {
  const Tile& look = sprite.look();
  Rows rows;
  for (int y = 0; y < look.size.y; ++y) {
    std::vector<sim::Colour> row(look.size.x);
    for (int x = 0; x < look.size.x; ++x)
      row[x] = sprite.mask()[y * look.size.x + x] ? look.at(x, y) + 1 : 0;
    if (std::ranges::count(row, 0U) < look.size.x) rows.push_back(std::move(row));
  }
  return rows;
}

// Whether under a third of its pixels lie in a filled square of two by two.
bool has_thin_strokes(const Rows& rows) {
  std::set<std::pair<std::size_t, std::size_t>> thick;
  std::ptrdiff_t all = 0;
  for (std::size_t y = 0; y < rows.size(); ++y) {
    all += std::ssize(rows[y]) - std::ranges::count(rows[y], 0U);
    for (std::size_t x = 1; y > 0 && x < rows[y].size(); ++x) {
      if (!has(std::array{rows[y][x], rows[y][x - 1], rows[y - 1][x], rows[y - 1][x - 1]}, 0U))
        thick.insert({{x, y}, {x - 1, y}, {x, y - 1}, {x - 1, y - 1}});
    }
  }
  return 3 * std::ssize(thick) < all;
}

// A figure of one colour has a body, or faces the viewer. Most letters do neither.
bool may_be_letter(const Rows& rows) {
  if (!has_thin_strokes(rows)) return false;
  const auto columns = std::ssize(rows.front());
  const auto is_used = [&](std::ptrdiff_t x) {
    return std::ranges::any_of(rows, [&](const auto& row) { return row[x] != 0; });
  };
  std::ptrdiff_t left = 0;
  std::ptrdiff_t right = columns - 1;
  while (!is_used(left)) ++left;
  while (!is_used(right)) --right;
  return !std::ranges::all_of(rows, [&](const auto& row) {
    return std::equal(row.begin() + left, row.begin() + right + 1, row.rend() - right - 1);
  });
}

bool is_one_run(std::vector<sim::Colour> row) {
  row.erase(std::unique(row.begin(), row.end()), row.end());
  return std::ssize(row) - std::ranges::count(row, 0U) == 1;
}

bool is_the_same_upside_down(const Rows& rows) {
  return std::equal(rows.begin(), rows.end(), rows.rbegin());
}

// Circles, crosses and frames come from drawing calls, and are the same upside down. Triangles and
// arrows are one run of one colour in each row. The course's letters are 16 pixels high.
bool is_simple_shape(const Rows& rows) {
  constexpr std::size_t lowest_letter = 9;
  std::set<sim::Colour> colours{0};
  for (const auto& row : rows) colours.insert(row.begin(), row.end());
  return is_the_same_upside_down(rows) ||
         (colours.size() == 2 && ((rows.size() >= lowest_letter && has_thin_strokes(rows)) ||
                                  may_be_letter(rows) || std::ranges::all_of(rows, is_one_run)));
}

Finding judge_sprite(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  const std::vector<Sighting> seen = sightings(evidence, "the player");
  if (seen.empty()) return not_exercised("The player was not seen to move.");
  const sim::Entity& player = *seen[0]->first("player");
  const Sprite sprite(tile_of(*seen[0], player),
                      tile_of(companion(evidence, seen[0], "the floor"), player));
  const auto rows = rows_of(sprite);
  const std::size_t kinds_of_row = std::set(rows.begin(), rows.end()).size();

  // A letter in bold looks as much like a figure as a small image does.
  const bool may_be_text = sprite.colours() == 1 && evidence.facts.flag("names_no_image");
  Finding finding;
  if (sprite.colours() == 1 && kinds_of_row == 1) {
    finding = failed("The player is a block of one colour; draw it from an image.", seen[0]);
  } else if (may_be_text && evidence.facts.flag("draws_circles") && is_the_same_upside_down(rows) &&
             std::ranges::all_of(rows, is_one_run)) {
    finding = failed(
        "The player is a disc of one colour, and the source draws circles but names no image; draw "
        "it from an image.",
        seen[0]);
  } else if (kinds_of_row >= 3 && !may_be_text &&
             (sprite.colours() >= 4 || !is_simple_shape(rows))) {
    finding = passed(fmt::format("The player is an image in {}.",
                                 counted(sprite.colours(), "colour", "colours")),
                     seen[0]);
  } else {
    finding = for_review(
        "The player is a simple shape or letter; decide whether it counts as a sprite.", seen[0]);
  }
  finding.measured.set("colours", sprite.colours());
  finding.measured.set("tile_width", player.size.x);
  finding.measured.set("tile_height", player.size.y);
  return finding;
}

}  // namespace

Rule sprite() {
  return {{"sprite",
           "The player is drawn from an image, not as a plain block.",
           {"boots"},
           {},
           judge_sprite},
          investigating<try_sprite>};
}

}  // namespace grading::sokoban
