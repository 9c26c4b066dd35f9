#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grading/assignments/rpg/reader/words.hpp"

// Reads what a console game says of its fighters. What could be about either is left out.
namespace grading::rpg {

enum class Side { unknown, hero, opponent };

// In plain text; empty where not known.
struct Cast {
  std::string hero;
  std::string hero_type;
  std::string opponent;
};

struct Figure {
  Side side = Side::unknown;
  std::string name;   // health, energy, level or xp, perhaps after max_; empty for any other.
  std::string label;  // The game's own word.
  std::int64_t value = 0;
};

// The lines that one choice brought, in their order.
class Narrative {
 public:
  // Out of a duel, a figure is the hero's unless it says otherwise. The cast learns the opponent.
  Narrative(const Words& words, Cast& cast, bool is_in_a_duel);

  std::vector<Figure> read_figures(std::string_view line);

  // won, lost or nothing.
  std::string_view outcome_in(std::string_view line) const;
  bool tells_of_a_new_level(std::string_view line) const;
  // Whether it tells of the opponent's move.
  bool is_a_reply(std::string_view line, bool is_first) const;

 private:
  struct Mentions {
    std::optional<Span> hero, opponent;
  };

  Mentions mentions_in(std::string_view text) const;
  Side subject_of(std::string_view line) const;  // Whom it names first.
  void read_prose(std::string_view clause);
  Side owner_of(std::string_view words, bool is_health);
  void read_number(std::string_view before, std::string_view after, Figure figure,
                   std::optional<std::int64_t> most, std::vector<Figure>& figures);
  std::string others_in(std::string_view text) const;

  const Words& words_;
  Cast& cast_;
  bool is_in_a_duel_;
  Side topic_;               // Whom a figure with no name before it is about.
  bool is_a_sheet_ = false;  // The topic comes from a heading, and not from a sentence.
  bool has_health_ = false;  // Since the topic was set.
};

// The number in "for 12 damage" or "damage: 12", or 0.
std::int64_t damage_in(std::string_view line, const Words& words);

}  // namespace grading::rpg
