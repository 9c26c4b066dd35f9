#include "grading/assignments/pairs/cards.hpp"

#include <algorithm>

#include "grading/assignments/pairs/table.hpp"

namespace grading::pairs {
namespace {

// What lasts less than this may be a step of an animation.
constexpr int steady_ms = 300;

std::string name_of(const Marks& face) {
  std::string name;
  for (const Mark& mark : face) name += (name.empty() ? "" : " ") + mark.name;
  return name;
}

bool bears(const Marks& marks, const Marks& face) {
  return !face.empty() && std::ranges::includes(marks, face);
}

}  // namespace

void Cards::note_click(std::size_t card) {
  if (cards_[card].side != Side::down) return;
  clicked_ = card;
  is_awaited_ = true;
  since_click_ms_ = 0;
}

void Cards::note_restart() {
  for (Card& card : cards_) card.is_paired = false;
  clicked_.reset();
  is_awaited_ = false;
}

void Cards::follow(const Sights& sights, const Deck& deck, int ms) {
  doubts_.clear();
  since_click_ms_ += ms;
  std::size_t missing = 0;
  for (std::size_t index = 0; index < size(); ++index) {
    Card& card = cards_[index];
    if (!sights[index]) continue;
    card.steady_ms = *sights[index] == card.marks ? card.steady_ms + ms : 0;
    if (card.steady_ms == 0) card.marks = *sights[index];
    if (card.marks.empty() && card.side != Side::gone) ++missing;
  }
  are_away_ = missing > std::max<std::size_t>(size() / 3, 2);
  if (are_away_) return;
  // The card that was clicked goes first, as what it shows may explain what its partner does.
  if (clicked_ && sights[*clicked_]) update(*clicked_, deck);
  for (std::size_t index = 0; index < size(); ++index) {
    if (index != clicked_ && sights[index]) update(index, deck);
  }
  if (clicked_ && cards_[*clicked_].side != Side::down) is_awaited_ = false;
}

void Cards::turn_the_last() {
  const Card* partner = loose();
  if (partner && is_awaited_ && count_up() + 1 == size()) {
    turn(cards_[clicked_.value_or(0)], partner->face);
    is_awaited_ = false;
  }
}

void Cards::add_to(Reading& reading, const Board& board) const {
  for (std::size_t index = 0; index < size(); ++index) {
    const Card& card = cards_[index];
    sim::Fields& attributes =
        board.places()[index].add_to(reading.seen, static_cast<int>(index) + 1, "card").attributes;
    attributes.set("face_up", card.side != Side::down);
    if (card.side != Side::down && !card.face.empty()) attributes.set("face", name_of(card.face));
    if (card.side == Side::gone) attributes.set("gone", true);
  }
  reading.doubts.insert(reading.doubts.end(), doubts_.begin(), doubts_.end());
}

std::size_t Cards::count_up() const {
  return size() - std::ranges::count(cards_, Side::down, &Card::side);
}

void Cards::update(std::size_t index, const Deck& deck) {
  Card& card = cards_[index];
  if (deck.is_back(card.marks, index)) {
    card.side = Side::down;
    return;
  }
  const Marks face = deck.face_in(card.marks, index);
  const bool is_known = deck.knows(face);
  if (card.side != Side::down && (is_known ? face == card.face : bears(face, card.face))) {
    card.side = Side::up;
  } else if (is_known) {
    turn(card, face);
  } else {
    update_unknown(index, face, deck);
  }
}

// It shows neither its back nor a face that was met when the game was tried out.
void Cards::update_unknown(std::size_t index, const Marks& face, const Deck& deck) {
  Card& card = cards_[index];
  const bool is_steady = card.steady_ms >= steady_ms;
  if (card.side == Side::down) {
    const Card* partner = loose();
    if (partner && bears(face, partner->face)) return turn(card, partner->face);
    if (partner && !partner->face.empty() && index == clicked_ && partner->marks == card.marks) {
      if (is_steady) turn(card, partner->face);
      return;
    }
    if (!face.empty() && !deck.goes_by_colour()) return turn(card, face);
  }
  if (!is_steady) return;
  if (card.is_paired && (card.side != Side::down || card.marks.empty())) {
    card.side = Side::gone;
    if (face.empty()) return;
    doubts_.push_back({"A matched card changed its look.", std::string(the_matched), true});
  } else if (!face.empty()) {
    turn(card, face);
  } else if (card.marks.empty()) {
    doubts_.push_back({"A card is not where it was dealt."});
  } else if ((card.side == Side::down ? index == clicked_ : card.face.empty()) &&
             (deck.goes_by_colour() || !deck.has_writing_of_back(card.marks, index))) {
    if (card.side == Side::down) turn(card, {});
    doubts_.push_back({"Faces look the same, so they may differ in a way that is not seen."});
  } else {
    card.side = Side::down;
  }
}

void Cards::turn(Card& card, const Marks& face) {
  if (card.side != Side::down && clicked_) {
    doubts_.push_back({"A card changed its look while it was up."});
  }
  ++turns_;
  card = {Side::up, face, false, card.marks, card.steady_ms};
  for (Card& other : cards_) {
    if (&other != &card && other.side == Side::up && !face.empty() && other.face == face) {
      card.is_paired = other.is_paired = true;
    }
  }
}

const Cards::Card* Cards::loose() const {
  const auto is_loose = [](const Card& card) { return card.side == Side::up && !card.is_paired; };
  return std::ranges::count_if(cards_, is_loose) == 1 ? &*std::ranges::find_if(cards_, is_loose)
                                                      : nullptr;
}

}  // namespace grading::pairs
