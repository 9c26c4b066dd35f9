#include "grading/assignments/rpg/reader/numbers.hpp"

#include <algorithm>

#include "grading/reading/numerals.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

constexpr std::string_view clause_marks = "|,.!;()[]";
constexpr std::int64_t largest_value = 999'999'999;
constexpr std::size_t most_numbers = 24;

struct Digits {
  std::size_t start = 0;
  std::size_t end = 0;
  std::int64_t value = 0;
};

// A fraction is rounded up, and a longer number keeps its first digits.
std::optional<Digits> digits_from(std::string_view text, std::size_t from) {
  const std::optional<Numeral> numeral =
      first_numeral(text.substr(std::min(from, text.size())), {.decimal_marks = "."});
  if (!numeral) return std::nullopt;
  std::int64_t value = numeral->magnitude;
  while (value > largest_value) value /= 10;
  return Digits{from + numeral->before.size(), text.size() - numeral->after.size(),
                value + (numeral->is_exact ? 0 : 1)};
}

// Where the last clause with a word in it begins.
std::size_t last_clause(std::string_view text) {
  const std::string_view words = up_to_last_word(text);
  const std::size_t gap = words.rfind("  ");
  return std::max(words.find_last_of(clause_marks) + 1,
                  gap == std::string_view::npos ? 0 : gap + 2);
}

class NumberReader {
 public:
  NumberReader(const Words& words, const std::optional<std::string>& health_word)
      : words_(words), health_word_(health_word) {}

  // Gives how much of what comes after it is its label.
  std::size_t read(Number& number, std::string_view before, std::string_view after, bool is_last,
                   bool is_first) const {
    const std::size_t start = last_clause(before);
    const std::string_view clause = bare(before.substr(start));
    const std::string_view link = before.substr(up_to_last_word(before).size());
    const bool is_linked = link.find_first_of(":=") != std::string_view::npos;
    const std::string_view next =
        after.substr(0, std::min(after.find_first_of(clause_marks), after.find("  ")));
    number.place += start;
    number.lead = bare(before.substr(0, start));
    if (link.ends_with('-') && (link.size() == 1 || link[link.size() - 2] != '-'))
      number.value = -number.value;

    const std::optional<Term> ahead = term_at_end(clause);
    std::optional<Term> behind = term_at_start(next);
    // In "ATK 5 HP 20", the word belongs to the next number.
    if (behind && !is_last && bare(after.substr(behind->span.end)).empty() &&
        (next.size() == after.size() || after.substr(behind->span.end).starts_with(':')) &&
        !clause.empty())
      behind.reset();
    const std::string_view lead = ahead ? clause.substr(0, ahead->span.start) : clause;
    const bool is_held = ends_with(clause, "holds") || words_.has(next, "remains");
    const bool is_signed =
        link.ends_with('+') || (number.value < 0 && !is_linked && !is_held && !number.most);
    const bool is_a_change = is_signed || (words_.has(clause, "change") && !number.most &&
                                           !(ahead && ends_with(clause, "holds")));
    const bool names_damage =
        words_.has(next, "damage") &&
        (is_last || next.size() < after.size() || length_in_words(clause) > 2 || is_a_change);

    if (ahead && (!names_damage || is_linked)) {
      const bool is_prose = ahead->stat == Stat::level && !is_linked &&
                            (ends_with(bare(lead), "filler") || length_in_words(lead) > 3);
      name(number, *ahead, clause, lead);
      number.is_a_figure = !is_a_change && !is_prose;
      number.is_a_limit = words_.has(clause, "most");
      return 0;
    }
    if (behind) {
      name(number, *behind, next, clause);
      const bool is_set_apart =
          clause.empty() ? is_first || !link.empty()
                         : is_linked || link.find_first_of("([|") != std::string_view::npos;
      number.is_a_figure =
          !is_a_change && behind->stat != Stat::level &&
          (number.most || is_held || is_set_apart || (is_first && length_in_words(clause) == 1));
      number.is_damage = !number.is_a_figure && behind->stat == Stat::health &&
                         (words_.has(clause, "suffers") || number.value < 0);
      return behind->span.end;
    }
    const bool is_bare = bare(next).empty() || (!is_last && length_in_words(next) <= 2);
    const bool is_terse = is_bare && length_in_words(clause) <= 2 && !after.starts_with('!') &&
                          !after.starts_with('.');
    number.label = number.owner = clause;
    number.is_a_figure = !clause.empty() && !is_a_change && !names_damage &&
                         length_in_words(clause) <= 4 && (is_linked || number.most || is_terse) &&
                         !words_.has(clause, "counter") && !words_.has(clause, "verb");
    number.is_damage = !number.is_a_figure &&
                       (names_damage || words_.has(clause, "damage") ||
                        (ends_with(clause, "change") && clause.ends_with("for") && is_bare));
    if (number.is_a_figure && is_first && health_word_ == "" &&
        (number.most || is_linked || link.find_first_of("([") != std::string_view::npos)) {
      number.stat = Stat::health;
      number.label = "health";
    }
    return 0;
  }

  bool ends_with(std::string_view text, std::string_view meaning) const {
    const std::optional<Span> found = words_.find(text, meaning);
    return found && found->end == text.size();
  }

 private:
  struct Term {
    Stat stat = Stat::other;
    Span span;
  };

  static void name(Number& number, const Term& term, std::string_view text,
                   std::string_view owner) {
    number.stat = term.stat;
    number.label = text.substr(term.span.start, term.span.end - term.span.start);
    number.owner = bare(owner);
  }

  bool is_filler(std::string_view text) const {
    return words_in(words_.without(words_.without(std::string(text), "filler"), "most")).empty();
  }

  template <class Fits>
  std::optional<Term> term_in(std::string_view text, Fits fits) const {
    if (health_word_) {
      const std::optional<Span> span = find_phrase(text, *health_word_);
      if (span && fits(*span)) return Term{Stat::health, *span};
    }
    for (const auto& [stat, meaning] : {std::pair{Stat::health, "health"},
                                        {Stat::energy, "energy"},
                                        {Stat::xp, "xp"},
                                        {Stat::level, "level"}}) {
      const std::optional<Span> span = words_.find(text, meaning);
      if (span && fits(*span)) return Term{stat, *span};
    }
    return std::nullopt;
  }

  std::optional<Term> term_at_end(std::string_view text) const {
    // "Health of Ann: 20"
    return term_in(text, [&](Span span) {
      const std::string_view rest = text.substr(span.end);
      return is_filler(rest) || rest.starts_with(" of ") || rest.starts_with(" de") ||
             rest.starts_with(" von ") || rest.starts_with(" do ");
    });
  }

  std::optional<Term> term_at_start(std::string_view text) const {
    return term_in(text, [&](Span span) { return is_filler(text.substr(0, span.start)); });
  }

  const Words& words_;
  const std::optional<std::string>& health_word_;
};

}  // namespace

std::string without_ornaments(std::string_view line) {
  std::string text(line);
  for (std::size_t open = 0; (open = text.find('[', open)) != std::string::npos; ++open) {
    const std::size_t close = text.find(']', open);
    if (close == std::string::npos) break;
    if (text.find_first_not_of(" #=-.*|_+ox/:>", open + 1) == close)
      text.replace(open, close + 1 - open, ':' + std::string(close - open, ' '));
  }
  for (const auto& [from, to] : {std::pair{"player 1", "player"},
                                 {"player 2", "opponent"},
                                 {"(s)", "s"},
                                 {"<3", "#"},
                                 {"lv.", "lv "},
                                 {"lvl.", "lvl "},
                                 {"niv.", "niv "}}) {
    while (const auto found = find_phrase(text, from))
      text.replace(found->start, found->end - found->start, to);
  }
  return text;
}

std::vector<Number> numbers_in(std::string_view line, const Words& words,
                               const std::optional<std::string>& health_word) {
  const NumberReader reader(words, health_word);
  std::vector<Number> numbers;
  std::size_t done = 0;
  while (const std::optional<Digits> first = digits_from(line, done)) {
    if (numbers.size() == most_numbers) break;
    Number& number = numbers.emplace_back(Number{.value = first->value, .place = done});
    const std::string_view before = line.substr(done, first->start - done);
    std::optional<Digits> next;
    for (done = first->end; (next = digits_from(line, done)); done = next->end) {
      const std::string_view between = sim::trimmed(line.substr(done, next->start - done));
      // "Ann has 20 of 60 health", but not "Ann loses 5 of 60 health".
      const bool is_a_share = between == "of" && reader.ends_with(bare(before), "holds");
      if (between != "/" && between != "->" && between != "out of" && !is_a_share) break;
      (between == "->" ? number.value : number.most.emplace()) = next->value;
    }
    const std::string_view after = line.substr(done, next ? next->start - done : line.size());
    done += reader.read(number, before, after, !next, numbers.size() == 1);
    if (number.stat == Stat::other || !number.is_a_figure) continue;
    const std::size_t of = before.rfind(number.label + ' ');
    if (of != std::string_view::npos && number.owner.empty())
      number.owner = bare(before.substr(of + number.label.size()));
    number.owner = bare(words.without(words.without(number.owner, "most"), "holds"));
  }
  return numbers;
}

}  // namespace grading::rpg
