#include "grading/assignments/pairs/deck.hpp"

#include <algorithm>

namespace grading::pairs {
namespace {

// More cards than this share a mark only if it is a frame, or the like.
constexpr std::size_t most_alike = 6;

// What more than half of the cards show.
std::optional<Marks> common_to(const Sights& sights) {
  std::map<Marks, std::size_t> counts;
  for (const std::optional<Marks>& marks : sights) {
    if (marks && 2 * ++counts[of_kinds(*marks, all_but_detail)] > sights.size()) return marks;
  }
  return std::nullopt;
}

}  // namespace

Deck::Deck(const Sights& dealt) {
  const std::optional<Marks> common = common_to(dealt);
  backs_are_alike_ = common.has_value();
  for (const std::optional<Marks>& marks : dealt) {
    backs_.push_back({common ? *common : marks.value_or(Marks())});
  }
}

void Deck::learn_backs(const Sights& turned_back) {
  const std::optional<Marks> common = common_to(turned_back);
  if (!common || common->empty()) return;
  for (std::vector<Marks>& backs : backs_) {
    if (backs[0] != *common) backs.push_back(*common);
  }
}

// The plainest way of telling faces apart that finds the most pairs.
void Deck::learn_faces(const std::map<std::size_t, Marks>& fronts) {
  std::map<Mark, std::size_t> bearers;
  for (const auto& [card, marks] : fronts) {
    for (const Mark& mark : marks) ++bearers[mark];
  }
  Deck best = *this;
  std::pair<int, int> best_worth;
  // A colour may also be half of a face, as in five shapes of two colours each.
  for (const std::size_t most : {most_alike, std::max(most_alike, fronts.size() * 3 / 4)}) {
    decoration_.clear();
    for (const auto& [mark, count] : bearers) {
      if (count > most) decoration_.insert(mark);
    }
    for (const int kinds : {int{Mark::text}, int{Mark::picture}, writing, int{Mark::colour},
                            all_but_detail, int{Mark::detail}}) {
      kinds_ = kinds;
      std::map<Marks, std::size_t> counts;
      for (const auto& [card, marks] : fronts) ++counts[face_in(marks, card)];
      counts.erase(Marks());
      std::pair<int, int> worth;  // Pairs, and then cards that have a face at all.
      faces_.clear();
      for (const auto& [face, count] : counts) {
        worth = {worth.first + (count == 2 ? 1 : 0), worth.second + count};
        faces_.insert(face);
      }
      if (worth == std::pair(0, 0) && best_worth == worth) best.decoration_ = decoration_;
      if (worth <= best_worth || (most > most_alike && 2 * worth.first != std::ssize(fronts))) {
        continue;
      }
      best = *this;
      best_worth = worth;
    }
  }
  *this = std::move(best);
}

Marks Deck::face_in(const Marks& marks, std::size_t card) const {
  Marks face = of_kinds(marks, kinds_);
  std::erase_if(face, [&](const Mark& mark) {
    return decoration_.contains(mark) ||
           std::ranges::any_of(backs_[card], [&](const Marks& one) { return one.contains(mark); });
  });
  return face;
}

bool Deck::is_back(const Marks& marks, std::size_t card) const {
  if (!has_writing_of_back(marks, card) || !face_in(marks, card).empty()) return false;
  // Where there is writing, a highlight does not matter.
  return !of_kinds(marks, writing).empty() ||
         std::ranges::any_of(backs_[card], [&](const Marks& back) {
           return std::ranges::includes(marks, of_kinds(back, all_but_detail));
         });
}

bool Deck::has_writing_of_back(const Marks& marks, std::size_t card) const {
  return std::ranges::any_of(backs_[card], [written = of_kinds(marks, writing)](const Marks& back) {
    return written == of_kinds(back, writing);
  });
}

}  // namespace grading::pairs
