#include "grading/assignments/bomberman/reader/terrain.hpp"

#include <algorithm>
#include <set>

namespace grading::bomberman {
namespace {

using sim::Point;
using Cells = std::set<int>;

constexpr int most_alike_mobs = 30;
constexpr std::size_t fewest_wall_cells = 4;
// A brick and a block may also stand beside the board, to say what they are.
constexpr std::size_t fewest_in_a_line = 3;

bool is_open_to_view(const Piece& piece) {
  return piece.size != Piece::Size::large && !piece.node->is_covered;
}

// Those that come to be where they were not at first, in more places than one.
std::set<Token> tokens_that_move(const std::vector<Film>& films, const Legend& legend) {
  std::map<Token, std::set<std::pair<int, int>>> arrivals;
  std::set<Token> too_many;
  for (const Film& film : films) {
    std::set<std::tuple<Token, int, int>> at_first;
    std::map<Token, int> counts;
    for (const Piece& piece : film.front()) {
      at_first.emplace(piece.token, piece.spot.x, piece.spot.y);
      if (++counts[piece.token] > most_alike_mobs) too_many.insert(piece.token);
    }
    for (const Pieces& frame : film) {
      for (const Piece& piece : frame) {
        if (!is_open_to_view(piece) || legend[piece.token] != Kind::unknown) continue;
        if (at_first.contains({piece.token, piece.spot.x, piece.spot.y})) continue;
        arrivals[piece.token].emplace(piece.spot.x, piece.spot.y);
      }
    }
  }
  std::set<Token> moving;
  for (const auto& [token, spots] : arrivals) {
    if (spots.size() >= 2 && !too_many.contains(token)) moving.insert(token);
  }
  return moving;
}

// What a stage's cells show on top, leaving out what walks.
struct Tops {
  Tops(const Pieces& frame, const Grid& grid, const Legend& legend) : under(grid.count()) {
    for (const Piece& piece : frame) {
      const Kind kind = legend[piece.token];
      if (piece.size == Piece::Size::large || (kind != Kind::unknown && kind != Kind::floor))
        continue;
      const int index = grid.index_of(piece.cell);
      under[index].insert(piece.token);
      if (piece.size == Piece::Size::usual && !piece.node->is_covered) top[index] = piece.token;
    }
    for (const auto& [index, token] : top) cells[token].insert(index);
  }

  std::map<int, Token> top;
  std::map<Token, Cells> cells;
  std::vector<std::set<Token>> under;  // All that is in each cell.
};

// Floor of several looks, as on a chessboard: mobs come into it about as often as it occurs.
void learn_trodden(const std::vector<Film>& films, const std::vector<Tops>& stages,
                   const Grid& grid, Legend& legend) {
  std::map<Token, int> occurring;
  std::map<Token, int> trodden;
  std::map<Token, int> beneath;
  for (std::size_t stage = 0; stage < films.size(); ++stage) {
    Cells entered;
    for (const Pieces& frame : films[stage]) {
      for (const Piece& piece : frame) {
        if (legend[piece.token] == Kind::mob) entered.insert(grid.index_of(piece.cell));
      }
    }
    for (const auto& [index, token] : stages[stage].top) {
      ++occurring[token];
      trodden[token] += entered.contains(index) ? 1 : 0;
      const auto is_floor = [&, top = token](Token one) {
        return one != top && legend[one] == Kind::floor;
      };
      beneath[token] += std::ranges::any_of(stages[stage].under[index], is_floor) ? 1 : 0;
    }
  }
  std::pair<int, int> of_floor;
  for (const auto& [token, count] : occurring) {
    if (legend[token] == Kind::floor)
      of_floor = {of_floor.first + trodden[token], of_floor.second + count};
  }
  for (const auto& [token, count] : occurring) {
    const bool is_as_trodden = 2 * trodden[token] * of_floor.second >= of_floor.first * count;
    // The commonest such look may be of bricks that mobs walk through, so it has to be a rare one.
    const bool is_rare = 3 * count < of_floor.second;
    if (trodden[token] >= 2 && is_as_trodden && is_rare && beneath[token] == 0) {
      legend.learn(token, Kind::floor);
    }
  }
}

// How nearly they fill every second cell of every second row, between the outermost of them.
int pillar_percent(const Cells& cells, const Grid& grid) {
  int best = 0;
  for (const Point parity : {Point{0, 0}, Point{0, 1}, Point{1, 0}, Point{1, 1}}) {
    Point first = grid.size;
    Point last;
    int count = 0;
    for (const int index : cells) {
      const Point cell = grid.cell_at(index);
      if (cell.x % 2 != parity.x || cell.y % 2 != parity.y) continue;
      first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
      last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
      ++count;
    }
    const int room = ((last.x - first.x) / 2 + 1) * ((last.y - first.y) / 2 + 1);
    if (count >= 6) best = std::max(best, 100 * count / room);
  }
  return best;
}

// Whether they make a whole row and a whole column, at their own top and left.
bool make_a_border(const Cells& cells, const Grid& grid) {
  const Point first = grid.cell_at(*cells.begin());
  const auto run_along = [&](Point way) {
    int length = 0;
    while (grid.has(first + way * length) && cells.contains(grid.index_of(first + way * length)))
      ++length;
    return length;
  };
  return run_along({1, 0}) >= 7 && run_along({0, 1}) >= 7;
}

// What is drawn with nearly every one of a wall is a part of it.
void learn_trims(const std::vector<Tops>& stages, Token wall, Legend& legend) {
  std::map<Token, int> beside;
  int count = 0;
  for (const Tops& stage : stages) {
    for (const auto& [index, token] : stage.top) {
      if (token != wall) continue;
      ++count;
      for (const Token other : stage.under[index]) ++beside[other];
    }
  }
  for (const auto& [token, times] : beside) {
    if (3 * times >= count) legend.learn(token, Kind::trim);
  }
}

}  // namespace

void learn_mobs(const std::vector<Film>& films, Legend& legend) {
  const std::set<Token> moving = tokens_that_move(films, legend);
  std::map<Token, int> leads;  // How much more often it is the largest part of a thing than not.
  for (const Film& film : films) {
    for (const Pieces& frame : film) {
      Pieces parts = frame;
      std::erase_if(parts, [&](const Piece& piece) { return !moving.contains(piece.token); });
      for (const Piece& part : parts) {
        const bool is_outdone = std::ranges::any_of(parts, [&](const Piece& other) {
          return other.token != part.token && apart(other.spot, part.spot) < 45 &&
                 (other.area() > part.area() || (other.area() == part.area() && &other < &part));
        });
        leads[part.token] += is_outdone || part.size == Piece::Size::small ? -1 : 1;
      }
    }
  }
  for (const auto& [token, lead] : leads) legend.learn(token, lead > 0 ? Kind::mob : Kind::trim);
}

bool learn_walls(const std::vector<Film>& films, const Grid& grid, Legend& legend) {
  std::vector<Tops> stages;
  stages.reserve(films.size());
  for (const Film& film : films) stages.emplace_back(film.front(), grid, legend);
  learn_trodden(films, stages, grid, legend);
  std::map<Token, Cells> walls;
  std::set<Token> fixed;
  for (const auto& [token, cells] : stages[0].cells) {
    if (legend[token] != Kind::unknown || cells.size() < fewest_wall_cells) continue;
    walls[token] = cells;
    const auto is_same = [&, one = token](const Tops& stage) {
      return stage.cells.contains(one) && stage.cells.at(one) == walls[one];
    };
    if (std::ranges::all_of(stages, is_same)) fixed.insert(token);
  }
  if (walls.empty()) return false;
  const bool bricks_vary = fixed.size() < walls.size();
  std::vector<Token> blocks;
  for (const auto& [token, cells] : walls) {
    const bool is_ruled = pillar_percent(cells, grid) >= 90 || make_a_border(cells, grid);
    if (fixed.contains(token) ? bricks_vary || is_ruled : make_a_border(cells, grid)) {
      blocks.push_back(token);
    }
  }
  const bool is_sure = !blocks.empty();
  if (!is_sure) {
    const auto size_of = [](const auto& wall) { return wall.second.size(); };
    blocks.push_back(std::ranges::min_element(walls, {}, size_of)->first);
  }
  for (const Token token : blocks) legend.learn(token, Kind::block);
  for (const auto& [token, cells] : walls) legend.learn(token, Kind::brick);
  for (const auto& [token, cells] : walls) learn_trims(stages, token, legend);
  return is_sure;
}

Grid within_walls(const std::vector<Film>& films, const Grid& grid, const Legend& legend) {
  std::map<int, std::set<int>> columns;
  std::map<int, std::set<int>> rows;
  for (const Film& film : films) {
    for (const Piece& piece : film.front()) {
      const Kind kind = legend[piece.token];
      if (kind != Kind::block && kind != Kind::brick && kind != Kind::floor) continue;
      columns[piece.cell.x].insert(piece.cell.y);
      rows[piece.cell.y].insert(piece.cell.x);
    }
  }
  for (auto* lines : {&columns, &rows}) {
    std::erase_if(*lines, [](const auto& line) { return line.second.size() < fewest_in_a_line; });
    if (lines->empty()) return {};
  }
  return grid.cropped({columns.begin()->first, rows.begin()->first},
                      {columns.rbegin()->first, rows.rbegin()->first});
}

}  // namespace grading::bomberman
