#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grading/assignments/typing/checks.hpp"
#include "grading/assignments/typing/rounds.hpp"
#include "grading/checks/tally.hpp"
#include "sim/core/text.hpp"

namespace grading::typing {
namespace {

std::vector<const Word*> taken_by(const Round& round, const Entry& entry) {
  std::vector<const Word*> taken = round.copies(entry.box, entry.tick);
  std::erase_if(taken, [&](const Word* word) { return !word->goes(entry.tick, entry.until); });
  return taken;
}

bool is_calm(const Round& round, const Entry& entry) {
  return is_running(round.run->at(entry.until)) && round.lives_lost(entry.tick, entry.until) == 0;
}

// What this game wants after a word, if it has ever taken one.
std::optional<Submit> way_of(const std::vector<Round>& rounds) {
  for (const Round& round : rounds) {
    for (const Entry& entry : round.entries) {
      for (const Word* word : taken_by(round, entry)) {
        if (round.is_high(*word, entry.until)) return entry.submit;
      }
    }
  }
  return std::nullopt;
}

// Generously: in any case, and anywhere in the box.
bool was_typed(const Round& round, const Word& word, sim::Tick by) {
  const std::string text = sim::lower_case(word.text);
  return std::ranges::any_of(round.entries, [&](const Entry& entry) {
    return entry.tick < by && round.run->ms(by - entry.tick) <= 2 * answer_ms &&
           sim::lower_case(entry.box).find(text) != std::string::npos;
  });
}

// A word that went in mid-air at this keystroke, though it had not been typed.
const Word* bystander(const Round& round, const Entry& entry) {
  if (!is_calm(round, entry)) return nullptr;
  for (const Word& word : round.words) {
    // One that rises may just have left by the top.
    const bool rises = !word.falls() && word.path.back().y != word.path.front().y;
    if (!rises && word.goes(entry.tick, entry.until) && round.is_high(word, entry.until) &&
        !was_typed(round, word, entry.until)) {
      return &word;
    }
  }
  return nullptr;
}

std::optional<Finding> judge_entry(const Round& round, const Entry& entry,
                                   std::optional<Submit> way) {
  const Run& run = *round.run;
  const std::vector<const Word*> copies = round.copies(entry.box, entry.tick);
  if (copies.empty()) return std::nullopt;
  const std::string word = sim::excerpt(entry.box);
  if (!taken_by(round, entry).empty()) {
    if (const Word* other = bystander(round, entry)) {
      return run.for_review(
          fmt::format("Typing {} also destroyed {}.", word, sim::excerpt(other->text)),
          entry.until);
    }
    if (is_calm(round, entry)) {
      Finding finding = run.passed("Typing a word destroys it.", entry.tick);
      if (entry.submit == Submit::enter) finding.notes.emplace_back("It takes Enter as well.");
      if (entry.submit == Submit::space) finding.notes.emplace_back("It takes a space as well.");
      if (entry.submit == Submit::button) finding.notes.emplace_back("It takes a click as well.");
      return finding;
    }
    const bool are_all_high = std::ranges::all_of(round.words, [&](const Word& one) {
      return !one.is_shown(entry.tick) || round.is_high(one, entry.until);
    });
    if (!are_all_high || round.lives_lost(entry.tick, entry.until) <= 0) return std::nullopt;
    return run.failed(fmt::format("Typing {} cost a life.", word), entry.tick);
  }
  if (entry.submit != way.value_or(Submit::enter) || run.ms(entry.until - entry.tick) < answer_ms ||
      copies[0]->y_at(entry.tick) < 0) {
    return std::nullopt;
  }
  // The game may be ending, or the word may be landing.
  const Word& stayer = *copies[0];
  const bool has_stopped = stayer.stride > 0 && stayer.y_at(entry.until) == stayer.y_at(entry.tick);
  if (has_stopped || lives_in(run.at(entry.until)).value_or(1) <= 0 ||
      (way && !round.is_high(stayer, entry.tick))) {
    return std::nullopt;
  }
  const std::string message = fmt::format("{} was typed{}, and the word stayed.", word,
                                          entry.submit == Submit::enter ? ", then Enter" : "");
  // Another button may be the one that hands the word in.
  const bool may_need_a_click =
      !way && std::ranges::any_of(run.at(entry.tick).all("button"), [](auto* button) {
        return button->attributes.text("name") != "start";
      });
  if (may_need_a_click) return run.for_review(message, entry.tick);
  return resting_on(the_keys, run.failed(message, entry.tick));
}

std::optional<sim::Tick> first_loss(const Round& round, sim::Tick by) {
  for (const sim::Observation* seen : round.run->seen_between(round.begin, by)) {
    if (round.lives_lost(seen->tick - 1, seen->tick) > 0) return seen->tick;
  }
  return std::nullopt;
}

// A destroyed word may fall on unseen, and cost a life when it lands.
std::optional<Finding> judge_first_loss(const Round& round) {
  const Run& run = *round.run;
  const std::optional<sim::Tick> loss = first_loss(round, round.end);
  if (!loss) return std::nullopt;
  const sim::Tick tick = *loss;
  std::set<const Word*> taken;
  for (const Entry& entry : round.entries) {
    const bool is_right = std::ranges::any_of(round.words, [&](const Word& word) {
      return word.is_shown(entry.tick) && word.text.starts_with(entry.box);
    });
    if (entry.tick <= tick && !is_right) return std::nullopt;  // Mistakes may cost lives.
    for (const Word* word : taken_by(round, entry)) taken.insert(word);
  }
  const auto cannot_have_landed = [&](const Word& word) {
    const sim::Tick born = word.path[0].tick;
    return born > tick ||
           (taken.contains(&word) && (*word.gone < tick || run.ms(tick - born) < answer_ms));
  };
  const bool has_destroyed =
      std::ranges::any_of(taken, [&](auto* word) { return *word->gone < tick; });
  if (!has_destroyed || !std::ranges::all_of(round.words, cannot_have_landed)) return std::nullopt;
  return run.failed("Every word was destroyed in the air, and a life was lost all the same.", tick);
}

// Some games clear the screen when a word lands.
bool is_swept_away(const Round& round, const Word& word) {
  return std::ranges::any_of(round.words, [&](const Word& other) {
    return &other != &word && other.gone == word.gone && other.path.back().y >= word.path.back().y;
  });
}

// Those that fell all the way before anything was typed, or before the game stopped.
int count_landings(const Round& round) {
  const sim::Tick end = round.entries.empty() ? round.end : round.entries[0].tick;
  return static_cast<int>(std::ranges::count_if(round.words, [&](const Word& word) {
    const bool went_before = word.goes(0, end - 1) && !round.is_high(word, end);
    return word.falls() && (went_before || word.y_at(end) + word.stride >= round.bottom);
  }));
}

// More landings than any game has lives.
constexpr int endless_landings = 25;

std::optional<Finding> judge_without_lives(const Round& round) {
  const Run& run = *round.run;
  if (!run.at(round.begin).fields.flag("shows_no_lives") || !round.entries.empty())
    return std::nullopt;
  const int landings = count_landings(round);
  if (landings == 1 && is_over(run.at(round.end))) {
    return run.failed(
        "No lives are shown, and the game stops at the first word to reach the bottom.", round.end);
  }
  if (landings < endless_landings) return std::nullopt;
  return run.failed(
      fmt::format("No lives are shown, and {} words reached the bottom to no effect.", landings),
      round.end);
}

bool come_one_at_a_time(const std::vector<Round>& rounds) {
  std::size_t count = 0;
  for (const Round& round : rounds) {
    for (const sim::Observation* seen : round.run->seen_between(round.begin, round.end)) {
      if (words_in(*seen).size() > 1) return false;
    }
    count += round.words.size();
  }
  return count >= lone_words;
}

// A game may see to it that no word is on the screen twice. Gives how many repeats chance alone
// would have brought, if there were none.
double repeats_missed(const std::vector<Round>& rounds) {
  std::set<std::string_view> vocabulary;
  double pairs = 0;
  std::size_t count = 0;
  for (const Round& round : rounds) {
    for (const Word& word : round.words) {
      if (round.copies(word.text, word.path[0].tick).size() > 1) return 0;
      vocabulary.insert(word.text);
      ++count;
      pairs += static_cast<double>(std::ranges::count_if(round.words, [&](const Word& other) {
        return &other < &word && other.is_shown(word.path[0].tick);
      }));
    }
  }
  // Unless most have come twice, there may be many more.
  return count < 2 * vocabulary.size() || count == 0
             ? 0
             : pairs / static_cast<double>(vocabulary.size());
}

// The bottom is not shown, so it is taken from the lowest word when the first life goes.
std::optional<Finding> judge_landings(const Round& round, sim::Tick end) {
  const Run& run = *round.run;
  const std::optional<sim::Tick> loss = first_loss(round, end);
  const sim::Tick grace = run.ticks_in(answer_ms);
  if (!loss) {
    for (const Word& word : round.words) {
      const sim::Tick due = word.gone.value_or(word.path[0].tick + run.ticks_in(fall_ms));
      if (!word.falls() || due + grace > end) continue;
      return run.failed(fmt::format("{} fell all the way untyped, and no life was lost.",
                                    sim::excerpt(word.text)),
                        due);
    }
    return std::nullopt;
  }
  const sim::Tick first = *loss;
  int line = round.top;
  for (const Word& word : round.words) {
    if (word.is_shown(first - 1)) line = std::max(line, word.y_at(first - 1));
  }
  if (line == round.top) return std::nullopt;
  for (const sim::Observation* now : run.seen_between(round.begin, end)) {
    // The last life may not be shown to go, and the next game may have begun.
    if (round.lives_lost(now->tick - 1, now->tick) < 0) break;
    const bool is_ending = lives_in(*now) == 1 && is_over(run.at(now->tick + 3 * grace));
    int may_have_landed = 0;
    int have_landed = 0;
    for (const Word& word : round.words) {
      const int slack = 2 * word.stride + (line - round.top) / 20;
      const sim::Tick earlier = now->tick - grace;
      may_have_landed += word.y_at(now->tick) + slack >= line;
      have_landed += word.y_at(earlier) > line + slack ||
                     (word.goes(0, earlier) && word.y_at(earlier) + slack >= line &&
                      !is_swept_away(round, word));
    }
    const int lost = round.lives_lost(round.begin, now->tick);
    if (lost > may_have_landed) {
      const std::string message =
          fmt::format("{} lives are lost, but at most {} of the words reached the bottom.", lost,
                      may_have_landed);
      constexpr int health_bar = 20;
      return lives_in(run.at(round.begin)) >= health_bar ? run.for_review(message, now->tick)
                                                         : run.failed(message, now->tick);
    }
    if (lives_in(*now) > 0 && !is_ending && have_landed > lost) {
      return run.failed("A word reached the bottom, and cost no life.", now->tick - grace);
    }
  }
  return run.passed("Each word that reaches the bottom costs one life.", first);
}

}  // namespace

Finding judge_start_button(const Runs& runs, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Run& run : runs) {
    const std::vector<sim::Tick> starts = presses_of(run, "start");
    if (starts.empty()) continue;
    const sim::Tick press = starts.front();
    const sim::Observation& before = run.at(press);
    const sim::Tick deadline = press + run.ticks_in(lull_ms);
    const auto after = run.seen_between(press, deadline);
    const auto running = std::ranges::find_if(after, [](auto* seen) { return is_running(*seen); });
    if (is_running(before)) {
      tally.add(run.for_review("The game is running before Start is pressed.", press));
    } else if (running != after.end()) {
      tally.add(run.passed("The game waits for Start, and then runs.", (*running)->tick));
    } else if (deadline <= run.length() && run.at(deadline).fields.text("phase") == "ready" &&
               words_in(run.at(deadline)).empty()) {
      tally.add(run.failed("Start was pressed, and the game did not begin.", press));
    }
  }
  return tally.finding("No button named `start` was pressed while the `phase` was `ready`.");
}

Finding judge_fall(const Runs& runs, const sim::Settings& /*parameters*/) {
  constexpr int still_ms = 5'000;
  const std::vector<Round> rounds = rounds_of(runs);
  Tally tally;
  for (const Round& round : rounds) {
    const Run& run = *round.run;
    for (const Word& word : round.words) {
      const sim::Tick born = word.path[0].tick;
      if (word.falls()) return run.passed("Words fall from the top towards the bottom.", born);
      if (run.ms(word.gone.value_or(round.end) - born) < still_ms) continue;
      tally.add(run.failed(
          fmt::format("{} has not fallen after {} s.", sim::excerpt(word.text), still_ms / 1000),
          born + run.ticks_in(still_ms)));
    }
  }
  return tally.finding(
      "No entity of the kind `word` was seen to move to a greater y while the game ran.");
}

Finding judge_keep_coming(const Runs& runs, const sim::Settings& /*parameters*/) {
  constexpr std::size_t plenty = 12;
  Tally tally;
  for (const Round& round : rounds_of(runs)) {
    const Run& run = *round.run;
    if (round.words.empty()) continue;
    sim::Tick shown_until = round.words[0].path[0].tick;
    const auto judge_lull = [&](sim::Tick until) {
      if (run.ms(until - shown_until) < lull_ms || lives_in(run.at(until - 1)) <= 0) return;
      tally.add(run.failed(
          fmt::format("The game goes on, but no word has come for {} s.", lull_ms / 1000),
          shown_until + run.ticks_in(lull_ms)));
    };
    for (const Word& word : round.words) {
      judge_lull(word.path[0].tick);
      shown_until = std::max(shown_until, word.gone.value_or(round.end));
    }
    judge_lull(round.end);
    if (round.words.size() >= plenty || is_over(run.at(round.end))) {
      tally.add(with(run.passed("Words keep coming for as long as the game runs.", round.begin),
                     "words", std::ssize(round.words)));
    }
  }
  return tally.finding("Too few words were seen in one game.");
}

Finding judge_destroy(const Runs& runs, const sim::Settings& /*parameters*/) {
  const std::vector<Round> rounds = rounds_of(runs);
  const std::optional<Submit> way = way_of(rounds);
  Tally tally;
  for (const Round& round : rounds) {
    for (const Entry& entry : round.entries) tally.add(judge_entry(round, entry, way));
    tally.add(judge_first_loss(round));
  }
  // One that goes too soon is for `typo` to judge.
  for (const Round& round : rounds) {
    for (const Entry& entry : round.entries) {
      const Word* word = bystander(round, entry);
      if (!word || entry.box.empty() || !word->text.starts_with(entry.box)) continue;
      tally.add(round.run->passed("A word goes while it is being typed.", entry.tick));
    }
  }
  return tally.finding("The field `typed` was never seen to fill with a falling word.");
}

Finding judge_typo(const Runs& runs, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds_of(runs)) {
    const Run& run = *round.run;
    // A game that empties its box at every key matches letter by letter, out of sight.
    if (std::ranges::none_of(round.entries, [](auto& entry) { return entry.box.size() > 1; })) {
      continue;
    }
    for (const Entry& entry : round.entries) {
      if (!round.copies(entry.box, entry.tick).empty()) continue;
      if (const Word* word = bystander(round, entry)) {
        tally.add(run.failed(fmt::format("Typing {} destroyed {}.", sim::excerpt(entry.box),
                                         sim::excerpt(word->text)),
                             entry.tick));
      }
      for (const Word& word : round.words) {
        if (word.text.size() != entry.box.size() || !word.is_shown(entry.tick)) continue;
        if (!word.is_shown(entry.until) || run.ms(entry.until - entry.tick) < 200) continue;
        tally.add(run.passed("A word that is mistyped stays.", entry.tick));
      }
    }
  }
  return tally.finding("No word was seen to be mistyped.");
}

Finding judge_lowest_first(const Runs& runs, const sim::Settings& /*parameters*/) {
  Tally tally;
  int repeats = 0;
  const std::vector<Round> rounds = rounds_of(runs);
  constexpr double beyond_chance = 15;
  if (repeats_missed(rounds) >= beyond_chance || come_one_at_a_time(rounds)) {
    return runs.front().passed("The game never has a word on the screen twice.", 0);
  }
  for (const Round& round : rounds) {
    const Run& run = *round.run;
    for (const Entry& entry : round.entries) {
      std::vector<const Word*> copies = round.copies(entry.box, entry.tick);
      const std::vector<const Word*> taken = taken_by(round, entry);
      if (copies.size() < 2 || taken.empty() || !is_calm(round, entry)) continue;
      std::ranges::sort(copies, std::greater(), [&](auto* word) { return word->y_at(entry.tick); });
      const int lead = copies[0]->y_at(entry.tick) - copies[1]->y_at(entry.tick);
      if (lead <= copies[1]->stride || !round.is_high(*copies[0], entry.tick)) continue;
      ++repeats;
      const std::string shown =
          fmt::format("{} was on the screen {} times", sim::excerpt(entry.box), copies.size());
      if (taken.size() > 1) {
        tally.add(run.failed(
            fmt::format("{}, and typing it once destroyed {}.", shown, taken.size()), entry.tick));
      } else if (taken[0] != copies[0]) {
        tally.add(run.failed(shown + ", and the one destroyed was not the lowest.", entry.tick));
      } else {
        tally.add(run.passed("Of equal words, the lowest is destroyed.", entry.tick));
      }
    }
  }
  return with(tally.finding("No word was typed while it was on the screen twice."), "repeats",
              repeats);
}

// Only until something is typed, as a game may charge for mistakes.
Finding judge_lose_life(const Runs& runs, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds_of(runs)) {
    tally.add(judge_without_lives(round));
    if (!lives_in(round.run->at(round.begin)) || round.words.empty()) continue;
    std::optional<Finding> finding =
        judge_landings(round, round.entries.empty() ? round.end : round.entries[0].tick);
    if (finding) finding->span = {round.begin, finding->moment->tick};
    tally.add(finding);
    for (const Word& word : round.words) {
      if (!word.gone || round.is_high(word, *word.gone)) continue;
      if (round.lives_lost(*word.gone - 1, *word.gone) != 1) continue;
      tally.add(round.run->passed("A word that reaches the bottom costs a life.", *word.gone));
    }
  }
  return tally.finding("No word was left to fall, in a game with a number in the field `lives`.");
}

// A game may count spare lives, and so end one word after they reach 0.
Finding judge_game_over(const Runs& runs, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds_of(runs)) {
    const Run& run = *round.run;
    const sim::Observation& before = run.at(std::max<sim::Tick>(round.begin - 1, 0));
    if (is_over(before) && lives_in(before) <= 0 &&
        lives_in(run.at(round.begin)).value_or(1) <= 0) {
      tally.add(
          run.failed("The game seemed to be over, but new words go on falling.", round.begin));
    }
    std::optional<sim::Tick> spent;
    for (const sim::Observation* seen : run.seen_between(round.begin, round.end)) {
      const auto lives = lives_in(*seen);
      if (!lives || !is_running(*seen) || *lives > 0) continue;
      spent = spent.value_or(seen->tick);
      if (*lives < -1) tally.add(run.failed("No lives are left, but the game goes on.", *spent));
    }
    const sim::Observation& last = run.at(round.end);
    if (spent && round.entries.empty() && run.ms(round.end - *spent) >= fall_ms) {
      tally.add(run.failed("No lives are left, but the game does not end.", *spent));
    }
    const auto lives = lives_in(last);
    if (!lives && round.entries.empty()) {
      const int landings = count_landings(round);
      if (is_over(last) && landings > 1 && is_over(run.last())) {
        tally.add(run.passed(
            fmt::format("The game ends once {} words have reached the bottom.", landings),
            round.end));
      } else if (!is_over(last)) {
        tally.add(judge_without_lives(round));
      }
    }
    if (!is_over(last) || !lives) continue;
    // The lives may have been filled already for the next game.
    if (std::min(*lives, lives_in(run.at(round.end - 1)).value_or(0)) <= 1) {
      tally.add(with(run.passed("The game ends when the lives run out.", round.end), "lives",
                     lives_in(run.at(round.begin)).value_or(0)));
    } else {
      tally.add(
          run.for_review(fmt::format("The game ends with {} lives left.", *lives), round.end));
    }
  }
  return tally.finding("No game was played until its `lives` ran out.");
}

}  // namespace grading::typing
