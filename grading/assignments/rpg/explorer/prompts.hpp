#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grading/assignments/rpg/explorer/spots.hpp"

namespace grading::rpg {

// What a game is asking for. Spots that ask the same share one.
struct Prompt {
  enum class Kind {
    pause,  // Any input goes on.
    text,   // A name or a file. Nothing tells it from a pause that reads a word.
    choice,
    riddle,  // It refuses all that was tried.
  };

  Kind kind = Kind::riddle;
  std::vector<Option> options;  // A pause has one, if Enter will not do.
  std::string question;
  std::string place;          // The same wherever a menu's cursor stands.
  bool is_walked = false;     // Its keys move a mark on a map.
  bool is_an_amount = false;  // As "Enter your attack power" is, which takes any digit.
  const Spot* first_met = nullptr;

  // Its choices are digits that were guessed, with no words by them.
  bool takes_bare_digits() const;
};

// Finds out what each prompt takes: from its layout, and then by trying inputs on forks.
class Prompts {
 public:
  Prompts(Spots& spots, const Words& words) : spots_(spots), words_(words) {}

  struct Asked {
    const Prompt* prompt = nullptr;
    // The lines that the menu takes up.
    std::size_t first = 0;
    std::size_t end = 0;
  };

  // `last_menu` may still be open, though the page does not show it again.
  Asked at(const Spot& spot, const Prompt* last_menu);

  // What a person has typed at this spot is tried wherever the same is asked.
  void learn(const Spot& spot, const std::string& line);

 private:
  Prompt study_menu(const Spot& spot, const Menu& menu);
  const Prompt* study_question(const Spot& spot, const Prompt* last_menu);
  const Prompt* keep(Prompt prompt, const Spot& spot);
  bool asks_for_text(const Spot& spot, const Menu& menu);
  bool is_still_open(const Prompt& menu, const Spot& spot);
  const Spot& after_nonsense(const Spot& spot);
  bool is_refused(const Spot& spot, const Spot& next) const;
  // Those of the candidates that each do something of their own.
  std::vector<Option> accepted(const Spot& spot, const std::vector<Option>& candidates);
  bool is_a_map(const Spot& spot, const std::vector<Option>& options);

  Spots& spots_;
  const Words& words_;
  std::deque<Prompt> prompts_;
  std::map<std::string, const Prompt*> known_;
  std::map<std::string, std::vector<std::string>> learnt_;  // By the question.
};

}  // namespace grading::rpg
