#include "grading/assignments/typing/rounds.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

namespace grading::typing {
namespace {

// Keeps the sums of a program's numbers from overflowing.
int bounded(std::int64_t number) {
  return static_cast<int>(std::clamp<std::int64_t>(number, -10'000'000, 10'000'000));
}

// Ids are trusted last, as a program may number its words by their place in a list.
class Tracker {
 public:
  explicit Tracker(std::vector<Word>& words) : words_(words) {}

  void look(const sim::Observation& seen) {
    std::vector<const sim::Entity*> entities = words_in(seen);
    std::vector<std::size_t> kept;
    for (const Link& link : links_to(entities)) {
      if (!entities[link.entity] || std::ranges::count(kept, link.word) > 0) continue;
      follow(words_[link.word], *std::exchange(entities[link.entity], nullptr), seen.tick);
      kept.push_back(link.word);
    }
    for (const std::size_t index : shown_) {
      if (std::ranges::count(kept, index) == 0) words_[index].gone = seen.tick;
    }
    for (const sim::Entity* entity : entities) {
      if (!entity) continue;
      kept.push_back(words_.size());
      words_.push_back({.text = std::string(entity->attributes.text("text"))});
      follow(words_.back(), *entity, seen.tick);
    }
    shown_ = std::move(kept);
  }

 private:
  struct Link {
    std::tuple<bool, bool, bool, int> cost;
    std::size_t word = 0;
    std::size_t entity = 0;

    auto rank() const { return std::tie(cost, word, entity); }
  };

  std::vector<Link> links_to(const std::vector<const sim::Entity*>& entities) const {
    std::vector<Link> links;
    for (const std::size_t index : shown_) {
      const Word& word = words_[index];
      for (std::size_t place = 0; place < entities.size(); ++place) {
        const sim::Entity& entity = *entities[place];
        const std::string_view text = entity.attributes.text("text");
        const int fall = bounded(entity.position.y) - word.path.back().y;
        // Some games rub out the letters that have been typed.
        const bool fits = text == word.text || (entity.id == word.id && word.text.ends_with(text));
        const bool rises = fall < 0 && entity.id == word.id && -fall <= entity.size.y;
        if (!fits || (fall < 0 && !rises)) continue;
        links.push_back(
            {{rises, entity.position.x != word.x, entity.id != word.id, fall}, index, place});
      }
    }
    std::ranges::sort(links, {}, &Link::rank);
    return links;
  }

  static void follow(Word& word, const sim::Entity& entity, sim::Tick tick) {
    const int y = bounded(entity.position.y);
    if (!word.path.empty()) word.stride = std::max(word.stride, y - word.path.back().y);
    word.id = entity.id;
    word.x = entity.position.x;
    word.path.push_back({tick, y});
  }

  std::vector<Word>& words_;
  std::vector<std::size_t> shown_;
};

bool is_inside_a_phrase(const sim::Observation& seen, const std::string& box) {
  return std::ranges::any_of(words_in(seen), [&](const sim::Entity* word) {
    return word->attributes.text("text").starts_with(box + ' ');
  });
}

void read_entries(Round& round) {
  const Run& run = *round.run;
  sim::KeySet held = 0;
  for (const auto& [tick, input] : run.inputs_between(round.begin, round.end)) {
    const sim::KeySet pressed = input.keys & ~std::exchange(held, input.keys);
    if (pressed == 0 && !input.has_event()) continue;
    if (!round.entries.empty()) {
      round.entries.back().until = std::min(round.entries.back().until, tick);
    }
    Entry entry{tick, std::min(tick + run.ticks_in(answer_ms), round.end),
                std::string(run.at(tick).fields.text("typed"))};
    if (pressed & run.game().key("enter")) {
      entry.submit = Submit::enter;
    } else if (presses(input, run.at(tick), "submit")) {
      entry.submit = Submit::button;
    } else if (input.text == " " && !is_inside_a_phrase(run.at(tick), entry.box)) {
      entry.submit = Submit::space;
    } else {
      entry.box += input.text;
    }
    if (!input.text.empty() || entry.submit != Submit::nothing) round.entries.push_back(entry);
  }
}

sim::Tick next_start(const Run& run, sim::Tick from) {
  for (const auto& [tick, input] : run.inputs_between(from, run.length())) {
    if (input.click && !presses(input, run.at(tick), "submit")) return tick;
  }
  return run.length();
}

void add_rounds(const Run& run, std::vector<Round>& rounds) {
  for (auto seen = run.seen().begin(); seen != run.seen().end();) {
    if (!is_running(**seen)) {
      ++seen;
      continue;
    }
    Round round{.run = &run, .begin = (*seen)->tick, .end = next_start(run, (*seen)->tick)};
    Tracker tracker(round.words);
    for (; seen != run.seen().end() && (*seen)->tick <= round.end; ++seen) {
      if (!is_running(**seen)) round.end = (*seen)->tick;
      tracker.look(**seen);
    }
    read_entries(round);
    rounds.push_back(std::move(round));
  }
}

}  // namespace

bool is_running(const sim::Observation& seen) {
  return seen.fields.text("phase") == "running" && seen.status == sim::Status::playing;
}

std::optional<int> lives_in(const sim::Observation& seen) {
  const auto* lives = std::get_if<std::int64_t>(seen.fields.find("lives"));
  return lives ? std::optional(bounded(*lives)) : std::nullopt;
}

std::vector<const sim::Entity*> words_in(const sim::Observation& seen) {
  constexpr std::size_t most_words = 200;
  std::vector<const sim::Entity*> words = seen.all("word");
  std::erase_if(words, [](auto* word) { return word->attributes.text("text").empty(); });
  if (words.size() > most_words) words.resize(most_words);
  return words;
}

bool Word::falls() const {
  int downs = 0;
  for (std::size_t index = 1; index < path.size(); ++index) {
    downs += (path[index].y > path[index - 1].y) - (path[index].y < path[index - 1].y);
  }
  return downs > 0;
}

int Word::y_at(sim::Tick tick) const {
  return path[place_at(path, tick, &Sighting::tick)].y;
}

bool Round::is_high(const Word& word, sim::Tick tick) const {
  return word.y_at(tick) + word.stride < top + (bottom - top) * 9 / 10;
}

std::vector<const Word*> Round::copies(std::string_view text, sim::Tick tick) const {
  std::vector<const Word*> found;
  for (const Word& word : words) {
    if (word.text == text && word.is_shown(tick)) found.push_back(&word);
  }
  return found;
}

int Round::lives_lost(sim::Tick after, sim::Tick by) const {
  return lives_in(run->at(after)).value_or(0) - lives_in(run->at(by)).value_or(0);
}

std::vector<Round> rounds_of(const Runs& runs) {
  std::vector<Round> rounds;
  for (const Run& run : runs) add_rounds(run, rounds);
  int top = std::numeric_limits<int>::max();
  int bottom = std::numeric_limits<int>::min();
  for (const Round& round : rounds) {
    for (const Word& word : round.words) {
      top = std::min(top, word.path.front().y);
      bottom = std::max(bottom, word.path.back().y);
    }
  }
  for (Round& round : rounds) {
    round.top = top;
    round.bottom = bottom;
  }
  return rounds;
}

}  // namespace grading::typing
