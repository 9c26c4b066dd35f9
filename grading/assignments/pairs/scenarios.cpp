#include "grading/assignments/pairs/scenarios.hpp"

#include <optional>

#include "grading/assignments/pairs/table.hpp"

namespace grading::pairs {
namespace {

constexpr std::size_t most_cards = 100;
// A little more than the judges allow, so that they can tell.
constexpr int margin_ms = 200;

// A patient player with a good memory. The game's own bot never makes a mistake on purpose.
class Player {
 public:
  explicit Player(Lab& lab) : play(lab.start()) {
    play.wait(margin_ms);
    if (!wait_for(&Table::is_dealt, turn_back_ms)) restart();
  }

  // Forgets the faces, and says whether the cards then lie face down.
  bool restart() {
    has_started_ = true;
    faces_.clear();
    const Table before(play.now());
    if (!play.press("restart") && !play.press("start")) return false;
    return wait_for(&Table::is_dealt, pause_ms + margin_ms) ||
           (Table(play.now()).is_preview_after(before) &&
            wait_for(&Table::is_dealt, turn_back_ms - pause_ms));
  }

  // Those that are face down.
  std::vector<int> hidden() const {
    std::vector<int> ids;
    for (const sim::Entity* card : cards_in(play.now())) {
      if (!card->attributes.flag("face_up") && ids.size() < most_cards) ids.push_back(card->id);
    }
    return ids;
  }

  void click(int card) {
    if (const sim::Entity* entity = entity_with_id(play.now(), card)) play.click(*entity);
  }

  // A game may be busy at the first click.
  bool turn(int card) {
    for (int attempt = 0; attempt < 2; ++attempt) {
      if (attempt > 0) play.wait(pause_ms);
      click(card);
      if (wait_for([&](const Table& table) { return table.is_up(card); }, flip_ms + margin_ms)) {
        faces_[card] = Table(play.now()).up.at(card);
        has_started_ = true;
        return true;
      }
    }
    return false;
  }

  // The first card of a game, which is left up for a while. Some games wait for their button.
  bool open() {
    const auto turn_first = [&] { return !hidden().empty() && turn(hidden().front()); };
    if (!turn_first() && (has_started_ || !restart() || !turn_first())) return false;
    play.wait(pause_ms);
    return true;
  }

  // Some games hide a mismatch only at the next click, so that is waited for just once.
  void settle() {
    const auto is_settled = [](const Table& table) { return table.loose.empty(); };
    if (!wait_for(is_settled, hides_by_itself_ ? turn_back_ms + margin_ms : 0)) {
      hides_by_itself_ = false;
    }
    play.wait(margin_ms);
  }

  bool turn_two(int first, int second) {
    if (!turn(first) || !turn(second)) return false;
    settle();
    return true;
  }

  bool see_every_card() {
    if (!open()) return false;
    for (const int card : hidden()) {
      if (faces_.contains(card)) continue;
      if (!turn(card)) return false;
      if (faces_.size() % 2 == 0) settle();
    }
    return true;
  }

  // Cards that it has seen and that are not paired, each with a face of its own.
  std::vector<int> strangers() const {
    std::map<std::string, int> by_face;
    for (const int card : hidden()) {
      if (faces_.contains(card)) by_face.emplace(faces_.at(card), card);
    }
    std::vector<int> cards;
    cards.reserve(by_face.size());
    for (const auto& [face, card] : by_face) cards.push_back(card);
    return cards;
  }

  // Turns two cards that it knows to be alike, if there are any that it has not tried.
  std::optional<int> match() {
    std::map<std::string, int> by_face;
    for (const int card : hidden()) {
      if (!faces_.contains(card) || faces_[card].empty()) continue;
      const auto [partner, is_first] = by_face.emplace(faces_[card], card);
      if (is_first) continue;
      if (!turn_two(partner->second, card)) break;
      faces_.erase(card);
      return card;
    }
    return std::nullopt;
  }

  void win() {
    if (!see_every_card()) return;
    while (match()) {
    }
    play.wait(pause_ms + margin_ms);
  }

  Play play;

 private:
  bool wait_for(const std::function<bool(const Table&)>& done, int most_ms) {
    return play.wait_until([&](const sim::Observation& seen) { return done(Table(seen)); },
                           most_ms);
  }

  std::map<int, std::string> faces_;
  bool has_started_ = false;
  bool hides_by_itself_ = true;
};

// With the one card that is up, and then with two.
Recording restarted_in_the_middle(Player& player) {
  if (!player.restart() || !player.see_every_card()) return player.play;
  player.match();
  const std::vector<int> cards = player.strangers();
  if (cards.size() >= 2 && player.turn(cards[0])) player.turn(cards[1]);
  if (player.restart()) player.win();
  return player.play;
}

}  // namespace

Recordings lay_out(Lab& lab) {
  return {Player(lab).play};
}

Recordings see_every_card(Lab& lab) {
  Player player(lab);
  player.see_every_card();
  return {player.play};
}

Recordings match_and_play_on(Lab& lab) {
  Player player(lab);
  if (!player.see_every_card()) return {player.play};
  const std::optional<int> matched = player.match();
  player.play.wait(turn_back_ms);
  const std::vector<int> others = player.strangers();
  if (matched && others.size() >= 2) {
    player.click(*matched);
    player.play.wait(flip_ms);
    player.turn_two(others[0], others[1]);
    player.play.wait(pause_ms);
  }
  return {player.play};
}

Recordings click_a_third_card(Lab& lab) {
  Player player(lab);
  if (!player.see_every_card()) return {player.play};
  const std::vector<int> cards = player.strangers();
  player.play.watch_every(20);
  if (cards.size() >= 3 && player.turn(cards[0]) && player.turn(cards[1])) {
    player.click(cards[2]);
    player.play.wait(2 * pause_ms);
  }
  return {player.play};
}

Recordings click_a_card_twice(Lab& lab) {
  Player player(lab);
  if (!player.see_every_card()) return {player.play};
  const std::vector<int> cards = player.strangers();
  if (cards.size() >= 3 && player.turn(cards[0])) {
    player.play.wait(flip_ms);
    player.click(cards[0]);
    for (const int other : {cards[1], cards[2]}) {
      player.play.wait(pause_ms);
      player.turn(other);
    }
    player.play.wait(turn_back_ms + margin_ms);
  }
  return {player.play};
}

Recordings play_to_the_end(Lab& lab) {
  Player player(lab);
  player.win();
  return {player.play};
}

// Each restart is followed by play, as what is left over from the last game shows only then.
Recordings restart_at_every_stage(Lab& lab) {
  Player player(lab);
  player.win();
  if (player.restart() && player.open()) return {restarted_in_the_middle(player)};
  // The window may have closed at the win.
  Player second(lab);
  if (!second.open()) return {player.play};
  return {restarted_in_the_middle(second), player.play};
}

}  // namespace grading::pairs
