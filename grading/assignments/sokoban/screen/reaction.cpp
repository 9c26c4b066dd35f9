#include "grading/assignments/sokoban/screen/reaction.hpp"

#include <map>

#include "grading/assignments/sokoban/screen/look.hpp"

namespace grading::sokoban {
namespace {

bool shows_at(const sim::Picture& picture, Point pixel, sim::Colour colour) {
  return pixel.x >= 0 && pixel.y >= 0 && pixel.x < picture.width && pixel.y < picture.height &&
         picture.at(pixel.x, pixel.y) == colour;
}

// The shift along either axis that most of the pixels agree with, and how many do.
template <class Agrees>
std::pair<Point, int> best_shift(const std::vector<Point>& pixels, int longest, Agrees agrees) {
  constexpr std::size_t most_asked = 600;
  const std::size_t every = pixels.size() / most_asked + 1;
  std::pair<Point, int> best;
  for (int length = smallest_pitch; length <= longest; ++length) {
    for (const Point step : steps) {
      int votes = 0;
      for (std::size_t i = 0; i < pixels.size(); i += every)
        votes += agrees(pixels[i], step * length) ? static_cast<int>(every) : 0;
      if (votes > best.second) best = {step * length, votes};
    }
  }
  return best;
}

std::optional<Point> scroll_of(const Reaction& reaction) {
  // A push and a counter cannot touch more squares of a cell's size than this.
  constexpr int squares_in_a_step = 10;
  const sim::Picture& before = *reaction.without;
  const sim::Picture& after = *reaction.with;
  const auto agrees = [&](Point pixel, Point shift) {
    return shows_at(before, pixel + shift, after.at(pixel.x, pixel.y)) &&
           shows_at(after, pixel - shift, before.at(pixel.x, pixel.y));
  };
  const auto [shift, votes] = best_shift(reaction.changed, largest_pitch, agrees);
  if (votes == 0 || 2 * votes < std::ssize(reaction.changed)) return std::nullopt;
  const int side = steps_apart(shift, {});
  std::map<std::pair<int, int>, int> squares;
  for (const Point pixel : reaction.changed)
    squares[{pixel.x / side, pixel.y / side}] += agrees(pixel, shift) ? 1 : 0;
  const auto touched =
      std::ranges::count_if(squares, [&](const auto& square) { return square.second >= side; });
  if (touched > squares_in_a_step) return shift;
  // Large cells are few. Even so, a step moves nothing outside its own line, or far along it.
  Cells moved;
  for (const auto& [square, count] : squares) {
    if (count >= 2 * side) moved.push_back({square.first, square.second});
  }
  if (side <= 10 || moved.size() < 3) return std::nullopt;
  const Point span = Area::around(moved).size();
  const auto [length, breadth] = shift.x != 0 ? span : Point{span.y, span.x};
  return length > 4 || breadth > 2 ? std::optional(shift) : std::nullopt;
}

}  // namespace

Reaction::Reaction(Screen without_press, Screen with_press)
    : without(std::move(without_press)),
      with(std::move(with_press)),
      changed(changed_pixels(*without, *with)),
      scroll(scroll_of(*this)) {}

std::optional<Point> pace_between(const Reaction& first, const Reaction& second) {
  constexpr int fewest_votes = 8;
  if (second.scroll) return second.scroll;
  const auto [shift, votes] =
      best_shift(first.changed, 2 * largest_pitch, [&](Point pixel, Point offset) {
        const sim::Colour colour = first.with->at(pixel.x, pixel.y);
        return shows_at(*second.with, pixel + offset, colour) &&
               !shows_at(*second.without, pixel + offset, colour);
      });
  const auto fewer = std::min(std::ssize(first.changed), std::ssize(second.changed));
  return votes >= fewest_votes && 6 * votes >= fewer ? std::optional(shift) : std::nullopt;
}

}  // namespace grading::sokoban
