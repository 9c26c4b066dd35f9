#pragma once

#include "grading/assignments/pairs/deck.hpp"
#include "grading/subjects/reading.hpp"

namespace grading::pairs {

// Follows the cards of one run from scene to scene. One that is hidden, or half way round, stays as
// it was last seen.
class Cards {
 public:
  explicit Cards(std::size_t count) : cards_(count) {}

  void note_click(std::size_t card);
  // What lay on the table before has no bearing on what comes.
  void note_restart();
  // `ms` have passed since the sights before.
  void follow(const Sights& sights, const Deck& deck, int ms);
  // For a win that hides the cards before the last one has been seen.
  void turn_the_last();

  void add_to(Reading& reading, const Board& board) const;

  std::size_t size() const { return cards_.size(); }
  std::size_t count_up() const;
  int turns() const { return turns_; }  // How often a card has been turned up.
  // The window shows something else in their place.
  bool are_away() const { return are_away_; }
  // How long ago a face-down card was clicked that is still face down; 0 if there is none.
  int ignored_ms() const { return is_awaited_ ? since_click_ms_ : 0; }

 private:
  // One that is `gone` was matched, and then taken away or blanked.
  enum class Side { down, up, gone };

  struct Card {
    Side side = Side::down;
    Marks face;  // The last that it showed.
    bool is_paired = false;
    Marks marks;
    int steady_ms = 0;  // For how long it has shown those.
  };

  void update(std::size_t index, const Deck& deck);
  void update_unknown(std::size_t index, const Marks& face, const Deck& deck);
  void turn(Card& card, const Marks& face);
  // The one card that is up without its partner; null if there are more, or none.
  const Card* loose() const;

  std::vector<Card> cards_;
  std::optional<std::size_t> clicked_;
  bool is_awaited_ = false;
  int since_click_ms_ = 0;
  int turns_ = 0;
  bool are_away_ = false;
  std::vector<Doubt> doubts_;
};

}  // namespace grading::pairs
