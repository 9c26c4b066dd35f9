#include "grading/checks/student_work.hpp"

#include <fmt/core.h>

#include <utility>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {

StudentWork::StudentWork(const sim::GameInfo& game, Submission handed_in, Hints given)
    : submission(std::move(handed_in)),
      hints(std::move(given)),
      game_(game),
      routes_(hinted_routes(hints, game)) {}

const HandIn& StudentWork::hand_in() {
  if (!hand_in_) hand_in_ = read_hand_in(submission);
  return *hand_in_;
}

const std::vector<Route>& StudentWork::routes() {
  constexpr std::size_t most_routes = 8;
  if (std::exchange(has_all_routes_, true)) return routes_;
  for (const HandedInFile* file : hand_in().named(route_files)) {
    const std::string name = sim::printable(file->name);
    try {
      if (routes_.size() == most_routes) throw sim::InputError(name + ": there are too many");
      routes_.push_back(read_route(file->path, name, game_));
    } catch (const sim::InputError& error) {
      note("route", fmt::format("A route was left out: {}", error.what()));
    }
  }
  return routes_;
}

}  // namespace grading
