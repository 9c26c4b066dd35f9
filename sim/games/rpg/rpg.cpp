#include "sim/games/rpg/rpg.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"
#include "sim/games/rpg/save.hpp"
#include "sim/games/rpg/types.hpp"

namespace sim::rpg {
namespace {

constexpr std::size_t most_typed_bytes = 128;
constexpr std::size_t most_messages = 16;

void erase_last_character(std::string& text) {
  std::size_t last_length = 0;
  for (std::string_view rest = text; !rest.empty();) last_length = take_character(rest).size();
  text.resize(text.size() - last_length);
}

}  // namespace

Rpg::Rpg(const Setup& setup) : tuning_(setup.settings), rng_(setup.seed) {}

void Rpg::step(const Input& input) {
  ++now_;
  const KeySet pressed = input.keys & ~std::exchange(held_, input.keys);
  if (progress_.awaits_data) await_answer(input);
  if (progress_.exited) return;
  // One choice a tick, so that the host sees every request and the end of every round.
  const std::size_t line_end = input.text.find('\n');
  type(std::string_view(input.text).substr(0, line_end));
  if (line_end != std::string::npos) return submit();
  if (const auto index = input.click ? clicked_button(menu(), input) : std::nullopt) {
    return choose(*index);
  }
  if (pressed != 0) press(pressed);
}

void Rpg::press(KeySet keys) {
  const Menu choices = menu();
  const int count = static_cast<int>(choices.size());
  if (keys & (key_bit(up) | key_bit(down))) {
    cursor_ = (cursor_ + (keys & key_bit(up) ? count - 1 : 1)) % count;
    if (scene_ != Scene::name) typed_.clear();
  }
  if (keys & key_bit(backspace)) erase_last_character(typed_);
  if (keys & key_bit(enter)) {
    submit();
  } else if (keys & key_bit(escape)) {
    typed_.clear();
    const auto back = std::ranges::find(choices, Command::back, &Choice::command);
    if (back != choices.end()) choose(static_cast<int>(back - choices.begin()));
  }
}

void Rpg::type(std::string_view text) {
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    if (typed_.size() < most_typed_bytes && printable(character) == character) {
      typed_ += character;
      cursor_ = scene_ == Scene::name ? 0 : find_choice(menu(), typed_).value_or(cursor_);
    }
  }
}

void Rpg::submit() {
  if (scene_ == Scene::name || trimmed(typed_).empty()) return choose(cursor_);
  const Menu choices = menu();
  const std::string word(trimmed(std::exchange(typed_, {})));
  messages_read_ = messages_;
  // A save's exact name works from any page of the list, and even beside a like one.
  if (scene_ == Scene::load && !parse_integer(word) &&
      std::ranges::count(listings_, word, &Listing::name) > 0) {
    return ask({.kind = Request::Kind::load, .name = word});
  }
  if (const auto index = find_choice(choices, word)) return choose(*index);
  tell(fmt::format("{} is not a choice here. Type a word from the menu, or 1 to {}.", excerpt(word),
                   choices.size()));
}

void Rpg::choose(int index) {
  const Choice choice = menu().at(index);
  messages_read_ = messages_;
  cursor_ = index;
  ask({});  // The player has moved on from whatever storage had yet to answer.
  if (choice.obstacle.empty()) {
    carry_out(choice);
  } else {
    tell(fmt::format("{} cannot choose {}: {}.", hero_->name(), choice.name, choice.obstacle));
  }
  typed_.clear();
}

void Rpg::carry_out(const Choice& choice) {
  switch (choice.command) {
    case Command::create:
      recruit_ = blank_characters().at(choice.index);
      return go(Scene::name);
    case Command::accept_name:
      return accept_name();
    case Command::attack:
      return play_turn({Action::Kind::attack, choice.index});
    case Command::defend:
      return play_turn({Action::Kind::defend});
    case Command::item:
      return play_turn({Action::Kind::item});
    case Command::rest:
      return play_turn({Action::Kind::rest});
    case Command::flee:
      return play_turn({Action::Kind::flee});
    case Command::duel:
      return start_duel();
    case Command::return_to_camp:
      return return_to_camp();
    case Command::sleep:
      hero_->sleep(tuning_);
      streak_ = 0;
      tell(hero_->say("{0} sleeps by the fire, and wakes healed and restocked."));
      return go(Scene::camp);
    case Command::save:
      return ask_to_save(own_save_);
    case Command::replace:
      return ask_to_save(rival_save_);
    case Command::rename:
      return go(Scene::name);
    case Command::list:
      return ask({.kind = Request::Kind::list});
    case Command::load:
      return ask({.kind = Request::Kind::load, .name = choice.name});
    case Command::more:
      page_ = (page_ + 1) % pages();
      return go(Scene::load);
    case Command::title:
      return go(Scene::title);
    case Command::back:
      return recruit_ ? go(Scene::title) : go_home();
    case Command::leave:
      if (has_unsaved_progress()) return go(Scene::leave);
      [[fallthrough]];
    case Command::exit:
      tell(hero_ ? hero_->say("Farewell, {0}.") : "Farewell.");
      progress_.exited = true;
      return go(Scene::exited);
  }
}

void Rpg::accept_name() {
  std::string name(trimmed(typed_));
  if (const std::string fault = name_fault(name); !fault.empty()) {
    return tell(fmt::format("Try again: {}.", fault));
  }
  if (!recruit_) {
    hero_->rename(std::move(name));
    return ask_to_save({});
  }
  recruit_->roll(std::move(name), tuning_, rng_);
  recruit_->train(tuning_.start_level, tuning_);
  adopt(std::move(recruit_));
  tell(hero_->say(hero_->type().voice.greeting));
}

void Rpg::adopt(Fighter hero) {
  hero_ = std::move(hero);
  own_save_.clear();
  streak_ = 0;
  go(Scene::camp);
}

void Rpg::go(Scene scene) {
  scene_ = scene;
  scene_began_ = now_;
  cursor_ = 0;
  if (scene != Scene::name) recruit_ = {};
  if (scene == Scene::result) return;
  opponent_ = {};
  hero_turn_ = opponent_turn_ = {};
}

void Rpg::tell(std::string text) {
  if (log_.size() == most_messages) log_.erase(log_.begin());
  log_.push_back({++messages_, now_, std::move(text)});
}

bool Rpg::has_unsaved_progress() const {
  return hero_ && hero_->stats().wins > 0 && fingerprint(write_save(*hero_)) != own_save_;
}

void Rpg::hash(Hasher& hasher) const {
  hasher.add(rng_, held_, scene_, cursor_, typed_, messages_, hero_, recruit_, streak_);
  hasher.add(opponent_, intent_.kind, intent_.move, turns_, outcome_);
  hasher.add(request_.kind, request_.name, request_.save, request_.replaces, request_began_);
  hasher.add(own_save_, rival_save_, page_, listings_.size());
  for (const Listing& listing : listings_) hasher.add(listing.name);
}

}  // namespace sim::rpg
