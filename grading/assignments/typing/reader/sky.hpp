#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grading/scene/scene.hpp"
#include "sim/core/buttons.hpp"

namespace grading::typing {

// Follows the texts in a window. A word is one that is seen to move down.
class Sky {
 public:
  struct Text {
    std::string text;
    sim::Area area;
    std::vector<int> nodes;  // Its letters may each be one, and so may its shadow.
    int pane = 0;
    bool is_in_sight = false;

    int serial = 0;  // Counts up with each new text.
    int born_ms = 0;
    int moved_ms = 0;
    int falls = 0;  // The looks at which it was lower than before.
    int moves = 0;  // Those at which it was anywhere else.
    bool is_word = false;
  };

  // For a game whose words do not fall: any single word counts that is none of these.
  void take_standing_words(std::set<std::string> labels);
  // `typed` is what was last in the box.
  void look(const scene::Scene& scene, int ms, std::string_view typed = {});

  const std::vector<Text>& texts() const { return texts_; }
  std::vector<const Text*> words() const;
  std::set<int> nodes_of_words() const;
  int now_ms() const { return now_ms_; }
  // Since any word moved.
  int still_ms() const { return now_ms_ - moved_ms_; }

 private:
  std::vector<Text> texts_on(const scene::Scene& scene) const;
  const Text* earlier(const Text& text) const;
  void follow(Text& text, const Text* before);
  bool is_word(const Text& text) const;

  std::vector<Text> texts_;
  std::optional<std::set<std::string>> labels_;
  int last_serial_ = 0;
  int now_ms_ = 0;
  int first_ms_ = -1;
  int moved_ms_ = 0;
};

}  // namespace grading::typing
