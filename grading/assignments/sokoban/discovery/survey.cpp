#include "grading/assignments/sokoban/discovery/survey.hpp"

#include "grading/assignments/sokoban/discovery/chart.hpp"

namespace grading::sokoban {
namespace {

constexpr int most_probes = 48;
constexpr int most_attempts_at_a_kind = 3;
constexpr int most_surprises = 40;

}  // namespace

Survey::Survey(const Walker& arrived, std::vector<Kind> legend) {
  const Walker start = charted(arrived);
  const Grid& grid = start.grid();
  board_ = {.grid = grid, .player = start.player(), .bounds = grid.bounds()};
  if (const auto& panorama = start.controls().panorama) {
    board_.bounds = Area::around(board_.cells_where(
        [&](Point cell) { return panorama->is_charted(*start.screen(), cell); }));
  }
  board_.hidden = start.controls().readouts;
  std::erase(board_.hidden, board_.player);
  for (const Point cell : grid.cells()) board_.tiles.push_back(start.tile(cell));
  visited_[grid.index(board_.player)] = std::make_shared<const Walker>(start);
  uncover_start();
  board_.sort_tiles(std::move(legend));
  board_.kind(board_.player).role = Role::walkable;
  for (Kind& kind : board_.kinds) {
    if (kind.role == Role::unknown && start.controls().is_floor(kind.tile))
      kind.role = Role::walkable;
  }
}

void Survey::uncover_start() {
  // A neighbour that looks like a floor already seen is the likeliest to let the player in.
  std::array<int, directions> order{0, 1, 2, 3};
  std::ranges::stable_sort(order, std::greater(), [&](int direction) {
    const Point cell = board_.player + steps[direction];
    if (!board_.grid.contains(cell)) return 0;
    const Tile& floor = start().controls().floors.front();
    return board_.grid.same(board_.tiles[board_.grid.index(cell)], floor) ? 2 : 1;
  });
  for (const int direction : order) {
    Walker walker = start();
    walker.step(direction);
    if (!walker.in_sight() || walker.player() == board_.player) continue;
    board_.tiles[board_.grid.index(board_.player)] = walker.tile(board_.player);
    return;
  }
}

std::array<bool, directions> Survey::usable_directions() const {
  std::array<bool, directions> usable{};
  for (int i = 0; i < directions; ++i) usable[i] = start().controls().keys[i] != 0;
  return usable;
}

bool Survey::is_whole() const {
  const auto& panorama = start().controls().panorama;
  const Cells room = board_.room();
  const Point size = board_.bounds.size();
  for (int side = 0; panorama && side < directions; ++side) {
    // Floor may run up to the edge of a board that is as large as the handout's.
    const bool is_full = length_along(size, side) >= length_along(handouts_board, side);
    const auto leads_on = [&](Point cell) {
      const Point next = cell + steps[side];
      return !panorama->is_charted(*start().screen(), next) &&
             (!is_full || board_.bounds.contains(next));
    };
    if (std::ranges::any_of(room, leads_on)) return false;
  }
  return true;
}

Routes Survey::routes() const {
  const auto usable = usable_directions();
  return {board_.grid, board_.player, [&](Point cell, int direction) {
            const Point beyond = cell + steps[direction];
            return usable[direction] && board_.is_walkable(cell) &&
                   !(board_.grid.contains(beyond) && board_.kind(beyond).lunged_at[direction]);
          }};
}

Walker Survey::as_read(const Cells& targets) const {
  Walker walker = start();
  walker.keep("the level as it was read", things({{"floor", board_.room()},
                                                  {"wall", board_.walls()},
                                                  {"target", targets},
                                                  {"box", board_.boxes()}}));
  return walker;
}

void Survey::refuse(Walker& stuck, int direction) {
  if (refusals_.empty()) stuck.insist_on_response();
  const Point cell = stuck.player() + steps[direction];
  add_new(board_.refused, {cell});
  // Two refusals on one line, with no box or visited cell beyond it, are the board's edge.
  const auto beyond = [&](Point other) { return along(other - cell, direction) >= 0; };
  const bool second = std::ranges::any_of(refusals_, [&](const auto& earlier) {
    return earlier.second == direction && along(earlier.first - cell, direction) == 0;
  });
  refusals_.emplace_back(cell, direction);
  if (!second || std::ranges::any_of(board_.boxes(), beyond) ||
      std::ranges::any_of(visited_,
                          [&](const auto& entry) { return beyond(entry.second->player()); })) {
    return;
  }
  if (is_open_elsewhere(stuck.player(), direction)) return;
  Point& corner = direction % 2 == 0 ? board_.bounds.low : board_.bounds.high;
  if (is_horizontal(direction)) {
    corner.x = stuck.player().x;
  } else {
    corner.y = stuck.player().y;
  }
}

// Obstacles under a counter's blank digits look like floor, and hold as an edge does. So the same
// step is tried far along the line, level with the start or a box, where the board surely is.
bool Survey::is_open_elsewhere(Point stuck, int direction) {
  Cells places = board_.boxes();
  places.push_back(board_.player);
  for (Point& place : places) place = place + steps[direction] * along(stuck - place, direction);
  const Routes all = routes();
  std::erase_if(places, [&](Point place) {
    return !all.reaches(place) || !board_.is_walkable(place + steps[direction]);
  });
  if (places.empty()) return false;
  std::optional<Walker> walker =
      walk_to(std::ranges::max(places, {}, [&](Point place) { return steps_apart(place, stuck); }));
  if (!walker || walker->step(direction) != Step::moved) return false;
  const int index = board_.grid.index(walker->player());
  visited_.emplace(index, std::make_shared<const Walker>(std::move(*walker)));
  return true;
}

std::optional<Walker> Survey::walk_to(Point cell) {
  while (surprises_ < most_surprises) {
    const Routes all = routes();
    if (!all.reaches(cell)) break;
    Point at = board_.player;
    for (const int direction : all.to(cell)) {
      const Point next = at + steps[direction];
      if (!visited_.contains(board_.grid.index(next))) {
        Walker walker = *visited_.at(board_.grid.index(at));
        const Step step = walker.step(direction);
        if (step == Step::stayed) refuse(walker, direction);
        const Point beyond = next + steps[direction];
        if (step == Step::strayed && walker.player() == beyond && !board_.is_walkable(beyond)) {
          board_.kind(beyond).lunged_at[direction] = true;
        } else if (step == Step::lost || step == Step::strayed) {
          board_.hidden.push_back(next);
        }
        if (step != Step::moved) {
          ++surprises_;
          break;
        }
        visited_[board_.grid.index(next)] = std::make_shared<const Walker>(std::move(walker));
      }
      at = next;
    }
    if (at == cell) return *visited_.at(board_.grid.index(cell));
  }
  return std::nullopt;
}

void Survey::find_edges() {
  constexpr int most_tries = 8;
  for (int direction = 0; direction < directions; ++direction) {
    for (int i = 0; i < most_tries; ++i) {
      const Point last = std::ranges::max(routes().cells(), {},
                                          [&](Point cell) { return along(cell, direction); });
      if (board_.is_open(last + steps[direction]) || walk_to(last)) break;
    }
  }
}

std::optional<Survey::Probe> Survey::next_probe(const std::vector<int>& attempts) const {
  std::optional<Probe> best;
  const Routes all = routes();
  const auto usable = usable_directions();
  for (const Point from : all.cells()) {
    for (int direction = 0; direction < directions; ++direction) {
      const Point cell = from + steps[direction];
      if (!usable[direction] || !board_.is_open(cell)) continue;
      const Kind& kind = board_.kind(cell);
      const Point behind = cell + steps[direction];
      const int room = board_.is_plain_floor(behind) ? 2 : board_.is_walkable(behind) ? 1 : 0;
      const bool wanted = kind.role == Role::unknown ||
                          (kind.role == Role::solid && !kind.tried_with_room && room > 0) ||
                          (kind.role == Role::strange && !kind.tried_with_room && room == 2);
      if (!wanted ||
          attempts[board_.kind_index[board_.grid.index(cell)]] >= most_attempts_at_a_kind)
        continue;
      if (!best || room > best->room) best = Probe{from, direction, room};
      if (room == 2) return best;
    }
  }
  return best;
}

void Survey::explore() {
  std::vector<int> attempts(board_.kinds.size());
  for (int i = 0; i < most_probes; ++i) {
    const std::optional<Probe> next = next_probe(attempts);
    if (!next) break;
    if (const auto walker = walk_to(next->from)) {
      ++attempts[board_.kind_index[board_.grid.index(next->from + steps[next->direction])]];
      probe(*walker, *next);
    }
  }
  for (Kind& kind : board_.kinds) {
    if (kind.role == Role::walkable && !kind.is_sure_floor) try_from_another_side(kind);
  }
}

// Code that is copied for each direction may let the player into a wall from one side only. This
// steps into a cell that has floor on both sides, so that a refusal cannot be the board's edge.
void Survey::try_from_another_side(Kind& kind) {
  constexpr int fewest_walls = 6;
  const Cells cells = board_.cells_of(kind);
  if (std::ssize(cells) < fewest_walls || &kind == &board_.kind(board_.player)) return;
  kind.role = Role::solid;
  const Routes around = routes();
  int entered = 0;
  for (const int direction : {0, 1, 2, 3}) {
    const auto between = std::ranges::find_if(around.cells(), [&](Point from) {
      return has(cells, from + steps[direction]) && around.reaches(from + steps[direction] * 2);
    });
    if (between == around.cells().end() || !usable_directions()[direction]) continue;
    std::optional<Walker> walker = walk_to(*between);
    if (walker && walker->step(direction) == Step::stayed &&
        walk_to(*between + steps[direction] * 2)) {
      kind.tried_with_room = true;
      std::erase_if(visited_,
                    [&](const auto& entry) { return has(cells, entry.second->player()); });
      return;
    }
    if (++entered == 2) break;
  }
  kind.role = Role::walkable;
  kind.is_sure_floor = true;
}

void Survey::probe(Walker walker, const Probe& probe) {
  const Grid& grid = board_.grid;
  const Point cell = probe.from + steps[probe.direction];
  Kind& kind = board_.kind(cell);
  const Screen before = walker.screen();
  Step step = Step::lost;
  try {
    step = walker.step(probe.direction);
  } catch (const Mishap&) {
    // Whether a crash here is the student's fault is for the check that needs this kind.
  }
  if (step == Step::lost || step == Step::strayed) {
    kind.role = Role::strange;
    // Unless plain floor lay behind it, it may be a box that has just won the level.
    kind.tried_with_room = probe.room == 2;
    return;
  }
  // It was pushed if it turns up further along the line, or if the cell behind took on a new look.
  const Sprite sprite(kind.tile, board_.floor_tile());
  const Cells changed = grid.changed(*before, *walker.screen());
  const Point behind = cell + steps[probe.direction];
  const bool may_take_it = probe.room > 0 || (step == Step::moved && board_.is_open(behind) &&
                                              board_.kind(behind).role == Role::unknown);
  bool pushed = may_take_it && has(changed, behind) && !has(walker.controls().restless, behind);
  for (Point further = behind; grid.contains(further); further = further + steps[probe.direction]) {
    pushed |= has(changed, further) && !has(board_.hidden, further) &&
              sprite.likeness(walker.tile(further)) > 80;
  }
  if (pushed && has(changed, cell)) {
    kind.role = Role::box;
  } else if (step == Step::moved) {
    kind.role = Role::walkable;
    visited_.emplace(grid.index(cell), std::make_shared<const Walker>(std::move(walker)));
  } else {
    if (board_.count_alike(cell) <= most_alike_boxes) walker.insist_on_response();
    kind.role = Role::solid;
    // What looks like floor behind it may lie outside the board, so only a visit proves room.
    kind.tried_with_room =
        probe.room > 0 && (board_.count_alike(cell) > most_alike_boxes || walk_to(behind));
  }
}

bool Survey::shows_box(const Tile& tile) const {
  const auto is = [&](const Kind& kind) { return board_.grid.same(kind.tile, tile); };
  const auto known = std::ranges::find_if(board_.kinds, is);
  if (known != board_.kinds.end()) return known->role == Role::box;
  return std::ranges::any_of(board_.kinds, [&](const Kind& kind) {
    return kind.role == Role::box && Sprite(kind.tile, board_.floor_tile()).likeness(tile) > 50;
  });
}

}  // namespace grading::sokoban
