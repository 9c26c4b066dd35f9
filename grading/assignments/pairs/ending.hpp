#pragma once

#include <map>
#include <set>
#include <string>

#include "grading/assignments/pairs/cards.hpp"
#include "grading/reading/labels.hpp"

namespace grading::pairs {

// Sees how one run's games end. A win is whatever the window shows at the last pair that it has
// never shown before, so it needs no known words. Words tell only an ending that comes early.
class Ending {
 public:
  struct Sign {
    // A text, a picture or a dialog is meant to be noticed. A new colour or label may not be.
    bool is_clear = false;
    reading::Outcome said = reading::Outcome::none;
    bool is_of_the_game = false;  // Its words cannot be about a single pair.
  };
  using Signs = std::map<std::string, Sign>;

  static Signs signs_on(const scene::Scene& scene, const Board& board, const reading::Words& words,
                        Album& album);

  void note_restart();
  // May turn the last card, if the win has hidden it.
  void follow(const Signs& signs, bool are_cards_hidden, Cards& cards);
  void add_to(Reading& reading) const;

  bool is_over() const { return is_played_out_ || status_ != sim::Status::playing; }
  // Whether something new has been said since a card was last turned.
  bool has_news() const { return has_news_; }

 private:
  void follow_play(const Signs& signs, const Cards& cards);
  void follow_the_end(const Signs& signs);
  bool shows_the_last_win(const Signs& signs) const;

  std::set<std::string> usual_;
  std::set<std::string> last_win_;
  sim::Status status_ = sim::Status::playing;
  bool is_played_out_ = false;
  bool is_given_away_ = false;  // The cards that were left have all come up at once.
  bool is_restarting_ = false;  // No card has been turned since the button was pressed.
  bool has_faint_sign_ = false;
  bool has_news_ = false;
  int novelties_ = 0;  // Clear signs that came in the course of play.
  int turns_ = 0;
};

}  // namespace grading::pairs
