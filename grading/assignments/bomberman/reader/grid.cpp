#include "grading/assignments/bomberman/reader/grid.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace grading::bomberman {
namespace {

using scene::Node;
using sim::Point;

constexpr int smallest_tile = 8;
constexpr int largest_tile = 130;
constexpr std::size_t fewest_tiles = 12;
constexpr std::size_t fewest_lines = 4;
constexpr int most_cells_in_a_line = 60;
constexpr int spare_cells = 2;

struct Ruling {
  Grid::Axis axis;
  int cells = 0;
};

double middle_of(int start, int length) {
  return start + length / 2.0;
}

// The middles that several tiles share.
std::vector<double> shared_middles(std::vector<double> middles, int length) {
  std::ranges::sort(middles);
  std::vector<double> lines;
  for (auto first = middles.begin(); first != middles.end();) {
    const auto end = std::upper_bound(first, middles.end(), *first + length / 4.0);
    if (end - first >= 2) lines.push_back(first[(end - first) / 2]);
    first = end;
  }
  return lines;
}

std::optional<Ruling> ruling_of(const std::vector<double>& middles, int length, bool is_art) {
  const std::vector<double> lines = shared_middles(middles, length);
  std::vector<double> gaps;
  for (std::size_t index = 1; index < lines.size(); ++index) {
    const double gap = lines[index] - lines[index - 1];
    if (gap >= 0.8 * length) gaps.push_back(gap);
  }
  if (gaps.size() + 1 < fewest_lines) return std::nullopt;
  std::ranges::sort(gaps);
  const double usual = gaps[gaps.size() / 3];
  std::erase_if(gaps, [&](double gap) { return std::abs(gap - usual) > 1.5; });
  double pitch = 0;
  for (const double gap : gaps) pitch += gap / static_cast<double>(gaps.size());
  // These are the pillars alone.
  if (is_art && pitch >= 1.9 * length) pitch /= 2;

  std::vector<double> best;
  for (const double anchor : lines) {
    std::vector<double> fitting = lines;
    std::erase_if(fitting, [&](double line) {
      return std::abs(std::remainder(line - anchor, pitch)) > pitch / 6;
    });
    if (fitting.size() > best.size()) best = std::move(fitting);
  }
  const auto steps = static_cast<int>(std::lround((best.back() - best.front()) / pitch));
  if (best.size() < fewest_lines || steps == 0 || steps > most_cells_in_a_line) return std::nullopt;
  pitch = (best.back() - best.front()) / steps;
  return Ruling{{best.front() - spare_cells * pitch, pitch}, steps + 1 + 2 * spare_cells};
}

bool may_be_a_tile(const scene::Scene& scene, const Node& node) {
  const auto [least, most] = std::minmax(node.width, node.height);
  return least >= smallest_tile && most <= largest_tile && most <= 2 * least &&
         node.look->role != scene::Look::Role::button && scene.has_in_sight(node);
}

}  // namespace

Point cell_of(Spot spot) {
  const auto nearest = [](int part) { return (part + 21 * whole_cell / 2) / whole_cell - 10; };
  return {nearest(spot.x), nearest(spot.y)};
}

int apart(Spot one, Spot other) {
  return std::max(std::abs(one.x - other.x), std::abs(one.y - other.y));
}

Spot Grid::spot_of(const Node& node) const {
  const auto along = [](const Axis& axis, double pixel) {
    return static_cast<int>(std::floor((pixel - axis.first) * whole_cell / axis.pitch + 0.5));
  };
  return {along(across, middle_of(node.x, node.width)),
          along(down, middle_of(node.y, node.height))};
}

Point Grid::extent_of(const Node& node) const {
  const Point extent{static_cast<int>(node.width / across.pitch * whole_cell),
                     static_cast<int>(node.height / down.pitch * whole_cell)};
  const bool lies_on_its_side = (node.angle + 4'500) / 9'000 % 2 == 1;
  return lies_on_its_side ? Point{extent.y, extent.x} : extent;
}

Point Grid::pixel_of(Point cell) const {
  return {static_cast<int>(across.first + cell.x * across.pitch),
          static_cast<int>(down.first + cell.y * down.pitch)};
}

bool Grid::has(Point cell) const {
  return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
}

Grid Grid::cropped(Point from, Point to) const {
  return {{across.first + from.x * across.pitch, across.pitch},
          {down.first + from.y * down.pitch, down.pitch},
          to - from + Point{1, 1},
          pane};
}

std::optional<Grid> find_grid(const scene::Scene& scene) {
  std::map<std::tuple<int, int, int>, const Node*> models;
  for (const Node& node : scene.nodes) {
    if (may_be_a_tile(scene, node)) models.try_emplace({node.width, node.height, node.pane}, &node);
  }
  std::optional<Grid> best;
  std::int64_t best_area = 0;
  for (const auto& [size, model] : models) {
    std::vector<double> across;
    std::vector<double> down;
    std::int64_t area = 0;
    for (const Node& node : scene.nodes) {
      if (!may_be_a_tile(scene, node) || node.pane != model->pane ||
          std::abs(node.width - model->width) > 2 + model->width / 6 ||
          std::abs(node.height - model->height) > 2 + model->height / 6) {
        continue;
      }
      across.push_back(middle_of(node.x, node.width));
      down.push_back(middle_of(node.y, node.height));
      area += std::int64_t{node.width} * node.height;
    }
    if (across.size() < fewest_tiles || area <= best_area) continue;
    const auto columns = ruling_of(across, model->width, model->is_art());
    const auto rows = ruling_of(down, model->height, model->is_art());
    if (!columns || !rows) continue;
    best = {columns->axis, rows->axis, {columns->cells, rows->cells}, model->pane};
    best_area = area;
  }
  return best;
}

}  // namespace grading::bomberman
