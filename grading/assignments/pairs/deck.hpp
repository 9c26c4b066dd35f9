#pragma once

#include "grading/assignments/pairs/marks.hpp"

namespace grading::pairs {

// Which marks are a card's back, which are its face, and which are only decoration.
class Deck {
 public:
  Deck() = default;
  // From the cards as they lie before any click.
  explicit Deck(const Sights& dealt);

  // From the cards after they have been turned back, which some games draw in another way.
  void learn_backs(const Sights& turned_back);
  // From what each card showed when it was turned.
  void learn_faces(const std::map<std::size_t, Marks>& fronts);

  // Empty if it shows none.
  Marks face_in(const Marks& marks, std::size_t card) const;
  bool is_back(const Marks& marks, std::size_t card) const;
  bool has_writing_of_back(const Marks& marks, std::size_t card) const;
  bool knows(const Marks& face) const { return faces_.contains(face); }
  // Faces are told apart by colours, of which an animation shows many in passing.
  bool goes_by_colour() const { return (kinds_ & ~writing) != 0; }
  bool backs_are_alike() const { return backs_are_alike_; }

 private:
  std::vector<std::vector<Marks>> backs_;  // For each card, every way in which it lies face down.
  bool backs_are_alike_ = false;
  int kinds_ = writing;
  Marks decoration_;
  std::set<Marks> faces_;
};

}  // namespace grading::pairs
