#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/reading/words.hpp"
#include "grading/scene/scene.hpp"

// What the texts in a window say. The words must include window_words().
namespace grading::reading {

// One line of text, with the picture that labels it if there is one.
struct Caption {
  std::string text;
  int icon = 0;  // The id of that node.
};

// The word that a picture stands for before a number, such as "coin"; empty if none.
using IconWord = std::function<std::string_view(const scene::Look& look)>;

std::vector<Caption> captions_on(const scene::Scene& scene, const Words& words,
                                 const IconWord& icon_word = {});

struct Counter {
  std::string_view field;  // A meaning in the game's table [counters].
  int value = 0;
};
// Each number that follows a known word, as in "Score: 4  HP x3".
std::vector<Counter> counters_in(std::string_view text, const Words& words);

// Of a button, or of a picture that may be one.
enum class Purpose { none, start, restart, agree, leave };
Purpose purpose_of(const scene::Look& look, const Words& words);

// The button in the front pane that agrees, goes on or plays again; null if none says so.
const scene::Node* answer_to_dialog(const scene::Scene& scene, const Words& words);

// `over` says that the game has ended, and not how.
enum class Outcome { none, over, lost, won };
Outcome outcome_in(std::string_view text, const Words& words);

}  // namespace grading::reading
