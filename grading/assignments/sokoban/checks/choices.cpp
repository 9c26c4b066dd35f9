#include "grading/assignments/sokoban/checks/choices.hpp"

#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/no_menu.hpp"
#include "grading/assignments/sokoban/checks/winning.hpp"

namespace grading::sokoban {

Evidence record_choices(Investigation& investigation) {
  const Catalogue& catalogue = investigation.catalogue();
  Evidence evidence;
  evidence.facts.set("menu_complete", catalogue.complete);
  evidence.facts.set(plain_win_fact, investigation.first_level_was_won());
  evidence.facts.set("menu_found", catalogue.menu != nullptr);
  evidence.facts.set("no_menu", has_no_menu(investigation));
  if (catalogue.menu) {
    const sim::GameInfo& game = investigation.start().recorded().game();
    evidence.facts.set("start_key", key_name(game, catalogue.start.front().key));
  }
  for (const Level& level : catalogue.levels) {
    const Board& board = level.survey.board();
    sim::Fields fields;
    fields.set("route", level.route);
    Walker walker = level.survey.start();
    walker.keep("a level", things({{"wall", layout_of(board)}, {"box", board.boxes()}}), fields);
    evidence.recordings.push_back(walker.recording());
  }
  return evidence;
}

std::vector<SeenChoice> seen_choices(const Evidence& evidence) {
  std::vector<SeenChoice> choices;
  for (const Sighting level : sightings(evidence, "a level")) {
    choices.push_back({level, std::string(level->fields.text("route")), cells_of(*level, "wall"),
                       static_cast<int>(level->all("box").size())});
  }
  return choices;
}

std::string describe_route(std::string_view route) {
  std::string words;
  for (std::size_t at = 0; at < route.size();) {
    const std::size_t end = std::min(route.find_first_not_of(route[at], at), route.size());
    if (route[at] != '/') {
      words += fmt::format("{}{}", words.empty() ? "" : ", ",
                           direction_names[sim::sokoban::direction_of(route[at])]);
      if (end - at > 1) words += fmt::format(" x{}", end - at);
    }
    at = end;
  }
  return words.empty() ? "no arrow key" : words;
}

}  // namespace grading::sokoban
