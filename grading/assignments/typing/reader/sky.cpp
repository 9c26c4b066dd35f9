#include "grading/assignments/typing/reader/sky.hpp"

#include <algorithm>
#include <cstdlib>

#include "grading/reading/text.hpp"
#include "sim/core/encoding.hpp"

namespace grading::typing {
namespace {

using Text = Sky::Text;

constexpr std::size_t longest_text = 60;
constexpr std::size_t most_texts = 400;
// A word that lies this long while others fall has landed, and been left there.
constexpr int longest_rest_ms = 2'500;

// Without the emoji that it may ride on.
std::string typable_part(std::string_view text) {
  std::string part;
  while (!text.empty()) {
    const std::string_view letter = sim::take_character(text);
    if (letter.size() == 1 || reading::plain(letter) != "#") part += letter;
  }
  const std::size_t start = part.find_first_not_of(" \r\n");
  return start == part.npos ? "" : part.substr(start, part.find_last_not_of(" \r\n") + 1 - start);
}

// Not "+10", "Miss!" or "Level 2", which may drift down too.
bool could_be_typed(std::string_view text) {
  const std::string plain = reading::plain(text);
  const bool is_caption = plain.find(' ') != plain.npos && plain != reading::without_digits(plain);
  return !plain.empty() && !is_caption &&
         (reading::is_letter(plain[0]) || reading::is_digit(plain[0])) && !plain.ends_with('!') &&
         plain.find_first_of(":\n") == plain.npos && plain != "game over";
}

bool is_shadow_of(const Text& one, const Text& other) {
  const sim::Point offset = one.area.corner - other.area.corner;
  return one.text == other.text && std::abs(offset.x) <= 4 && std::abs(offset.y) <= 4;
}

bool goes_on_with(const Text& start, const Text& next) {
  const int gap = next.area.corner.x - start.area.corner.x - start.area.size.x;
  const bool are_tiles = next.text.size() == 1 && start.text.size() == start.nodes.size();
  return std::abs(start.area.corner.y - next.area.corner.y) <= 1 && gap >= -2 &&
         gap <= (are_tiles ? next.area.size.y : 2) && start.pane == next.pane;
}

}  // namespace

void Sky::take_standing_words(std::set<std::string> labels) {
  labels_ = std::move(labels);
}

std::vector<Text> Sky::texts_on(const scene::Scene& scene) const {
  std::vector<Text> pieces;
  for (const scene::Node& node : scene.nodes) {
    const scene::Look& look = *node.look;
    if (look.role != scene::Look::Role::text || look.text.size() > longest_text) continue;
    Text piece{typable_part(look.text),
               {{node.x, node.y}, {node.width, node.height}},
               {node.id},
               node.pane,
               scene.shows(node)};
    if (!piece.text.empty() && pieces.size() < most_texts) pieces.push_back(std::move(piece));
  }
  std::ranges::stable_sort(pieces, {}, [](const Text& piece) { return piece.area.corner.x; });
  std::vector<Text> texts;
  for (Text& piece : pieces) {
    const auto whole = std::ranges::find_if(texts, [&](const Text& text) {
      if (!is_shadow_of(text, piece) && !goes_on_with(text, piece)) return false;
      // Two words may pass each other closely.
      return !earlier(text) || !earlier(piece) || earlier(text) == earlier(piece);
    });
    if (whole == texts.end()) {
      texts.push_back(std::move(piece));
      continue;
    }
    if (!is_shadow_of(*whole, piece)) whole->text += piece.text;
    whole->area.size.x = piece.area.corner.x + piece.area.size.x - whole->area.corner.x;
    whole->nodes.push_back(piece.nodes[0]);
    whole->is_in_sight |= piece.is_in_sight;
  }
  return texts;
}

const Text* Sky::earlier(const Text& text) const {
  for (const Text& before : texts_) {
    if (std::ranges::find_first_of(before.nodes, text.nodes) != before.nodes.end()) return &before;
  }
  return nullptr;
}

void Sky::follow(Text& text, const Text* before) {
  const int fall = before ? text.area.corner.y - before->area.corner.y : 0;
  // Its typed letters may be rubbed out; or its node may be used again for the next word.
  if (!before || !before->text.ends_with(text.text) || (before->falls > 0 && fall < -20) ||
      (before->moves > 2 && before->falls == 0 && fall > 20)) {
    text.serial = ++last_serial_;
    text.born_ms = text.moved_ms = now_ms_;
    return;
  }
  const bool has_moved = text.area.corner != before->area.corner;
  text.serial = before->serial;
  text.born_ms = before->born_ms;
  text.moved_ms = has_moved ? now_ms_ : before->moved_ms;
  text.moves = before->moves + has_moved;
  text.falls = fall < 0 ? 0 : before->falls + (fall > 0);
  text.is_word = before->is_word;
}

bool Sky::is_word(const Text& text) const {
  if (!could_be_typed(text.text)) return false;
  if (labels_) return !labels_->contains(text.text) && text.text.find(' ') == text.text.npos;
  if (moved_ms_ - text.moved_ms > longest_rest_ms) return false;
  // A label may be moved once, by a change of layout.
  return text.falls >= (text.born_ms == first_ms_ ? 2 : 1);
}

void Sky::look(const scene::Scene& scene, int ms, std::string_view typed) {
  now_ms_ += ms;
  if (first_ms_ < 0) first_ms_ = now_ms_;
  const auto is_arriving = [&](const Text& text) {
    const bool is_new = now_ms_ - text.born_ms < longest_rest_ms && text.falls == 0;
    const bool is_above = text.area.corner.y < 0 && text.moved_ms == now_ms_;
    return (is_new && text.area.corner.y < scene.size.y / 3) || is_above;
  };
  std::vector<Text> texts = texts_on(scene);
  for (Text& text : texts) {
    const Text* before = earlier(text);
    follow(text, before);
    // It may fall on out of sight before it costs a life. One that was typed has been hidden.
    const bool falls_unseen = text.is_word && text.text != typed;
    // A repeat that has only just come outlasts the word that it repeats.
    const bool stays =
        text.is_word && is_arriving(text) && (text.is_in_sight || text.area.corner.y < 0);
    text.is_word = stays || ((text.is_in_sight || falls_unseen) && is_word(text));
    if (text.is_word) moved_ms_ = std::max(moved_ms_, text.moved_ms);
  }
  // A repeat counts from its first moment, as it may be the one that the game destroys.
  for (Text& text : texts) {
    const auto is_repeated_by_it = [&](const Text& word) {
      return word.is_word && word.text == text.text && word.area.size == text.area.size &&
             word.area.corner.y > text.area.corner.y;
    };
    if (!text.is_word && is_arriving(text)) {
      text.is_word = std::ranges::any_of(texts, is_repeated_by_it);
    }
  }
  texts_ = std::move(texts);
}

std::vector<const Text*> Sky::words() const {
  std::vector<const Text*> words;
  for (const Text& text : texts_) {
    if (text.is_word) words.push_back(&text);
  }
  std::ranges::sort(words, {}, &Text::serial);
  return words;
}

std::set<int> Sky::nodes_of_words() const {
  std::set<int> nodes;
  for (const Text* word : words()) nodes.insert(word->nodes.begin(), word->nodes.end());
  return nodes;
}

}  // namespace grading::typing
