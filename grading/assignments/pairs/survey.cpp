#include "grading/assignments/pairs/survey.hpp"

#include <algorithm>

#include "embedded/pairs_words.hpp"
#include "grading/assignments/pairs/table.hpp"
#include "grading/assignments/pairs/trial.hpp"
#include "grading/reading/controls.hpp"
#include "grading/reading/labels.hpp"

namespace grading::pairs {
namespace {

using reading::Purpose;
using scene::Node;
using scene::Scene;
using scene::Stage;

constexpr std::size_t usual_count = 20;
constexpr std::size_t most_cards_tried = 60;
constexpr int longest_deal_ms = 5'000;

// Things are cards if a click on one changes what one or two of them show.
bool turns_a_card(const Stage& dealt, const Survey& guess) {
  for (std::size_t card = 0; card < std::min<std::size_t>(guess.board.size(), 3); ++card) {
    Trial trial(dealt, guess);
    const Sights before = trial.sights();
    trial.click(guess.board.middle(card));
    const bool has_turned = trial.wait_until(flip_ms, [&] {
      std::size_t changed = 0;
      for (std::size_t index = 0; index < before.size(); ++index) {
        const std::optional<Marks>& now = trial.sights()[index];
        changed += now && !now->empty() && now != before[index] ? 1 : 0;
      }
      return changed == 1 || changed == 2;
    });
    if (has_turned) return true;
  }
  return false;
}

// A game may show every face for a while first.
Stage settled(Stage stage) {
  stage.step({}, turn_back_ms);
  return stage;
}

// Of several sizes of game on a menu, the handout's is taken.
reading::WayIn way_to_the_cards(const Stage& launched, const sim::Fields& hints) {
  const reading::Words words(word_files(), hints);
  std::size_t count = 0;
  const auto search = [&](bool takes_any) {
    return find_way_in(launched, hints, words, [&](const Stage& stage) {
      const Stage dealt = settled(stage);
      const Survey guess = survey_of(dealt.scene(), hints);
      count = guess.board.size();
      return (takes_any || count == usual_count) && turns_a_card(dealt, guess);
    });
  };
  reading::WayIn first = search(true);
  if (!first.playing || count == usual_count || first.way.size() == 1) return first;
  reading::WayIn usual = search(false);
  return usual.playing ? usual : first;
}

// How long the cards take to fly in, and to turn over if they do so at once.
int dealing_ms(const Stage& playing, const Survey& survey) {
  Trial trial(playing, survey);
  trial.wait_until(longest_deal_ms, [&] {
    return std::ranges::none_of(trial.sights(), [](auto& one) { return !one || one->empty(); });
  });
  const int arrived_ms = trial.elapsed_ms();
  const bool lie_down = trial.wait_until(flip_ms / 2, [&] { return trial.count_up() == 0; });
  return lie_down ? trial.elapsed_ms() : arrived_ms;
}

// Turns every card once, two at a time.
void learn_the_cards(const Stage& dealt, Survey& survey) {
  Trial trial(dealt, survey);
  std::map<std::size_t, Marks> fronts;
  std::vector<std::size_t> up;
  bool hides_by_itself = true;
  const auto shows_front = [&](std::size_t card) { return trial.sights()[card] == fronts[card]; };
  try {
    int refusals = 0;
    for (std::size_t card = 0; card < std::min(survey.board.size(), most_cards_tried); ++card) {
      const std::optional<Marks> front = trial.turn(card);
      if (!front && ++refusals == 3) break;
      if (!front) continue;
      fronts[card] = *front;
      up.push_back(card);
      if (up.size() < 2) continue;
      const bool is_a_pair = fronts[up[0]] == fronts[up[1]];
      const bool are_hidden = trial.wait_until(
          hides_by_itself ? pause_ms : 0, [&] { return std::ranges::none_of(up, shows_front); });
      hides_by_itself = are_hidden || (is_a_pair && hides_by_itself);
      trial.wait(flip_ms / 2);
      up.clear();
    }
    trial.wait(flip_ms);
    // If most are still up, what they have in common is no back.
    const auto is_still_up = [&](const auto& front) { return shows_front(front.first); };
    if (2 * std::ranges::count_if(fronts, is_still_up) < std::ssize(fronts)) {
      survey.deck.learn_backs(trial.sights());
    }
  } catch (const Fault&) {
    // A scenario will meet it too, and report it.
  }
  survey.deck.learn_faces(fronts);
}

}  // namespace

std::vector<std::string_view> word_files() {
  return {reading::window_words(), embedded::pairs_words};
}

Survey survey(const scene::Launch& launch, const sim::Fields& hints) {
  const Stage launched = launch(1);
  const auto [way, playing] = way_to_the_cards(launched, hints);
  Survey found = survey_of({}, hints);
  found.way = way;
  try {
    Stage start = playing.value_or(launched);
    for (const reading::Opening& opening : playing ? reading::Way() : way) opening.perform(start);
    const Stage dealt = settled(start);
    found = survey_of(dealt.scene(), hints);
    found.way = way;
    if (playing) {
      if (const int ms = dealing_ms(start, found); ms > 0) found.way.push_back({.wait_ms = ms});
      learn_the_cards(dealt, found);
      find_restarter(dealt, found);
    }
  } catch (const Fault&) {
    // Each run meets it again, and reports it.
  }
  if (playing) return found;
  // With so many alike they are cards all the same, and a click on one may be what crashes it.
  if (found.board.size() != usual_count) found.board = {};
  found.obstacle =
      "No cards were found that a click turns. If a menu comes first, give the hint `start`.";
  return found;
}

Survey survey_of(const Scene& dealt, const sim::Fields& hints) {
  Survey found{.words = reading::Words(word_files(), hints), .board = Board(dealt)};
  found.deck = Deck(look_at_cards(dealt, found.board, *found.album));
  found.top_pane = reading::front_pane(dealt);
  found.is_in_dialog = dealt.has_dialog;
  for (const Node* button : buttons_on(dealt, found)) {
    found.usual_labels.insert(button->look->text);
    if (!found.restarter && says_start(*button, found.words)) found.restarter = {*button};
  }
  return found;
}

bool is_interrupted(const Scene& scene, const Survey& survey) {
  // A game that is itself shown as a dialog of its menu is not interrupted by that.
  const int pane = reading::front_pane(scene);
  return pane > survey.top_pane || (scene.has_dialog && !survey.is_in_dialog);
}

std::vector<const Node*> buttons_on(const Scene& scene, const Survey& survey) {
  std::vector<const Node*> buttons;
  for (const Node& node : scene.nodes) {
    if (node.look->role != scene::Look::Role::button || !scene.has_in_sight(node)) continue;
    const Purpose purpose = purpose_of(*node.look, survey.words);
    const bool is_new =
        !survey.usual_labels.empty() && !survey.usual_labels.contains(node.look->text);
    const bool is_card = survey.board.card_of(node) && !(is_new && says_start(node, survey.words));
    if (!is_card && purpose != Purpose::leave) buttons.push_back(&node);
  }
  std::ranges::stable_sort(buttons, {}, [&](const Node* node) {
    const Purpose purpose = purpose_of(*node->look, survey.words);
    return std::pair(purpose != Purpose::restart, purpose != Purpose::start);
  });
  return buttons;
}

bool says_start(const Node& node, const reading::Words& words) {
  const Purpose purpose = purpose_of(*node.look, words);
  return purpose == Purpose::start || purpose == Purpose::restart;
}

}  // namespace grading::pairs
