#include "grading/assignments/rpg/reader/narrative.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

constexpr std::size_t most_digits = 9;
constexpr std::array figure_names{"health", "energy", "level", "xp"};

struct Number {
  std::size_t start = 0;
  std::size_t end = 0;
  std::int64_t value = 0;
};

std::optional<Number> number_from(std::string_view text, std::size_t from) {
  const std::size_t start = text.find_first_of("0123456789", from);
  if (start == std::string_view::npos) return std::nullopt;
  std::size_t end = start;
  while (end < text.size() && is_digit(text[end])) ++end;
  const std::string_view digits = text.substr(start, std::min(end - start, most_digits));
  if (end + 1 < text.size() && text[end] == '.' && is_digit(text[end + 1])) {
    end = std::min(text.find_first_not_of("0123456789", end + 1), text.size());
  }
  return Number{start, end, sim::parse_integer(digits).value_or(0)};
}

// Where the last clause with a word in it begins.
std::size_t last_clause(std::string_view text) {
  const std::string_view words = up_to_last_word(text);
  const std::size_t mark = words.find_last_of("|,.!;([]");
  const std::size_t gap = words.rfind("  ");
  return std::max(mark == std::string_view::npos ? 0 : mark + 1,
                  gap == std::string_view::npos ? 0 : gap + 2);
}

std::optional<Span> later(std::optional<Span> one, std::optional<Span> other) {
  return !other || (one && one->start > other->start) ? one : other;
}

}  // namespace

Narrative::Narrative(const Words& words, Cast& cast, bool is_in_a_duel)
    : words_(words),
      cast_(cast),
      is_in_a_duel_(is_in_a_duel),
      topic_(is_in_a_duel ? Side::unknown : Side::hero),
      is_a_sheet_(!is_in_a_duel) {}

Narrative::Mentions Narrative::mentions_in(std::string_view text) const {
  Mentions found{later(words_.find(text, "hero"), find_phrase(text, cast_.hero)),
                 later(words_.find(text, "foe"), find_phrase(text, cast_.opponent))};
  // "your opponent"
  if (found.hero && found.opponent && found.hero->end + 1 == found.opponent->start &&
      text.substr(found.hero->start).starts_with("your")) {
    found.hero = mentions_in(text.substr(0, found.hero->start)).hero;
  }
  return found;
}

Side Narrative::subject_of(std::string_view line) const {
  const auto [hero, opponent] = mentions_in(line);
  if (!hero || !opponent) return hero ? Side::hero : opponent ? Side::opponent : Side::unknown;
  const Side earlier = subject_of(line.substr(0, std::min(hero->start, opponent->start)));
  if (earlier != Side::unknown) return earlier;
  return hero->start < opponent->start ? Side::hero : Side::opponent;
}

bool Narrative::is_a_reply(std::string_view line, bool is_first) const {
  const Side subject = subject_of(line);
  if (subject == Side::unknown) return false;
  if ((subject == Side::hero) == words_.has(line, "suffers")) return true;
  // "The goblin bites Ann", where the goblin has not been named before.
  const std::optional<Span> hero = mentions_in(line).hero;
  return !is_first && subject == Side::hero && hero &&
         subject_of(line.substr(0, hero->start)) == Side::unknown &&
         count_words(others_in(line.substr(0, hero->start))) >= 2;
}

std::string Narrative::others_in(std::string_view text) const {
  return std::string(bare(words_.without(words_.without(std::string(text), "filler"), "most")));
}

void Narrative::read_prose(std::string_view clause) {
  const std::string others = others_in(clause);
  if (!is_in_a_duel_ || others.empty()) return;
  const auto [hero, opponent] = mentions_in(clause);
  const std::size_t colon = clause.find(':');
  const std::string_view value =
      colon == std::string_view::npos ? "" : bare(clause.substr(colon + 1));
  const bool gives_a_name = !value.empty() && (words_.has(clause.substr(0, colon), "name") ||
                                               words_.has(clause.substr(0, colon), "foe"));
  const bool is_short =
      count_words(others) <= 3 && clause.find_first_of(".!?") == std::string_view::npos;
  const bool tells_of_a_blow = words_.has(clause, "blow");
  // "Class: wizard", "Ann (wizard)" and "Max health has increased" stay on the topic.
  const bool names_a_figure =
      std::ranges::any_of(figure_names, [&](auto name) { return words_.has(others, name); });
  const bool gives_the_type = others == cast_.hero_type && topic_ != Side::unknown && !has_health_;
  const bool goes_on = !value.empty() || (!tells_of_a_blow && (names_a_figure || gives_the_type));
  if (!gives_a_name && !hero && !opponent && goes_on) return;
  if (gives_a_name) {
    topic_ = hero ? Side::hero : Side::opponent;
    if (!hero && is_short) cast_.opponent = value;
  } else if (tells_of_a_blow || (hero && opponent)) {
    topic_ = Side::unknown;
  } else if (hero || opponent) {
    topic_ = hero ? Side::hero : Side::opponent;
  } else {
    const bool is_a_stranger =
        is_short && others != cast_.hero_type && !words_.has(others, "heading");
    topic_ = is_a_stranger ? Side::opponent : Side::unknown;
  }
  is_a_sheet_ = gives_a_name || is_short;
  has_health_ = false;
}

Side Narrative::owner_of(std::string_view words, bool is_health) {
  const auto [hero, opponent] = mentions_in(words);
  const std::string others = others_in(words);
  if (!is_in_a_duel_) return opponent ? Side::opponent : Side::hero;
  if (others.empty()) {
    // A second health under one heading is somebody else's.
    if (is_health && std::exchange(has_health_, true)) topic_ = Side::unknown;
    return topic_;
  }
  const bool is_unclear =
      words_.has(words, "blow") || (hero && opponent) || others == cast_.hero_type;
  if (!is_unclear && (hero || opponent || count_words(others) <= 3)) {
    topic_ = hero ? Side::hero : Side::opponent;
    if (!hero && !opponent && is_health) cast_.opponent = others;
  } else {
    topic_ = Side::unknown;
  }
  is_a_sheet_ = true;
  has_health_ = is_health;
  return topic_;
}

void Narrative::read_number(std::string_view before, std::string_view after, Figure figure,
                            std::optional<std::int64_t> most, std::vector<Figure>& figures) {
  const bool is_signed = before.ends_with('-') || before.ends_with('+');
  const std::size_t start = last_clause(before);
  for (std::size_t end = start, at = 0; at < end;) {
    const std::size_t next = std::min(before.find_first_of("|,.!;([]", at), end - 1) + 1;
    read_prose(before.substr(at, next - at));
    at = next;
  }
  const std::string_view clause = before.substr(start);
  const std::string_view label = bare(clause);
  const std::string_view link = clause.substr(label.data() - clause.data() + label.size());
  const bool is_linked = link.find_first_of(":=") != std::string_view::npos;
  if (before.ends_with('-')) figure.value = -figure.value;
  if (words_.has(label, "change") || (is_signed && (figure.value >= 0 || !is_linked) &&
                                      !label.ends_with(" has") && !label.ends_with(" have"))) {
    return read_prose(clause);
  }

  const std::string_view next_words = after.substr(0, after.find_first_of("|,.!;()[]:"));
  std::string_view owner;
  for (const char* name : figure_names) {
    const std::optional<Span> word = words_.find(label, name);
    if (!word || !others_in(label.substr(word->end)).empty()) continue;
    figure.name = name;
    figure.label = label.substr(word->start, word->end - word->start);
    owner = label.substr(0, word->start);
  }
  // "has 20 HP left"
  const bool is_held = most || link.find_first_of(":(") != std::string_view::npos ||
                       others_in(label).size() < label.size() || label.empty();
  for (const char* name : {"health", "energy", "xp"}) {
    const std::optional<Span> word = words_.find(next_words, name);
    if (!figure.name.empty() || !word || !is_held ||
        !others_in(next_words.substr(0, word->start)).empty()) {
      continue;
    }
    const std::optional<Span> verb = words_.find(label, "filler");
    const bool ends_in_a_verb = verb && verb->end == label.size();
    if (!most && !ends_in_a_verb && link.find_first_of(":(") == std::string_view::npos &&
        !label.empty())
      continue;
    // "Fireball: 10 mana", on the hero's own sheet.
    if (!is_in_a_duel_ && !others_in(label).empty() && !mentions_in(label).hero) return;
    figure.name = name;
    figure.label = next_words.substr(word->start, word->end - word->start);
    owner = label;
  }

  if (figure.name.empty()) {
    const bool is_a_variable = is_linked && !label.empty() && count_words(label) <= 3 &&
                               !words_.has(label, "counter") && !words_.has(label, "verb");
    if (!is_a_variable) return read_prose(clause);
    if (!is_a_sheet_ || topic_ != Side::hero || mentions_in(label).opponent) return;
    figure.label = others_in(words_.without(std::string(label), "hero"));
    figure.side = Side::hero;
  } else if (figure.name == "level" && (bare(owner) == "a" || bare(owner).ends_with(" a"))) {
    return;  // "A level 3 goblin appears"
  } else {
    figure.side = owner_of(owner, figure.name == "health" && !words_.has(label, "most"));
  }
  if (figure.side == Side::unknown || figure.label.empty()) return;
  const auto as_limit = [](const Figure& one, std::int64_t value) {
    return Figure{one.side, one.name.empty() ? "" : "max_" + one.name, "max " + one.label, value};
  };
  figures.push_back(words_.has(label, "most") ? as_limit(figure, figure.value) : figure);
  if (most && figure.name != "xp") figures.push_back(as_limit(figure, *most));
}

std::vector<Figure> Narrative::read_figures(std::string_view whole) {
  std::string line(whole);
  for (const auto& [from, to] : {std::pair{"player 1", "player"},
                                 {"player 2", "opponent"},
                                 {"lv.", "lv "},
                                 {"lvl.", "lvl "}}) {
    while (const auto found = find_phrase(line, from))
      line.replace(found->start, found->end - found->start, to);
  }
  const std::string_view text = line;
  std::vector<Figure> figures;
  std::size_t done = 0;
  while (std::optional<Number> number = number_from(text, done)) {
    const std::string_view before = text.substr(done, number->start - done);
    std::optional<std::int64_t> most;
    done = number->end;
    for (std::optional<Number> next; (next = number_from(text, done));) {
      const std::string_view between = sim::trimmed(text.substr(done, next->start - done));
      if (between != "/" && between != "->") break;
      if (between == "/") most = next->value;
      if (between == "->") number->value = next->value;
      done = next->end;
    }
    const std::size_t known = figures.size();
    const std::string_view after = text.substr(done);
    read_number(before, after, {.value = number->value}, most, figures);
    // The word after the number has been used up.
    if (figures.size() > known && !find_phrase(before, figures[known].label)) {
      const std::size_t word = after.find(figures[known].label);
      if (word != std::string_view::npos) done += word + figures[known].label.size();
    }
  }
  read_prose(text.substr(done));
  return figures;
}

std::string_view Narrative::outcome_in(std::string_view line) const {
  if (words_.has(line, "unreal") || line.find('?') != std::string_view::npos) return {};
  const auto side_before = [&](const Span& verb) {
    const std::string_view clause =
        line.substr(0, verb.start).substr(last_clause(line.substr(0, verb.start)));
    if (others_in(clause).empty()) return Side::unknown;
    return subject_of(clause) == Side::hero ? Side::hero : Side::opponent;
  };
  const std::optional<Span> fallen = words_.find(line, "fallen");
  const std::optional<Span> verb = fallen ? fallen : words_.find(line, "beats");
  if (verb && side_before(*verb) != Side::unknown && !line.substr(verb->end).starts_with(':')) {
    const std::string_view lead = bare(line.substr(0, verb->start));
    const std::optional<Span> helper = words_.find(lead, "passive");
    const std::string_view word = line.substr(verb->start, verb->end - verb->start);
    const bool takes_an_object =
        word == "defeated" || word == "slain" || word == "killed" || word == "vanquished";
    const std::string_view rest = line.substr(verb->end);
    const bool has_won =
        !fallen || (takes_an_object && !(helper && helper->end == lead.size()) &&
                    rest.starts_with(' ') && !bare(rest).empty() && !rest.starts_with(" by"));
    return has_won == (side_before(*verb) == Side::hero) ? "won" : "lost";
  }
  if (words_.has(line, "won") && !words_.has(line, "lost")) return "won";
  if (words_.has(line, "lost") || bare(line) == "defeat" || bare(line) == "you lose") return "lost";
  return {};
}

bool Narrative::tells_of_a_new_level(std::string_view line) const {
  return words_.has(line, "level up") && !words_.has(line, "unreal") &&
         line.find("to level up") == std::string_view::npos && !mentions_in(line).opponent;
}

std::int64_t damage_in(std::string_view line, const Words& words) {
  const std::optional<Span> word = words.find(line, "damage");
  if (!word) return 0;
  std::int64_t damage = 0;
  for (auto number = number_from(line, 0); number; number = number_from(line, number->end)) {
    if (number->start < word->start) {
      damage =
          count_words(line.substr(number->end, word->start - number->end)) <= 2 ? number->value : 0;
    } else if (damage == 0 && bare(line.substr(word->end, number->start - word->end)).empty()) {
      return number->value;
    }
  }
  return damage;
}

}  // namespace grading::rpg
