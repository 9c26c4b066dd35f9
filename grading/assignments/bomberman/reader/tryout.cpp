#include "grading/assignments/bomberman/reader/tryout.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include "embedded/bomberman_words.hpp"
#include "grading/assignments/bomberman/reader/terrain.hpp"
#include "grading/assignments/bomberman/rounds.hpp"

namespace grading::bomberman {
namespace {

using scene::Event;
using scene::Scene;
using scene::Stage;

constexpr int stages_filmed = 3;
constexpr int film_frames = 12;
constexpr int film_frame_ms = 220;
// Long enough for a game that looks at the keys only at its ticks, and then for a slide to end.
constexpr int first_press_ms = 260;
constexpr int first_slide_ms = 300;

// The same moment, with a key pressed before it and without.
struct FirstStep {
  Grid grid;
  Scene stood;
  Scene stepped;
  Point from;
  Point to;
  Keys keys;
};

constexpr Keys letter_keys{"a", "d", "w", "s"};
// Some players move a few pixels at each press, and count on Windows to repeat the key.
constexpr int repeated_presses = 12;

// Those of the one that are not in the other, at that place.
Pieces only_in(Pieces pieces, const Pieces& others) {
  std::set<std::tuple<Token, int, int>> known;
  for (const Piece& piece : others) known.emplace(piece.token, piece.spot.x, piece.spot.y);
  std::erase_if(pieces, [&](const Piece& piece) {
    return piece.size == Piece::Size::large ||
           known.contains({piece.token, piece.spot.x, piece.spot.y});
  });
  return pieces;
}

// It takes as long for any number of presses, so that one run with none serves to compare them all.
Scene after_pressing(Stage stage, std::string_view key, int presses) {
  const Event down = Event::key(std::string(key), true);
  const int each_ms = first_press_ms / std::max(presses, 1);
  for (int count = 0; count < presses; ++count) stage.step({down}, each_ms);
  if (const int left_ms = first_press_ms - presses * each_ms; left_ms > 0) stage.step({}, left_ms);
  stage.step(presses == 0 ? scene::Events() : scene::Events{Event::key(std::string(key), false)},
             first_slide_ms);
  return stage.scene();
}

// The cells between which something has gone that way.
std::optional<std::pair<Point, Point>> move_between(const Pieces& before, const Pieces& after,
                                                    Point way) {
  Pieces left = only_in(before, after);
  std::ranges::stable_sort(left, {}, [](const Piece& one) { return one.spot.x + one.spot.y; });
  const Pieces arrived = only_in(after, before);
  for (const Piece& from : left) {
    for (const Piece& to : arrived) {
      const int cells = steps_between(from.cell, to.cell);
      if (from.size == Piece::Size::usual && to.size == Piece::Size::usual && cells > 0 &&
          to.cell == from.cell + way * cells &&
          to.spot.x + to.spot.y != from.spot.x + from.spot.y) {
        return std::pair(from.cell, to.cell);
      }
    }
  }
  return std::nullopt;
}

// The player is what goes the way of a key.
std::optional<FirstStep> first_step(const Stage& stage, Tokens& tokens) {
  const std::optional<Grid> grid = find_grid(stage.scene());
  if (!grid) return std::nullopt;
  const Scene stood = after_pressing(stage, "", 0);
  const Pieces before = pieces_on(stood, *grid, tokens);
  for (const Keys& keys : {arrow_keys, letter_keys}) {
    for (const int way : {1, 3, 0, 2}) {
      for (const int presses : {1, repeated_presses}) {
        const Scene stepped = after_pressing(stage, keys[way], presses);
        if (const auto move = move_between(before, pieces_on(stepped, *grid, tokens), ways[way])) {
          return FirstStep{*grid, stood, stepped, move->first, move->second, keys};
        }
        if (look_alike(stood, stepped)) break;
      }
      // From the top-left corner, only right and down lead anywhere.
      if (keys == letter_keys && way == 3) break;
    }
  }
  return std::nullopt;
}

void learn_the_player(const FirstStep& step, Tryout& found) {
  const Pieces before = pieces_on(step.stood, step.grid, *found.tokens);
  const Pieces after = pieces_on(step.stepped, step.grid, *found.tokens);
  for (const auto& [pieces, others, cell] :
       {std::tuple(&before, &after, step.from), std::tuple(&after, &before, step.to)}) {
    Pieces parts = only_in(*pieces, *others);
    std::erase_if(parts, [&, at = cell](const Piece& part) {
      return apart(part.spot, at * whole_cell) > 70;
    });
    const auto body = std::ranges::max_element(parts, {}, &Piece::area);
    if (body == parts.end()) continue;
    found.legend.learn(body->token, Kind::player);
    if (pieces == &before) found.player_offset = body->spot - cell * whole_cell;
    for (const Piece& part : parts) found.legend.learn(part.token, Kind::trim);
  }
  // With the player out of it, a cell shows its floor. A brick that is walked through is no floor.
  const auto count_in = [](const Pieces& pieces, Point cell) {
    return std::ranges::count_if(pieces, [&](const Piece& piece) {
      return piece.cell == cell && piece.size == Piece::Size::usual;
    });
  };
  for (const Piece& piece : after) {
    if (piece.cell == step.from && piece.size != Piece::Size::large)
      found.legend.learn(piece.token, Kind::floor);
  }
  const Point next = step.from + Point{std::clamp(step.to.x - step.from.x, -1, 1),
                                       std::clamp(step.to.y - step.from.y, -1, 1)};
  for (const Piece& piece : before) {
    if (piece.cell == next && piece.size == Piece::Size::usual &&
        count_in(before, next) == count_in(after, step.from)) {
      found.legend.learn(piece.token, Kind::floor);
    }
  }
}

Stage entered(Stage stage, const reading::Way& way) {
  for (const reading::Opening& opening : way) opening.perform(stage);
  return stage;
}

bool moves_by_itself(Stage stage) {
  const Scene before = stage.scene();
  stage.step({}, 700);
  const Scene later = stage.scene();
  stage.step({}, 500);
  return !look_alike(before, later) || !look_alike(before, stage.scene());
}

// A button that is pressed for no need keeps the focus, and then takes the space bar.
reading::WayIn way_to_the_board(const Stage& launched, const sim::Fields& hints, Tryout& found,
                                std::optional<FirstStep>& step) {
  const auto can_play = [&](const Stage& stage) {
    return (step = first_step(stage, *found.tokens)).has_value();
  };
  try {
    const Stage unasked = entered(launched, reading::Way(1));
    const bool is_hinted = hints.find("start.key") || hints.find("start.x");
    if (!is_hinted && find_grid(unasked.scene()) && moves_by_itself(unasked) && can_play(unasked)) {
      return {reading::Way(1), unasked};
    }
  } catch (const Fault&) {
    // The search meets it again.
  }
  return find_way_in(launched, hints, found.words, can_play);
}

// Mobs have to be seen before their first step, so the way ends as soon as they show.
void shorten_way(const Stage& launched, Tryout& found) {
  reading::Opening& last = found.way.back();
  const int longest_ms = std::exchange(last.wait_ms, 0);
  Stage stage = entered(launched, found.way);
  const auto shows = [&](Kind kind) {
    return std::ranges::any_of(
        pieces_on(stage.scene(), found.grid, *found.tokens), [&](const Piece& piece) {
          return found.legend[piece.token] == kind && !piece.node->is_covered;
        });
  };
  while (last.wait_ms < longest_ms) {
    if (find_grid(stage.scene()) && shows(Kind::player) && shows(Kind::mob)) return;
    const int ms = last.wait_ms < 300 ? 20 : 100;
    stage.step({}, ms);
    last.wait_ms += ms;
  }
}

// It ends early with the game.
void film(Stage stage, std::deque<Scene>& scenes) {
  try {
    for (int frame = 0; frame < film_frames && find_grid(stage.scene()); ++frame) {
      scenes.push_back(stage.scene());
      stage.step({}, film_frame_ms);
    }
  } catch (const Fault&) {
    // A scenario will meet it too, and report it.
  }
}

void learn_the_board(const scene::Launch& launch, const reading::Way& whole_way, Tryout& found) {
  std::deque<Scene> scenes;  // The pieces point into them.
  std::vector<Film> films;
  for (int seed = 1; seed <= stages_filmed; ++seed) {
    const std::size_t first = scenes.size();
    try {
      film(entered(launch(seed), whole_way), scenes);
    } catch (const Fault&) {
      continue;
    }
    if (scenes.size() > first) films.emplace_back();
    for (std::size_t index = first; index < scenes.size(); ++index) {
      films.back().push_back(pieces_on(scenes[index], found.grid, *found.tokens));
    }
  }
  if (films.empty()) {
    found.grid = {};
    return;
  }
  learn_mobs(films, found.legend);
  if (!learn_walls(films, found.grid, found.legend)) {
    found.doubts.push_back({"Blocks and bricks could not be told apart for sure."});
  }
  found.grid = within_walls(films, found.grid, found.legend);
  found.first_block = corner_of_blocks(scenes[0], found).value_or(Point{});
  for (const Piece& piece : pieces_on(scenes[0], found.grid, *found.tokens)) {
    found.blocks += found.legend[piece.token] == Kind::block ? 1 : 0;
  }
}

}  // namespace

std::vector<std::string_view> word_files() {
  return {reading::window_words(), embedded::bomberman_words};
}

Tryout try_out(const scene::Launch& launch, const sim::Fields& hints) {
  Tryout found{.words = reading::Words(word_files(), hints)};
  std::optional<FirstStep> step;
  // Bricks may shut the player in.
  for (int seed = 1; seed <= stages_filmed && !step; ++seed) {
    const Stage launched = launch(seed);
    const reading::WayIn in = way_to_the_board(launched, hints, found, step);
    if (seed == 1 || in.playing) found.way = in.way;
    if (!in.playing) step.reset();
    if (!step && !find_grid(launched.scene())) break;
    if (!step) continue;
    found.grid = step->grid;
    found.keys = step->keys;
    found.window = step->stood.size;
    found.is_in_dialog = step->stood.has_dialog;
    learn_the_player(*step, found);
    learn_the_board(launch, in.way, found);
    try {
      shorten_way(launched, found);
    } catch (const Fault&) {
      found.way = in.way;
    }
  }
  if (found.grid.count() == 0) {
    found.doubts = {
        {"No board was found with a player that the arrow keys move. If a menu comes "
         "first, give the hint `start`."}};
  }
  return found;
}

std::optional<sim::Point> corner_of_blocks(const Scene& scene, const Tryout& tryout) {
  std::optional<Point> corner;
  for (const scene::Node& node : scene.nodes) {
    if (node.pane != tryout.grid.pane || (node.opacity == 0 && !node.is_covered)) continue;
    const Token token = tryout.tokens->of(node.look) + static_cast<int>(Piece::Size::usual);
    const Point extent = tryout.grid.extent_of(node);
    if (tryout.legend[token] != Kind::block || std::abs(extent.x - whole_cell) > 30 ||
        std::abs(extent.y - whole_cell) > 30) {
      continue;
    }
    const Point least = corner.value_or(Point{node.x, node.y});
    corner = {std::min(least.x, node.x), std::min(least.y, node.y)};
  }
  return corner;
}

}  // namespace grading::bomberman
