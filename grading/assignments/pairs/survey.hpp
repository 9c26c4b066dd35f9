#pragma once

#include "grading/assignments/pairs/deck.hpp"
#include "grading/reading/way_in.hpp"

// Tries a game out on forks, to learn how to read it.
namespace grading::pairs {

// What is clicked to deal again in the middle of a game.
struct Restarter {
  scene::Node node;
  std::vector<sim::Point> further_clicks;  // As in a menu, or on Start after Reset.
};

struct Survey {
  reading::Words words;
  reading::Way way;
  Board board;
  // It only gives names, so all runs share it.
  std::shared_ptr<Album> album = std::make_shared<Album>();
  Deck deck;
  int top_pane = 0;                    // While the game is played.
  bool is_in_dialog = false;           // Its window was opened as one.
  std::set<std::string> usual_labels;  // Of its buttons then.
  std::optional<Restarter> restarter;
  bool surely_lacks_restarter = false;
  std::string obstacle;  // A sentence, if no click was seen to turn a card.
};

// Between the clicks of a Restarter.
constexpr int menu_ms = 300;

std::vector<std::string_view> word_files();

Survey survey(const scene::Launch& launch, const sim::Fields& hints);
// What can be told from the look of the cards as they are dealt.
Survey survey_of(const scene::Scene& dealt, const sim::Fields& hints);

// Sets the restarter to what works, if anything does.
void find_restarter(const scene::Stage& dealt, Survey& survey);

// Whether a dialog, or a window that has been opened since the deal, lies over the game.
bool is_interrupted(const scene::Scene& scene, const Survey& survey);
// The buttons in sight that are no cards and do not say that they leave the game, the likeliest to
// restart it first.
std::vector<const scene::Node*> buttons_on(const scene::Scene& scene, const Survey& survey);
bool says_start(const scene::Node& node, const reading::Words& words);

}  // namespace grading::pairs
