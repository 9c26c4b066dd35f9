#include <algorithm>

#include "grading/assignments/typing/checks.hpp"
#include "grading/assignments/typing/rounds.hpp"
#include "grading/checks/exploration.hpp"
#include "sim/core/buttons.hpp"
#include "sim/core/encoding.hpp"

namespace grading::typing {
namespace {

constexpr std::size_t longest_word = 60;

bool shows_a_word(const sim::Observation& seen) {
  return !words_in(seen).empty();
}

bool has_ended(const sim::Observation& seen) {
  return !is_running(seen);
}

std::ptrdiff_t count_of(const sim::Observation& seen, std::string_view text) {
  return std::ranges::count_if(words_in(seen),
                               [&](auto* word) { return word->attributes.text("text") == text; });
}

bool begin(Play& play) {
  play.press("start");
  return play.wait_until([](const auto& seen) { return is_running(seen) && shows_a_word(seen); },
                         lull_ms + answer_ms);
}

std::vector<const sim::Entity*> lowest_first(const sim::Observation& seen) {
  std::vector<const sim::Entity*> words = words_in(seen);
  std::ranges::stable_sort(words, std::greater(), [](auto* word) { return word->position.y; });
  return words;
}

// For play that is beside the point of a rule. A crash in it is left to the check that it belongs
// to, and the run stays as it was.
template <class Work>
bool spare(Play& play, Work work) {
  const Play before = play;
  try {
    work();
    return true;
  } catch (const Mishap&) {
    play = before;
    return false;
  }
}

// Whether the lowest word has overtaken an older one. With a text, only its copies count.
bool shows_overtaking(const sim::Observation& seen, std::string_view text = {}) {
  std::vector<const sim::Entity*> words = lowest_first(seen);
  std::erase_if(words,
                [&](auto* word) { return !text.empty() && word->attributes.text("text") != text; });
  if (words.size() < 2) return false;
  return words[0]->position.y > words[1]->position.y + words[1]->size.y / 2 &&
         std::ranges::any_of(words, [&](auto* word) { return word->id < words[0]->id; });
}

// Unlike the game's own bot it chooses its words, and makes mistakes on purpose.
class Typist {
 public:
  Typist(Lab& lab, const sim::Setup& setup) : play(lab.start(setup)) { begin(play); }

  // The words that have come into view and fallen this far, the lowest first.
  std::vector<std::string> words_below(int line) const {
    std::vector<std::string> texts;
    for (const sim::Entity* word : lowest_first(play.now())) {
      const std::string_view text = word->attributes.text("text");
      if (word->position.y >= line && text.size() <= longest_word) texts.emplace_back(text);
    }
    return texts;
  }

  // Empty if the game ends, or none comes in time.
  std::vector<std::string> await(std::size_t count, int line, int most_ms) {
    play.wait_until(
        [&](auto& seen) { return has_ended(seen) || words_below(line).size() >= count; }, most_ms);
    return has_ended(play.now()) ? std::vector<std::string>() : words_below(line);
  }

  // Finds out what the game wants after a word, and keeps to that.
  bool destroy(const std::string& text) {
    // On the way to "catch", a game may take "cat" and empty the box.
    for (const std::string& other : words_below(1)) {
      if (other != text && text.starts_with(other) &&
          way_.value_or(Submit::nothing) == Submit::nothing) {
        destroy(other);
      }
    }
    const std::ptrdiff_t copies = count_of(play.now(), text);
    const auto is_gone = [&](const sim::Observation& seen) {
      return count_of(seen, text) < copies;
    };
    for (const Submit way : {Submit::nothing, Submit::enter, Submit::space, Submit::button}) {
      if (way_ ? way != *way_ : way == Submit::button && !sim::find_button(play.now(), "submit"))
        continue;
      const auto lives = lives_in(play.now());
      enter(text, way);
      if (!play.wait_until(is_gone, answer_ms)) continue;
      // It may have landed, which says nothing of the way.
      if (lives_in(play.now()) != lives) return true;
      way_ = way;
      return true;
    }
    return false;
  }

  void mistype(const std::string& text) {
    enter(text, way_.value_or(Submit::enter));
    play.wait(answer_ms);
  }

  // Shows where the bottom is: the lowest that a word is seen before one goes or a life is lost.
  int let_one_land() {
    clear();
    const auto lives = lives_in(play.now());
    int bottom = 0;
    const auto has_landed = [&](const sim::Observation& seen) {
      int lowest = 0;
      for (const sim::Entity* word : words_in(seen)) lowest = std::max(lowest, word->position.y);
      bottom = std::max(bottom, lowest);
      return lowest < bottom || lives_in(seen) != lives || has_ended(seen);
    };
    const std::int64_t start_ms = play.elapsed_ms();
    std::int64_t safe_ms = 0;
    const auto look = [&](const sim::Observation& seen) {
      safe_ms = play.elapsed_ms() - start_ms;
      return has_landed(seen);
    };
    if (!spare(play, [&] { play.wait_until(look, fall_ms); })) {
      play.wait(std::max<std::int64_t>(safe_ms - 500, 0));
    }
    return bottom;
  }

  Play play;

 private:
  std::string_view box() const { return play.now().fields.text("typed"); }

  void strike(std::string_view key) {
    play.hold(key, 10);
    play.wait(10);
  }

  void clear() {
    for (std::size_t keys = 0; keys < 2 * longest_word && !box().empty(); ++keys) {
      const std::size_t length = box().size();
      strike("backspace");
      if (box().size() >= length) break;
    }
    if (!box().empty()) strike("enter");
  }

  void enter(const std::string& text, Submit way) {
    if (box() != text || way == Submit::nothing) {
      clear();
      play.type(text);
    }
    if (way == Submit::enter) strike("enter");
    if (way == Submit::space) play.type(" ");
    if (way == Submit::button && play.press("submit")) play.wait(20);
  }

  std::optional<Submit> way_;
};

// Every third word is not the lowest, where there is a choice.
Recordings type_many_words(Lab& lab) {
  Typist typist(lab, lab.game().setup(1));
  for (int count = 0; count < 24; ++count) {
    if (count % 3 == 2) typist.await(2, 1, 3'000);
    const std::vector<std::string> words = typist.await(1, 1, lull_ms + answer_ms);
    if (words.empty()) return {typist.play};
    if (typist.destroy(count % 3 == 2 ? words.back() : words.front())) continue;
    spare(typist.play, [&] { typist.play.wait_until(has_ended, fall_ms); });
    break;
  }
  typist.let_one_land();
  return {typist.play};
}

// Mistakes 1 to 3 are a wrong last, first and middle letter. The others cut the word short.
std::string misspelt(std::string word, int mistake) {
  std::vector<std::size_t> ends;
  for (std::size_t at = 0; at < word.size(); at = ends.back()) {
    ends.push_back(at + sim::first_character(std::string_view(word).substr(at)).length);
  }
  const std::size_t count = ends.size();
  if (mistake > 3 && count > 1)
    return word.substr(0, ends[(mistake == 5 ? count / 2 : count - 1) - 1]);
  char& byte = word[ends[mistake == 1 ? count - 1 : mistake == 2 ? 0 : count / 2] - 1];
  const bool is_ascii = (byte & 0x80) == 0;
  // Of a longer character, the next but one is no other case of it.
  byte = !is_ascii ? static_cast<char>(byte ^ 2) : byte == 'q' || byte == 'Q' ? 'x' : 'q';
  return word;
}

struct Exploration {
  Exploration(const Program& /*program*/, StudentWork& /*work*/) {}

  Checkpoint<Recordings> typed;
};

}  // namespace

Recordings press_start(Lab& lab) {
  Play play = lab.start();
  play.wait(5'000);
  if (!begin(play)) return {play};
  play.wait(1'000);
  spare(play, [&] { play.wait(5'000); });
  return {play};
}

Recordings type_nothing(Lab& lab) {
  Play play = lab.start();
  if (!begin(play)) return {play};
  // It goes on for as long as lives are being lost.
  constexpr int most_lives = 120;
  for (int lost = 0; lost < most_lives && !has_ended(play.now()); ++lost) {
    const auto lives = lives_in(play.now());
    if (lives.value_or(0) < -1) break;
    if (!play.wait_until([&](auto& seen) { return has_ended(seen) || lives_in(seen) != lives; },
                         fall_ms + lull_ms)) {
      break;
    }
  }
  // New words may come in spite of a Game Over.
  if (has_ended(play.now())) play.wait_until(is_running, lull_ms / 2);
  play.wait(2 * answer_ms);
  return {play};
}

Recordings type_words(Lab& lab) {
  return lab.exploration<Exploration>().typed.reached_by([&] { return type_many_words(lab); });
}

// A crash while a word is typed is for `destroy` to report.
Recordings keep_typing(Lab& lab) {
  try {
    return type_words(lab);
  } catch (const Mishap&) {
    return type_nothing(lab);
  }
}

// The first word is typed well, to find out what the game wants after it.
Recordings make_mistakes(Lab& lab) {
  Typist typist(lab, lab.game().setup(1));
  bool can_destroy = true;
  for (int count = 0; count < 7; ++count) {
    const std::vector<std::string> words = typist.await(1, 1, lull_ms);
    if (words.empty()) break;
    if (count > 0) typist.mistype(misspelt(words.back(), count));
    for (const std::string& left : typist.words_below(1)) {
      bool is_gone = false;
      can_destroy = can_destroy && spare(typist.play, [&] { is_gone = typist.destroy(left); }) &&
                    (is_gone || count > 0);
    }
  }
  typist.let_one_land();
  return {typist.play};
}

// Words are left up for as long as is safe, which makes two alike more likely.
Recordings wait_for_repeats(Lab& lab) {
  constexpr int most_words = 300;
  constexpr std::size_t most_games = 6;
  // A game that picks either of two gets ten right once in a thousand times. Where repeats are
  // rare, fewer have to do: one less for each of these many words.
  constexpr int repeats_wanted = 10;
  constexpr int words_for_a_repeat = 12;
  Recordings games;
  int line = 0;
  int words_left = most_words;
  int repeats = 0;
  // Where words overtake each other, the oldest is not always the lowest.
  int overtakings = 0;
  int overtaken_repeats = 0;
  bool has_seen_two = false;
  const auto wants_more = [&] {
    const int wanted = std::max(repeats_wanted - (most_words - words_left) / words_for_a_repeat, 1);
    const bool wants_overtaken = overtakings > 2 && overtaken_repeats < 2;
    if (!has_seen_two && most_words - words_left > lone_words) return false;
    return words_left > 0 && (repeats < wanted || wants_overtaken);
  };
  while (games.size() < most_games && wants_more()) {
    sim::Setup setup = lab.game().setup(games.size() + 1);
    if (lab.takes("duplicate_percent")) setup.settings.set("duplicate_percent", 50);
    Typist typist(lab, setup);
    // What the game wants after a word is tried on one that is far from landing.
    for (const std::string& first : typist.await(1, 1, lull_ms)) typist.destroy(first);
    if (games.empty()) line = typist.let_one_land() / 10 * 7;
    has_seen_two |= words_in(typist.play.now()).size() > 1;
    for (; wants_more(); --words_left) {
      const std::vector<std::string> words = typist.await(1, line, fall_ms);
      if (words.empty()) break;
      const std::ptrdiff_t copies = count_of(typist.play.now(), words.front());
      const bool is_overtaken = shows_overtaking(typist.play.now(), words.front());
      has_seen_two |= words_in(typist.play.now()).size() > 1;
      overtakings += shows_overtaking(typist.play.now());
      if (typist.destroy(words.front())) {
        repeats += copies > 1;
        overtaken_repeats += is_overtaken;
        const bool has_lost_several = count_of(typist.play.now(), words.front()) + 1 < copies;
        if (has_lost_several) repeats = overtaken_repeats = repeats_wanted;
      } else {
        words_left -= most_words / 10;
      }
    }
    games.push_back(typist.play);
    if (!has_ended(typist.play.now())) break;
  }
  return games;
}

}  // namespace grading::typing
