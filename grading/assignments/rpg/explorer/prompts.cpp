#include "grading/assignments/rpg/explorer/prompts.hpp"

#include <algorithm>
#include <array>

#include "grading/assignments/rpg/explorer/cursor_menu.hpp"
#include "grading/assignments/rpg/explorer/guesses.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

using scene::Wanted;

constexpr std::size_t most_options = 16;

bool takes_words(const Spot& spot) {
  const Wanted wanted = spot.page().wanted;
  return !spot.page().takes_keys &&
         (wanted == Wanted::word || wanted == Wanted::line || wanted == Wanted::unknown);
}

bool opens_with_a_complaint(const Spot& spot, const Words& words) {
  return !spot.lines.empty() && words.has(spot.lines[0].text, "invalid");
}

// A short menu, such as y/n, is told from another by its question.
std::string name_of(const Spot& spot, const Menu& menu) {
  std::string name;
  for (const Option& option : menu.options)
    name += option.key + ' ' + without_digits(option.label) + '\n';
  const bool is_terse = std::ranges::all_of(
      menu.options, [](const Option& option) { return option.label.size() <= 3; });
  if (!is_terse || menu.options.size() > 2 || menu.first >= spot.lines.size()) return name;
  const bool has_a_question = length_in_words(spot.lines[menu.first].text) > 4 ||
                              spot.lines[menu.first].text.find('?') != std::string::npos;
  return name +
         without_digits(spot.lines[menu.first - (has_a_question || menu.first == 0 ? 0 : 1)].text);
}

// What the page says, but for any echo of those inputs.
std::string gist_of(const Spot& spot, const Spot& other) {
  std::string gist;
  for (const Line& line : spot.lines) gist += line.text + '\n';
  for (const std::string& typed : {plain(spot.cause.text), plain(other.cause.text)}) {
    while (const auto echo = find_phrase(gist, typed))
      gist.erase(echo->start, echo->end - echo->start);
  }
  return gist;
}

bool look_the_same(const Spot& one, const Spot& other) {
  if (one.page().files.size() != other.page().files.size() || one.has_ended() != other.has_ended())
    return false;
  const bool may_echo =
      (one.cause.text.size() > 1 || other.cause.text.size() > 1) && !one.before->page().takes_keys;
  return one.text_hash == other.text_hash ||
         (may_echo && !one.lines.empty() && gist_of(one, other) == gist_of(other, one));
}

}  // namespace

bool Prompt::takes_bare_digits() const {
  return !options.empty() && std::ranges::all_of(options, [](const Option& one) {
    return !one.key.empty() && is_digit(one.key[0]) && one.label == one.key;
  });
}

Prompts::Asked Prompts::at(const Spot& spot, const Prompt* last_menu) {
  const std::size_t count = spot.lines.size();
  const std::string_view question = spot.question();
  if (const auto answer = words_.answer_to(question)) {
    const Prompt*& hinted = known_["hint " + *answer];
    if (!hinted) hinted = keep({Prompt::Kind::pause, {{*answer}}}, spot);
    return {hinted, count, count};
  }
  Menu menu = find_menu(spot.lines, words_);
  const bool is_a_pause = words_.has(question, "pause") && spot.page().wanted != Wanted::number &&
                          menu.end < count + (menu.options.empty() ? 1 : 0);
  const bool may_have_a_cursor =
      spot.page().takes_keys && (menu.options.empty() || !is_digit(menu.options[0].key[0]));
  if (may_have_a_cursor && count > 1) {
    std::string rows;
    for (std::size_t index = count - std::min<std::size_t>(count, 12); index < count; ++index) {
      const auto& look = *spot.page().nodes[spot.lines[index].row].look;
      if (std::ranges::none_of(look.text, is_digit))
        rows += look.text +
                std::to_string(look.pixels.empty()
                                   ? 0
                                   : look.pixels[look.width / 2] ^ look.pixels[look.width * 3 / 2]);
    }
    const auto [known, is_new] = known_.try_emplace("cursor " + rows);
    const bool is_known_map = !menu.options.empty() && known_.contains(name_of(spot, menu));
    if (const auto found =
            is_new && !is_known_map ? probe_cursor_menu(spots_, spot) : std::nullopt) {
      Prompt prompt{Prompt::Kind::choice, found->options};
      for (const Option& option : prompt.options)
        prompt.place += without_digits(option.label) + '\n';
      if (found->first > 0) prompt.question = spot.lines[found->first - 1].text;
      known->second = keep(std::move(prompt), spot);
    }
    if (const Prompt* prompt = known->second) {
      std::size_t first = count;
      while (first > 0 && bare(spot.lines[--first].text) != prompt->options[0].label) {
      }
      return {prompt, bare(spot.lines[first].text) == prompt->options[0].label ? first : count,
              count};
    }
  }
  if (!menu.options.empty() && !is_a_pause && !asks_for_text(spot, menu)) {
    const std::string name = name_of(spot, menu);
    const Prompt*& known = known_[name];
    if (!known) {
      Prompt prompt = study_menu(spot, menu);
      prompt.place = name;
      known = keep(std::move(prompt), spot);
    }
    return {known, menu.first, menu.end};
  }
  std::string name = without_digits(std::string(question)) + '\n' +
                     std::to_string(static_cast<int>(spot.page().wanted));
  if (last_menu && !is_a_pause) name += last_menu->place;
  if (!known_.contains(name)) known_[name] = study_question(spot, last_menu);
  return {known_[name], count, count};
}

void Prompts::learn(const Spot& spot, const std::string& line) {
  learnt_[without_digits(std::string(spot.question()))].push_back(line);
}

const Prompt* Prompts::keep(Prompt prompt, const Spot& spot) {
  prompt.first_met = &spot;
  if (prompt.question.empty()) prompt.question = spot.question();
  if (prompt.place.empty()) prompt.place = without_digits(prompt.question);
  if (prompt.options.size() > most_options) prompt.options.resize(most_options);
  return &prompts_.emplace_back(std::move(prompt));
}

// What stands over the question may be a list, and no menu.
bool Prompts::asks_for_text(const Spot& spot, const Menu& menu) {
  const std::string_view question = spot.question();
  return takes_words(spot) && menu.end < spot.lines.size() && words_.has(question, "name") &&
         !words_.has(question, "type") &&
         !is_refused(spot, spots_.after(spot, std::string(heros_name)));
}

// A letter sends many a program that reads a number into an endless loop.
const Spot& Prompts::after_nonsense(const Spot& spot) {
  const bool is_one_key = spot.page().takes_keys || spot.page().wanted == Wanted::character ||
                          spot.page().wanted == Wanted::any_key;
  return spots_.after(spot, is_one_key ? "~" : "77");
}

bool Prompts::is_refused(const Spot& spot, const Spot& next) const {
  if (next.has_ended()) return next.page().end->kind != Fault::Kind::exit;
  if (next.uses_a_file(scene::FileUse::Kind::missing)) return false;
  if (next.lines.empty()) return next.page().wanted == spot.page().wanted;
  return opens_with_a_complaint(next, words_) ||
         (next.question() == spot.question() && next.lines.size() <= spot.lines.size() + 2);
}

std::vector<Option> Prompts::accepted(const Spot& spot, const std::vector<Option>& candidates) {
  const Spot& nonsense = after_nonsense(spot);
  std::vector<Option> options;
  std::vector<const Spot*> outcomes;
  if (is_refused(spot, nonsense)) outcomes.push_back(&nonsense);
  for (const Option& candidate : candidates) {
    const Spot& next = spots_.after(spot, candidate.key);
    const bool is_known = std::ranges::any_of(outcomes, [&](const Spot* other) {
      // Several classes may all lead to the same next question.
      const bool is_labelled =
          candidate.label != sim::lower_case(candidate.key) && is_digit(candidate.key[0]);
      return look_the_same(next, *other) &&
             (other == &nonsense || !is_labelled || look_the_same(next, nonsense));
    });
    if (is_known || opens_with_a_complaint(next, words_)) continue;
    if (next.has_ended() && next.page().end->kind != Fault::Kind::exit) break;
    outcomes.push_back(&next);
    options.push_back(candidate);
  }
  return options;
}

bool Prompts::is_a_map(const Spot& spot, const std::vector<Option>& options) {
  const auto is_a_direction = [&](const Option& one) {
    return length_in_words(one.label) <= 2 && words_.has(one.label, "direction");
  };
  const auto is_a_bare_key = [](const Option& one) {
    return one.is_wasd() &&
           (one.label.size() <= 1 || length_in_words(one.label) > 2 || one.label == "move");
  };
  const bool has_a_picture = spot.page().nodes.size() - spot.page().first_new >= 6;
  return std::ranges::count_if(options, is_a_direction) >= (has_a_picture ? 2 : 3) ||
         (has_a_picture && std::ranges::count_if(options, is_a_bare_key) >= 2);
}

Prompt Prompts::study_menu(const Spot& spot, const Menu& menu) {
  Prompt prompt{Prompt::Kind::choice, menu.options};
  if (menu.first > 0) prompt.question = spot.lines[menu.first - 1].text + ' ';
  if (menu.end < spot.lines.size() || menu.end - menu.first == 1)
    prompt.question += spot.question();
  std::vector<Option>& options = prompt.options;
  const bool is_numbered = is_digit(options[0].key[0]);
  prompt.is_walked = is_a_map(spot, options);

  if (!is_numbered || spot.page().wanted != Wanted::number) {
    if (!is_numbered && spot.page().wanted == Wanted::number) return *study_question(spot, nullptr);
    const Spot& nonsense = after_nonsense(spot);
    const auto works = [&](const std::string& key) {
      return !look_the_same(spots_.after(spot, key), nonsense);
    };
    // A game may take only the other case, or the word in place of its number.
    const std::vector<std::function<std::string(const Option&)>> spellings{
        [](const Option& one) { return one.key; },
        [](const Option& one) { return sim::lower_case(one.key); },
        [](const Option& one) { return one.label; },
        [](const Option& one) { return one.label.substr(0, 1); }};
    const auto spelling = std::ranges::find_if(spellings, [&](const auto& spelt) {
      if (&spelt != spellings.data() && !is_refused(spot, nonsense)) return false;
      return std::ranges::any_of(options, [&](const Option& one) {
        const bool is_readable =
            spot.page().wanted == Wanted::line || spelt(one).find(' ') == std::string::npos;
        return is_readable && works(spelt(one));
      });
    });
    if (spelling != spellings.end()) {
      for (Option& option : options) option.key = (*spelling)(option);
    } else if (!nonsense.has_ended() &&
               (spot.page().wanted == Wanted::any_key || is_refused(spot, nonsense))) {
      return *study_question(spot, nullptr);
    }
  }

  // A choice may be laid out unlike the rest.
  std::vector<Option> others =
      keys_shown(spot, menu.first - std::min<std::size_t>(menu.first, prompt.is_walked ? 3 : 1));
  std::erase_if(others, [&](const Option& other) {
    const bool is_next =
        sim::parse_integer(other.key) <= std::ssize(options) + 1 || other.key == "9";
    return is_digit(other.key[0]) != is_numbered || !is_next ||
           (!is_numbered && !prompt.is_walked && options[0].key.size() > 1) ||
           std::ranges::any_of(
               options, [&](const Option& one) { return sim::lower_case(one.key) == other.key; });
  });
  if (const std::optional<Option> way_out = minus_one_shown(spot, menu.first);
      way_out && is_numbered)
    others.push_back(*way_out);
  for (const Option& other : others) {
    const Spot& next = spots_.after(spot, other.key);
    if (!look_the_same(next, after_nonsense(spot)) && !opens_with_a_complaint(next, words_))
      options.push_back(other);
  }
  return prompt;
}

bool Prompts::is_still_open(const Prompt& menu, const Spot& spot) {
  const Spot& earlier = *menu.first_met;
  if (earlier.page().wanted != spot.page().wanted ||
      earlier.page().takes_keys != spot.page().takes_keys)
    return false;
  const Spot &then = after_nonsense(earlier), &now = after_nonsense(spot);
  if (!now.has_ended() && then.text_hash == now.text_hash &&
      (!now.lines.empty() || !takes_words(spot)))
    return true;
  const bool has_the_same_ending =
      earlier.page().nodes.back().look->text == spot.page().nodes.back().look->text;
  if (!takes_words(spot) && spot.page().wanted != Wanted::any_key)
    return spot.lines.empty() || spot.question() == earlier.question() ||
           (has_the_same_ending && !spot.page().nodes.back().look->text.empty());
  return !now.lines.empty() && !then.lines.empty() && now.lines[0].text == then.lines[0].text &&
         has_the_same_ending &&
         (opens_with_a_complaint(now, words_) || spot.question() == earlier.question());
}

const Prompt* Prompts::study_question(const Spot& spot, const Prompt* last_menu) {
  using Kind = Prompt::Kind;
  const std::string_view question = spot.question();
  const Wanted wanted = spot.page().wanted;
  const bool names_text = words_.has(question, "name") || words_.has(question, "file");
  const bool skips_blanks =
      wanted == Wanted::word || wanted == Wanted::character || wanted == Wanted::number;
  const Prompt pause{Kind::pause, {{skips_blanks ? "1" : ""}}};
  if (words_.has(question, "pause") && !(names_text && takes_words(spot))) return keep(pause, spot);
  if (wanted == Wanted::any_key && !spot.page().takes_keys && !question.ends_with(": ") &&
      !question.ends_with("> "))
    return keep(pause, spot);

  const std::string name(heros_name);
  const bool may_take_a_name =
      takes_words(spot) && (names_text || wanted != Wanted::unknown || !last_menu ||
                            question != last_menu->first_met->question());
  if (may_take_a_name && names_text && !is_refused(spot, spots_.after(spot, name)))
    return keep({Kind::text}, spot);
  if (last_menu && is_still_open(*last_menu, spot)) return last_menu;

  // A character that is given a health of 1 falls before anything can be seen.
  if (wanted == Wanted::number && words_.has(question, "health") &&
      std::ranges::none_of(question, is_digit) && !is_refused(spot, spots_.after(spot, "100")))
    return keep({Kind::pause, {{"100"}}}, spot);

  std::vector<Option> candidates;
  for (const std::string& line : learnt_[without_digits(std::string(question))])
    candidates.push_back({line, plain(line)});
  const auto all_do_the_same = [&](const Spot& model, std::initializer_list<const char*> keys) {
    return std::ranges::all_of(
        keys, [&](const char* key) { return look_the_same(spots_.after(spot, key), model); });
  };
  if (may_take_a_name && candidates.empty()) {
    const Spot& named = spots_.after(spot, name);
    const bool is_echoed = std::ranges::any_of(
        named.lines, [&](const Line& line) { return sim::contains(line.shown, name); });
    const bool has_files = !named.page().files.empty();
    if (has_files || (!is_refused(spot, named) &&
                      (is_echoed || all_do_the_same(named, {"1", "2", "y", "Y", "yes", "Yes"}))))
      return keep({Kind::text}, spot);
  } else if (wanted != Wanted::number && candidates.empty()) {
    const Spot& nonsense = after_nonsense(spot);
    if (nonsense.text_hash != spot.text_hash &&
        all_do_the_same(nonsense, {"1", "2", "y", "w", "d", "a", "s"}) &&
        (spot.page().takes_keys || !is_refused(spot, nonsense)))
      return keep(pause, spot);
  }

  std::ranges::copy(keys_to_try(spot), std::back_inserter(candidates));
  Prompt prompt{Kind::choice, accepted(spot, candidates)};
  if (takes_words(spot) && prompt.options.size() < 2) {
    std::ranges::copy(words_to_try(spot), std::back_inserter(candidates));
    prompt.options = accepted(spot, candidates);
  }
  if (prompt.options.empty() && wanted == Wanted::number)
    prompt.options = accepted(spot, {{"10", "10"}, {"20", "20"}, {"50", "50"}, {"100", "100"}});
  prompt.is_an_amount = prompt.takes_bare_digits() &&
                        (words_.has(question, "power") || words_.has(question, "amount"));
  // A character whose potions heal 0 could not show that they work.
  if (prompt.is_an_amount && prompt.options.size() >= 10)
    std::erase_if(prompt.options, [](const Option& one) { return one.key == "0"; });
  prompt.is_walked = is_a_map(spot, prompt.options);
  if (prompt.is_walked) {
    const bool has_letters = std::ranges::any_of(prompt.options, &Option::is_wasd);
    // A wall may be in the way of some at present.
    for (const char* key :
         has_letters ? std::array{"w", "a", "s", "d"} : std::array{"up", "left", "down", "right"}) {
      const bool is_there = std::ranges::any_of(
          prompt.options, [&](const Option& one) { return sim::lower_case(one.key) == key; });
      if (!is_there) prompt.options.push_back({key, key});
    }
  }
  if (!prompt.options.empty()) return keep(std::move(prompt), spot);
  // One pause may follow another, and then looks like a refusal.
  const bool is_stuck =
      spots_.after(spots_.after(spot, pause.options[0].key), pause.options[0].key).text_hash ==
      spots_.after(spot, pause.options[0].key).text_hash;
  return keep(is_stuck ? Prompt{Kind::riddle} : pause, spot);
}

}  // namespace grading::rpg
