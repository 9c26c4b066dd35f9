#include "grading/assignments/sokoban/clues.hpp"

#include <charconv>

#include "grading/assignments/sokoban/hand_in.hpp"
#include "grading/builds/recipe.hpp"
#include "grading/source/tokens.hpp"
#include "sim/core/text.hpp"

namespace grading::sokoban {
namespace {

using builds::contains_any;
using source::Token;

int number_in(const Token& token) {
  int value = 0;
  std::from_chars(token.text.begin(), token.text.end(), value);
  return value;
}

// `#define MAP_W 20`, `COLS = 20` and `map[10][20]`.
void add_size(const std::vector<Token>& tokens, std::size_t at, Clues& clues) {
  const auto before = [&](std::size_t count) { return at >= count ? tokens[at - count] : Token{}; };
  const int value = number_in(tokens[at]);
  if (before(1) == "[" && before(2) == "]" && before(3).kind == Token::Kind::number) {
    for (std::set<int>* sizes : {&clues.widths, &clues.heights})
      sizes->insert({value, number_in(before(3))});
    return;
  }
  const Token name = before(1) == "=" || before(1) == "(" ? before(2) : before(1);
  const std::string word = sim::lower_case(name.text) + ' ';
  if (!name.is_word() || word.size() == 2) return;
  if (contains_any(word, {"width", "col", "w ", "_x "})) clues.widths.insert(value);
  if (contains_any(word, {"height", "row", "h ", "_y "})) clues.heights.insert(value);
}

}  // namespace

Clues clues_in(const HandIn& hand_in) {
  Clues clues;
  for (const Source& file : hand_in.sources) {
    if (is_given(file.name)) continue;
    const std::vector<Token> tokens = source::code_tokens(file.text);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const Token& token = tokens[at];
      const std::string text = sim::lower_case(token.text);
      clues.has_source = true;
      clues.names_records |= token.is_word() && contains_any(text, {"score", "record", "best",
                                                                    "rank", "top", "lowest"});
      clues.names_an_image |=
          token.is_word() && !token.is_in_directive &&
          contains_any(text, {"sprite", "spr_", "image", "img", "bitmap", "bmp", "icon", "pic"});
      clues.draws_circles |= token.is_word() && text.ends_with("drawcircle");
      if (token.kind == Token::Kind::number) add_size(tokens, at, clues);
      clues.names_second_board |= token == "1" && at > 0 && tokens[at - 1] == "BOARD_VER";
      clues.names_targets |=
          token.is_word() && contains_any(text, {"target", "goal", "destination"});
      clues.offers_a_choice |= token.kind == Token::Kind::literal && !token.is_in_directive &&
                               contains_any(text, {"select", "choose"});
    }
  }
  return clues;
}

}  // namespace grading::sokoban
