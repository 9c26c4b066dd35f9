#include "grading/assignments/pairs/ending.hpp"

#include <algorithm>

#include "grading/assignments/pairs/table.hpp"

namespace grading::pairs {
namespace {

using reading::Outcome;

// A game that has said so many new things, as when it names each pair, may say one more at the
// last pair without meaning the win.
constexpr int most_novelties = 7;
// What is said within so many turns of a card is said of a pair, and is no ending.
constexpr int first_turns = 6;

}  // namespace

Ending::Signs Ending::signs_on(const scene::Scene& scene, const Board& board,
                               const reading::Words& words, Album& album) {
  using Role = scene::Look::Role;
  Signs signs{{"title " + reading::without_digits(scene.title), {}}};
  if (scene.has_dialog) signs["dialog"] = {true};
  const bool is_all_dialog =
      scene.has_dialog && !scene.nodes.empty() && scene.nodes.back().pane <= board.pane();
  for (const scene::Node& node : scene.nodes) {
    if (!scene.shows(node) || (!is_all_dialog && board.card_of(node))) continue;
    if (!is_noticeable(scene, node)) continue;
    const scene::Look& look = *node.look;
    const std::string gist = reading::without_digits(look.text);
    if (look.role == Role::picture) {
      signs["picture " + album.name_of(node.look)] = {true};
    } else if (look.role == Role::shape) {
      signs["shape " + look.file];
    } else if (look.role == Role::button && !node.is_enabled) {
      signs["disabled " + gist];
    }
    if (look.text.empty()) continue;
    const Outcome said = outcome_in(look.text, words);
    const bool says_won = said == Outcome::won;
    const bool is_label = look.role == Role::button || node.button != 0;
    signs["text " + gist] = {says_won || !is_label, said,
                             words.has(reading::spaced(look.text), "of the game")};
    // Some games have the words there all along, and light them up.
    signs["ink " + gist + reading::ink_of(look) + (node.opacity < 50 ? " faint" : "")] = {says_won};
  }
  return signs;
}

void Ending::note_restart() {
  is_restarting_ = true;
  is_played_out_ = is_given_away_ = false;
}

void Ending::follow(const Signs& signs, bool are_cards_hidden, Cards& cards) {
  if (are_cards_hidden) cards.turn_the_last();
  const int turned = cards.turns() - std::exchange(turns_, cards.turns());
  const bool is_complete = cards.count_up() == cards.size();
  // Some games show every face for a while at the start, and some once they are lost.
  is_given_away_ = is_complete && (is_given_away_ || (turned > 2 && turns_ - turned > first_turns &&
                                                      !is_restarting_ && !is_played_out_));
  if (turned > 0) has_news_ = is_restarting_ = false;
  is_played_out_ = is_complete && (is_played_out_ || (turned > 0 && turned <= 2));
  if (!is_played_out_) {
    follow_play(signs, cards);
  } else if (status_ != sim::Status::won) {
    has_faint_sign_ |= are_cards_hidden;
    follow_the_end(signs);
  }
}

void Ending::add_to(Reading& reading) const {
  reading.seen.status = status_;
  if (is_given_away_ && status_ == sim::Status::playing) {
    reading.doubts.push_back({"Every card was shown at once, so the game may have been lost."});
  }
  if (is_played_out_ && status_ != sim::Status::won && has_faint_sign_) {
    reading.doubts.push_back(
        {"Something changed at the last pair that may be its way to show a win; if it is a text, a "
         "`words` hint can say so.",
         std::string(the_win), true});
  }
}

void Ending::follow_play(const Signs& signs, const Cards& cards) {
  has_faint_sign_ = false;
  status_ = shows_the_last_win(signs) ? sim::Status::won : sim::Status::playing;
  const std::size_t up = cards.count_up();
  // The win may show while the last card is still on its way round.
  const bool is_last_turn = up + 1 == cards.size();
  for (const auto& [name, sign] : signs) {
    if (usual_.contains(name) || (status_ == sim::Status::won && last_win_.contains(name)))
      continue;
    const bool may_end = turns_ > 0 && !is_restarting_ && (up != cards.size() || is_given_away_);
    if (may_end && sign.said == Outcome::won && sign.is_of_the_game && up > 2) {
      status_ = sim::Status::won;
      last_win_ = {name};
    } else if (may_end && sign.said != Outcome::won && sign.said != Outcome::none &&
               turns_ > first_turns && !is_last_turn) {
      status_ = sim::Status::lost;
    } else if (!is_last_turn && !(is_restarting_ && up > 0 && last_win_.contains(name))) {
      usual_.insert(name);
      if (sign.is_clear && turns_ > 0) ++novelties_;
      has_news_ |= sign.is_clear && turns_ > first_turns;
    }
  }
}

void Ending::follow_the_end(const Signs& signs) {
  std::set<std::string> in_words;
  std::set<std::string> others;
  for (const auto& [name, sign] : signs) {
    if (usual_.contains(name)) continue;
    has_faint_sign_ = true;
    if (sign.said == Outcome::won) in_words.insert(name);
    if (sign.is_clear && sign.said != Outcome::lost && novelties_ <= most_novelties) {
      others.insert(name);
    }
  }
  if (in_words.empty() && others.empty()) return;
  status_ = sim::Status::won;
  last_win_ = in_words.empty() ? others : in_words;
}

// All of it, since a part such as a record time may be meant to stay.
bool Ending::shows_the_last_win(const Signs& signs) const {
  return !last_win_.empty() && std::ranges::all_of(last_win_, [&](const std::string& name) {
    return signs.contains(name);
  });
}

}  // namespace grading::pairs
