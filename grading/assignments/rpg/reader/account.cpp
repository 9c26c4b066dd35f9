#include "grading/assignments/rpg/reader/account.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "grading/assignments/rpg/reader/numbers.hpp"
#include "grading/assignments/rpg/reader/tables.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

Side other_than(Side side) {
  return side == Side::hero ? Side::foe : side == Side::foe ? Side::hero : side;
}

const std::string& plain_name(Side side) {
  static const std::array names{plain(heros_name), plain(rivals_name)};
  return names[side == Side::hero ? 0 : 1];
}

// Where the text first mentions that fighter.
std::size_t mention_of(Side side, std::string_view text, const Words& words) {
  std::size_t first = text.find(plain_name(side));
  std::string_view rest = text.substr(0, first);
  while (const auto found = words.find(rest, side == Side::hero ? "hero" : "foe")) {
    const std::string_view next = text.substr(found->end);
    const auto foe = words.find(next.substr(0, next.find(' ', 1)), "foe");
    const bool is_the_foes =
        side == Side::hero &&
        (next.starts_with(" two") ||
         (foe && foe->start <= 1 && text.substr(found->start).starts_with("your")));
    if (!is_the_foes) first = found->start;
    rest = rest.substr(0, found->start);
  }
  return first;
}

// Whom a sentence about a blow hurts.
Side victim_in(std::string_view sentence, const Words& words) {
  const std::size_t hero = mention_of(Side::hero, sentence, words);
  const std::optional<Span> suffers = words.find(sentence, "suffers");
  if (suffers) {
    const std::size_t start = sentence.substr(0, suffers->start).find_last_of(",.!;") + 1;
    const std::string_view clause = sentence.substr(start, suffers->start - start);
    if (mention_of(Side::hero, clause, words) != nowhere) return Side::hero;
    return words_in(clause).empty() && hero != nowhere ? Side::hero : Side::foe;
  }
  if (subject_of(sentence, words) == Side::hero) return Side::foe;
  const bool is_the_foes = hero != nowhere || subject_of(sentence, words) == Side::foe;
  return is_the_foes ? Side::hero : Side::unknown;
}

Side winner_in(std::string_view line, const Words& words) {
  if (words.has(line, "unreal") || line.find('?') != nowhere) return Side::unknown;
  const std::optional<Span> fallen = words.find(line, "fallen");
  const std::optional<Span> verb = fallen ? fallen : words.find(line, "beats");
  if (verb && !line.substr(verb->end).starts_with(':')) {
    std::string_view lead = bare(line.substr(0, verb->start));
    lead.remove_prefix(lead.find_last_of(",.!;") + 1);
    const std::optional<Span> agent = words.find(lead, "agent");
    if (agent) lead = lead.substr(0, agent->start);
    const std::optional<Span> helper = words.find(lead, "passive");
    const std::string_view word = line.substr(verb->start, verb->end - verb->start);
    const std::string_view rest = line.substr(verb->end);
    const bool has_an_object = sim::index_of({"defeated", "slain", "killed", "vanquished"}, word) &&
                               !(helper && helper->end == lead.size()) && rest.starts_with(' ') &&
                               !bare(rest).empty() &&
                               !words.has(rest.substr(0, rest.find(' ', 1)), "preposition");
    const Side subject = mention_of(Side::hero, lead, words) != nowhere ? Side::hero : Side::foe;
    if (!words_in(words.without(std::string(lead), "filler")).empty())
      return !agent && (!fallen || has_an_object) ? subject : other_than(subject);
  }
  if (words.has(line, "lost") || bare(line) == "defeat" || bare(line) == "you lose")
    return Side::foe;
  return words.has(line, "won") && std::ranges::none_of(line, is_digit) ? Side::hero
                                                                        : Side::unknown;
}

bool tells_of_a_new_level(std::string_view line, const Words& words) {
  const std::optional<Span> rise = words.find(line, "level up");
  if (!rise || words.has(line, "unreal")) return false;
  // "They all sing of Ann, who has reached level 2."
  return subject_of(line, words) != Side::foe ||
         line.substr(0, rise->start).find(plain_name(Side::hero) + ", who ") != nowhere;
}

// Figures that belong to one fighter, by the heading or the name that stands over them.
struct Block {
  // How the side is known, the weakest first.
  enum class Basis { none, stranger, sentence, blow, type, name };

  Side side = Side::unknown;
  Basis basis = Basis::none;
  std::string owner;
  std::set<std::string> labels;
  std::optional<std::int64_t> health;
};

using Basis = Block::Basis;

class AccountReader {
 public:
  AccountReader(const Words& words, const Cast& cast) : words_(words), cast_(cast) {}

  Account read(const std::vector<Line>& lines) {
    const std::vector<std::string> texts = with_tables_spelt_out(lines, words_);
    for (line_ = 0; line_ < lines.size(); ++line_) {
      if (!is_an_item_of_a_list(lines[line_].text)) read_line(texts[line_]);
    }
    settle_sides();
    for (std::size_t index = 0; index < account_.figures.size(); ++index) {
      account_.figures[index].side = blocks_[block_of_[index]].side;
      account_.figures[index].owner = blocks_[block_of_[index]].owner;
    }
    return std::move(account_);
  }

 private:
  void read_line(std::string_view whole) {
    const std::string text = without_ornaments(whole);
    const std::vector<Number> numbers = numbers_in(text, words_, cast_.health_word);
    const bool has_figures = std::ranges::any_of(numbers, &Number::is_a_figure);
    if (columns_ && has_figures) topic_ = columns_->first;
    const std::size_t known = account_.figures.size();
    if (blocks_[topic_].basis == Basis::blow) open({});
    bool is_a_sentence = !has_figures && (!numbers.empty() || length_in_words(text) > 2);
    for (const Number& number : numbers) {
      if (number.is_a_figure) {
        if (columns_ && number.place > 0 && number.place + 8 >= second_column_ &&
            second_column_ > 8)
          topic_ = columns_->second;
        add(number, text, &number == numbers.data());
      } else {
        const Side victim = victim_in(text, words_);
        account_.amounts.push_back(
            {number.value, number.is_damage, number.stat == Stat::xp, victim});
        if (has_figures && number.is_damage) open({victim, Basis::blow});
        is_a_sentence |= number.is_damage;
      }
    }
    // A blow at the line's end may have begun a topic that has no figure.
    const std::size_t second =
        std::find(block_of_.begin() + known, block_of_.end(), topic_) - block_of_.begin();
    if (account_.figures.size() > known + 1 && second < places_.size() &&
        blocks_[block_of_[known]].side != blocks_[topic_].side) {
      columns_.emplace(block_of_[known], topic_);
      second_column_ = places_[second];
    }
    if (!has_figures && !read_heading(text, numbers) && !is_a_sentence)
      is_a_sentence = text.find_first_of(".!") != nowhere;
    if (is_a_sentence) account_.sentences.push_back(line_);
    if (account_.winner == Side::unknown) account_.winner = winner_in(text, words_);
    account_.tells_of_a_new_level |= tells_of_a_new_level(text, words_);
  }

  // Of a line with no figure. False if it is a sentence.
  bool read_heading(std::string_view text, const std::vector<Number>& numbers) {
    const std::string_view words = bare(text);
    const std::size_t colon = words.find(':');
    const bool gives_a_name = colon != nowhere && words_.has(words.substr(0, colon), "name");
    const Block named = block_for(gives_a_name ? words.substr(colon + 1) : words);
    if (colon != nowhere && !gives_a_name && named.basis != Basis::name) return true;
    columns_.reset();
    const std::optional<Span> versus = words_.find(words, "versus");
    const std::size_t start = gives_a_name ? words.find_first_not_of(' ', colon + 1) : 0;
    const std::size_t gap =
        versus ? versus->start : std::min(words.find("   ", start), words.find('|', start));
    if (gap != nowhere && named.basis == Basis::name) {
      const bool is_heros = block_for(words.substr(0, gap)).side == Side::hero;
      open({is_heros ? Side::hero : Side::foe, versus ? Basis::sentence : Basis::name});
      return true;
    }
    const bool is_short = length_in_words(named.owner) <= 4 && !text.ends_with('!') &&
                          !text.ends_with('.') && std::ranges::none_of(numbers, &Number::is_damage);
    if (gives_a_name || (is_short && !words_.has(words, "heading"))) {
      // "Ann", and under it "the wizard".
      const bool goes_on = blocks_[topic_].basis == Basis::name && blocks_[topic_].labels.empty();
      if (named.basis == Basis::name || (!goes_on && named.basis != Basis::none)) open(named);
      return true;
    }
    const bool is_a_blow = std::ranges::any_of(numbers, &Number::is_damage);
    const Side side = is_a_blow ? victim_in(text, words_) : subject_of(text, words_);
    // "Max health has increased" stays on the topic.
    if (side != Side::unknown || !words_.has(text, "health"))
      open({side, side == Side::unknown ? Basis::none : Basis::sentence});
    return false;
  }

  Block block_for(std::string_view name) const {
    std::string owner(bare(words_.without(without_digits(std::string(name)), "filler")));
    if (names_the_hero(name)) return {Side::hero, Basis::name, std::move(owner)};
    const std::size_t hero = mention_of(Side::hero, name, words_);
    const std::size_t foe = mention_of(Side::foe, name, words_);
    if (hero != foe) return {hero < foe ? Side::hero : Side::foe, Basis::name, std::move(owner)};
    if (owner.empty()) return {};
    if (owner == cast_.hero_type) return {Side::hero, Basis::type, std::move(owner)};
    return {Side::foe, Basis::stranger, std::move(owner)};
  }

  void open(Block block) {
    topic_ = blocks_.size();
    blocks_.push_back(std::move(block));
  }

  // The words before a figure may say whose it is. Gives those that are its label.
  std::string take_owner(const Number& number, std::string_view text, bool is_first) {
    const bool is_in_a_blow =
        blocks_[topic_].basis == Basis::blow && blocks_[topic_].labels.empty();
    Block named = block_for(number.owner);
    if (named.basis == Basis::none || (number.stat == Stat::other && named.basis != Basis::name)) {
      const std::string& known = blocks_[topic_].owner;
      if (!known.empty() && number.label.starts_with(known + ' '))
        return number.label.substr(known.size() + 1);
      named = block_for(is_in_a_blow ? "" : number.lead);
      if (length_in_words(named.owner) > 4) {
        named = {subject_of(text, words_), Basis::sentence};
      } else if (named.basis == Basis::stranger && !is_first &&
                 blocks_[topic_].basis == Basis::name && !blocks_[topic_].health) {
        return number.label;  // "Ann | Level 2 Knight | HP: 9"
      }
    }
    const Block& topic = blocks_[topic_];
    const bool is_weak = named.basis != Basis::name;
    const bool is_a_qualifier =
        is_weak && number.stat != Stat::health &&
        (!is_first || (!number.owner.empty() && number.stat != Stat::level));
    const bool is_the_same = named.side == topic.side && named.owner == topic.owner;
    if (is_a_qualifier && number.stat != Stat::other && named.owner != topic.owner &&
        !number.owner.empty() && !named.owner.empty()) {
      return named.owner + ' ' + number.label;
    }
    if (named.basis != Basis::none && !is_a_qualifier && !is_the_same) {
      columns_.reset();
      open(std::move(named));
    }
    if (number.stat != Stat::other) return number.label;
    std::string label = words_.without(words_.without(number.label, "hero"), "foe");
    if (const std::size_t at = label.find(plain_name(Side::hero)); at != nowhere)
      label.erase(at, heros_name.size());
    const std::string plainest(bare(words_.without(label, "filler")));
    return plainest.empty() && is_weak ? number.label : plainest;
  }

  void add(const Number& number, std::string_view text, bool is_first) {
    std::string label = take_owner(number, text, is_first);
    if (number.is_a_limit) label.insert(0, "max ");
    // "You have 45"
    const bool is_just_held = label.empty() && is_first && blocks_[topic_].side == Side::hero &&
                              words_.has(text, "holds");
    const Stat stat = is_just_held ? Stat::health : number.is_a_limit ? Stat::other : number.stat;
    // A second health under one heading is somebody else's.
    if (stat == Stat::health && blocks_[topic_].health) {
      const std::size_t first = topic_;
      const bool is_beside = !account_.figures.empty() && account_.figures.back().line == line_;
      open({is_beside ? other_than(blocks_[first].side) : Side::unknown,
            is_beside ? blocks_[first].basis : Basis::none});
      if (is_beside) columns_.emplace(first, topic_);
      second_column_ = number.place;
    }
    blocks_[topic_].labels.insert(label);
    if (stat == Stat::health) blocks_[topic_].health = number.value;
    account_.figures.push_back({{}, stat, std::move(label), {}, number.value, number.most, line_});
    block_of_.push_back(topic_);
    places_.push_back(number.place);
  }

  // Of two healths, one is the hero's, so what is sure of either settles the other.
  void settle_sides() {
    std::vector<Block*> fighters;
    for (Block& block : blocks_) {
      if (block.health && block.basis != Basis::blow) fighters.push_back(&block);
    }
    const auto is_named = [&](Side side) {
      return std::ranges::any_of(fighters, [&](const Block* one) {
        return one->side == side && one->basis == Basis::name;
      });
    };
    const bool knows_hero = is_named(Side::hero);
    const bool knows_foe = is_named(Side::foe);
    for (Block& block : blocks_) {
      const bool is_a_fighters = std::ranges::any_of(blocks_, [&](const Block& other) {
        // "Imp casts a spark! (mana 35)"
        const bool tells_of_the_foe = knows_hero && other.side == Side::foe && !block.health &&
                                      block.owner.starts_with(other.owner + ' ');
        return other.health && (other.owner == block.owner || tells_of_the_foe);
      });
      if (block.basis == Basis::stranger && !is_a_fighters) block.side = Side::unknown;
    }
    for (Block* block : fighters) {
      if (block->basis == Basis::name) continue;
      const bool is_a_repeat = std::ranges::any_of(fighters, [&](const Block* one) {
        return one->basis == Basis::name && one->side == block->side &&
               one->health == block->health;
      });
      const bool is_told = block->basis == Basis::sentence && (is_a_repeat || fighters.size() > 2);
      if (knows_hero && knows_foe) {
        if (!is_told) block->side = Side::unknown;
      } else if ((knows_hero || knows_foe) && !(is_told && (is_a_repeat || knows_foe))) {
        block->side = knows_hero ? Side::foe : Side::hero;
      }
    }
    if (knows_hero || knows_foe || fighters.size() < 2) return;
    Block &first = *fighters[fighters.size() - 2], &second = *fighters.back();
    bool is_second = second.side == Side::hero
                         ? first.side != Side::hero
                         : first.basis == Basis::stranger && second.basis == Basis::none;
    // Where the two are called the same, more is usually shown of the hero.
    if (first.side == second.side && first.basis == second.basis &&
        first.labels.size() != second.labels.size())
      is_second = second.labels.size() > first.labels.size();
    first.side = is_second ? Side::foe : Side::hero;
    second.side = other_than(first.side);
  }

  const Words& words_;
  const Cast& cast_;
  Account account_;
  std::vector<Block> blocks_{1};
  std::vector<std::size_t> block_of_;  // Each figure's.
  std::vector<std::size_t> places_;    // Where each figure's label starts in its line.
  std::size_t topic_ = 0;
  std::optional<std::pair<std::size_t, std::size_t>> columns_;  // Blocks that stand side by side.
  std::size_t second_column_ = 0;
  std::size_t line_ = 0;
};

}  // namespace

const Figure* Account::last(Side side, Stat stat) const {
  const auto found = std::find_if(figures.rbegin(), figures.rend(), [&](const Figure& figure) {
    return figure.side == side && figure.stat == stat;
  });
  return found == figures.rend() ? nullptr : &*found;
}

int Account::blows() const {
  return static_cast<int>(std::ranges::count_if(amounts, &Amount::is_damage));
}

Account read_account(const std::vector<Line>& lines, const Words& words, const Cast& cast) {
  return AccountReader(words, cast).read(lines);
}

Side subject_of(std::string_view sentence, const Words& words) {
  const std::size_t hero = mention_of(Side::hero, sentence, words);
  const std::size_t foe = mention_of(Side::foe, sentence, words);
  if (hero >= foe) return hero == foe ? Side::unknown : Side::foe;
  // "The goblin bites Ann", but "Critical hit! Ann strikes".
  std::string_view lead = sentence.substr(0, hero);
  lead.remove_prefix(lead.find_last_of("!.:],") + 1);
  return length_in_words(words.without(std::string(lead), "filler")) >= 2 ? Side::foe : Side::hero;
}

bool names_the_hero(std::string_view text) {
  return sim::contains(text, plain_name(Side::hero));
}

}  // namespace grading::rpg
