#include "grading/assignments/rpg/player.hpp"

#include <algorithm>
#include <array>

#include "sim/games/rpg/bot.hpp"
#include "sim/games/rpg/storage.hpp"

namespace grading::rpg {
namespace {

constexpr int longest_duel = 150;
constexpr int longest_way = 10;  // Choices from one menu to another.
constexpr int most_follow_ups = 40;
constexpr int pause_ms = 600;  // For whoever watches a replay of text.

// Words that no game has of its own, and none is the start of another.
constexpr std::array<std::string_view, most_types + 1> names{"Zelvix", "Quorra", "Ymbrel", "Xandro",
                                                             "Uvessa", "Jorvik", "Ostwyn"};

const sim::Entity* button_called(const sim::Observation& seen, std::string_view name) {
  const sim::Entity* found = nullptr;
  for (const sim::Entity* button : buttons_of(seen)) {
    if (name_of(*button) == name) return button;
    if (button->attributes.text("also") == name) found = button;
  }
  return found;
}

}  // namespace

Player::Player(Lab& lab, std::size_t type, std::uint64_t seed, int most_choices)
    : play_(lab.start(seed)),
      can_restart_(lab.takes(grading::restart)),
      type_(type),
      name_(names.at(type)),
      choices_left_(most_choices) {
  play_.allow_exit();
  await_prompt();
  answer_questions(false);
}

void Player::type(std::string_view line) {
  const std::string text = std::string(line) + '\n';
  if (is_unsure_of(the_choices)) play_.wait(pause_ms);
  play_.advance({.text = text}, 1);
  answer_request();
  await_prompt();
}

void Player::choose(std::string_view word) {
  if (!can_go_on()) return;
  --choices_left_;
  type(word);
  answer_questions(false);
  const sim::Entity* status =
      is_unsure_of(the_variables) ? button_called(now(), "status") : nullptr;
  if (status && can_go_on() &&
      (scene() == "camp" || (scene() == "duel" && !now().fields.find("health")))) {
    type(key_of(*status));
    answer_questions(true);
  }
}

void Player::answer_questions(bool is_looking) {
  for (int count = 0; is_unsure_of(the_choices) && scene() == "question" && can_go_on(); ++count) {
    if (count == most_follow_ups || buttons_of(now()).empty()) {
      choices_left_ = 0;
      return;
    }
    const std::vector<const sim::Entity*> attacks = buttons_of(now(), "attack");
    std::vector<const sim::Entity*> options = attacks.empty() ? buttons_of(now()) : attacks;
    const sim::Entity* back = button_called(now(), "back");
    if (options.size() > 1) std::erase(options, back);
    const auto selected = std::ranges::find_if(
        options, [](const sim::Entity* option) { return option->attributes.flag("selected"); });
    const sim::Entity* taken =
        options[((attacks.empty() ? 0 : variety_) + count / 2) % options.size()];
    if (selected != options.end() && count < 4) taken = *selected;
    if (back && (is_looking || count >= 4)) taken = back;
    type(key_of(*taken));
  }
}

bool Player::choose_if_offered(std::string_view name) {
  const sim::Entity* button = can_go_on() ? button_called(now(), name) : nullptr;
  if (button) choose(key_of(*button));
  return button != nullptr;
}

bool Player::create() {
  for (int steps = 0; steps < longest_way && scene() != "camp" && scene() != "duel" && move_on();)
    ++steps;
  return !now().fields.text("name").empty();
}

bool Player::get_to_a_duel() {
  for (int steps = 0; steps < longest_way && scene() != "duel" && move_on();) ++steps;
  if (is_duelling()) tries_.clear();
  return is_duelling();
}

bool Player::get_to(std::string_view name) {
  for (int steps = 0; steps < longest_way && can_go_on(); ++steps) {
    if (choose_if_offered(name)) return true;
    if (scene() == "duel") {
      finish_duel([&] { return offers(now(), name); });
    } else if (!(name == "exit" && scene() == "camp" && choose_if_offered("back")) && !move_on()) {
      break;
    }
  }
  return false;
}

bool Player::restart() {
  if (!can_restart_) return false;
  play_.wait(pause_ms);
  play_.advance({.data = std::string(grading::restart)}, 1);
  choices_left_ = std::max(choices_left_, longest_duel);
  tries_.clear();
  answer_questions(false);
  return true;
}

void Player::attack_with(std::size_t number) {
  const std::vector<const sim::Entity*> attacks = buttons_of(now(), "attack");
  const bool is_spent = now().fields.text("setback") == "lacking";
  if ((attacks.empty() || is_spent) && choose_if_offered("rest")) return;
  if (attacks.empty()) {
    if (!choose_if_offered("defend")) choices_left_ = 0;
    return;
  }
  if (is_spent) number += ++turn_;
  variety_ = number / attacks.size();
  choose(key_of(*attacks[number % attacks.size()]));
}

void Player::attack() {
  attack_with(turn_++);
}

void Player::finish_duel(const std::function<bool()>& stop) {
  bool has_healed = false;
  for (int turns = 0; turns < longest_duel && is_duelling() && !stop(); ++turns) {
    // The best attack may be one that the game lists and yet refuses.
    if (turns >= longest_duel / (is_unsure_of(the_choices) ? 2 : 5)) {
      attack();
    } else if (!is_unsure_of(the_choices)) {
      const std::optional<sim::Input> best = sim::rpg::Duellist(0).act(now());
      choose(best ? best->text.substr(0, best->text.size() - 1) : "");
    } else if (is_hurt(now(), 30) && !has_healed && choose_if_offered("item")) {
      has_healed = true;
    } else {
      attack_with(favourite_);
    }
    if (!is_unsure_of(the_outcome) || outcome() == "none") continue;
    if (outcome() == "lost") ++favourite_;
    return;
  }
}

void Player::leave_result() {
  if (scene() == "result") move_on();
}

void Player::change_character() {
  type_ = (type_ + 1) % std::max<std::size_t>(types_seen_, 1);
  name_ = names.back();
}

void Player::name_the_save(std::string_view name) {
  for (int steps = 0; steps < 3; ++steps) {
    const std::vector<const sim::Entity*> saves = buttons_of(now(), "save");
    const auto own = std::ranges::find_if(saves, [&](const sim::Entity* save) {
      return save->attributes.text("name").find(name) != std::string_view::npos;
    });
    if (!saves.empty()) {
      choose(key_of(own == saves.end() ? *saves.front() : **own));
    } else if (scene() == "file") {
      choose(std::string(name) + (steps > 0 && is_unsure_of(the_saves) ? ".txt" : ""));
    } else if (!choose_if_offered("replace")) {
      return;
    }
  }
}

// One choice on the way to the next duel.
bool Player::move_on() {
  if (!can_go_on()) return false;
  const std::vector<const sim::Entity*> types = buttons_of(now(), "type");
  if (scene() == "name" || (scene() == "file" && is_unsure_of(the_saves))) {
    choose(name_);
    return true;
  }
  if (!types.empty()) {
    types_seen_ = types.size();
    choose(key_of(*types[type_ % types.size()]));
    return true;
  }
  if (scene() == "leave") return choose_if_offered("exit");
  std::vector<const sim::Entity*> ways;
  std::string menu;
  for (const char* name :
       {scene() == "title" ? "new" : "duel", "duel", "continue", "new", "back"}) {
    const sim::Entity* button = button_called(now(), name);
    if (button && std::ranges::count(ways, button) == 0) ways.push_back(button);
  }
  // Where the likely way has led nowhere, as for a hero who is dead, the others are tried.
  for (const sim::Entity* button : buttons_of(now())) {
    menu += name_of(*button);
    if (button->attributes.text("might_be") == "anything" && name_of(*button) != "exit")
      ways.push_back(button);
  }
  if (ways.empty()) return false;
  const std::size_t tried = is_unsure_of(the_choices) ? tries_[menu + std::string(scene())]++ : 0;
  choose(key_of(*ways[tried / 2 % ways.size()]));
  return true;
}

void Player::await_prompt() {
  const auto is_asking = [](const sim::Observation& seen) {
    const std::string_view scene = scene_of(seen);
    return scene == "name" || scene == "file" || scene == "exited" || !buttons_of(seen).empty();
  };
  if (!play_.wait_until(is_asking, 10'000)) choices_left_ = 0;
}

void Player::answer_request() {
  using sim::rpg::Answer;
  using Asked = sim::rpg::Request::Kind;
  const auto request = sim::rpg::Request::shown_in(now().fields);
  if (request.kind == Asked::none || has_exited(now())) return;
  Answer answer{.text = "there is no such save"};
  if (request.kind == Asked::save) {
    saves_[request.name] = request.save;
    answer = {Answer::Kind::saved};
  } else if (request.kind == Asked::list) {
    answer = {Answer::Kind::list};
    for (const auto& [name, save] : saves_) answer.listings.push_back({name});
  } else if (saves_.contains(request.name)) {
    answer = {Answer::Kind::loaded, saves_[request.name]};
  }
  play_.advance({.data = answer.encode()}, 1);
}

}  // namespace grading::rpg
