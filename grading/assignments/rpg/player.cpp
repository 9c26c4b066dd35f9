#include "grading/assignments/rpg/player.hpp"

#include <algorithm>
#include <array>

#include "sim/core/text.hpp"
#include "sim/games/rpg/bot.hpp"
#include "sim/games/rpg/storage.hpp"

namespace grading::rpg {
namespace {

constexpr int longest_duel = 150;
constexpr int longest_way = 10;  // Choices from one menu to another.

// Words that no game has of its own, and none is the start of another.
constexpr std::array<std::string_view, most_types + 1> names{"Zelvix", "Quorra", "Ymbrel", "Xandro",
                                                             "Uvessa", "Jorvik", "Ostwyn"};

std::string word_for(const sim::Entity& button) {
  return std::string(button.attributes.text("name"));
}

}  // namespace

Player::Player(Lab& lab, std::size_t type, std::uint64_t seed, int most_choices)
    : play_(lab.start(seed)),

      type_(type),
      name_(names.at(type)),
      choices_left_(most_choices) {
  play_.allow_exit();
  await_prompt();
}

void Player::choose(std::string_view word) {
  if (!can_go_on()) return;
  --choices_left_;
  play_.advance({.text = std::string(word) + '\n'}, 1);
  answer_request();
  await_prompt();
}

bool Player::choose_if_offered(std::string_view name) {
  const std::vector<const sim::Entity*> buttons = buttons_of(now());
  const auto button =
      std::ranges::find(buttons, name, [](const sim::Entity* one) { return name_of(*one); });
  if (!can_go_on() || button == buttons.end()) return false;
  choose(word_for(**button));
  return true;
}

bool Player::create() {
  for (int steps = 0; steps < longest_way && scene() != "camp" && scene() != "duel" && move_on();)
    ++steps;
  return !now().fields.text("name").empty();
}

bool Player::get_to_a_duel() {
  for (int steps = 0; steps < longest_way && scene() != "duel" && move_on();) ++steps;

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

void Player::attack() {
  const std::vector<const sim::Entity*> attacks = buttons_of(now(), "attack");
  const std::size_t turn = turn_++;
  if (!attacks.empty()) {
    choose(word_for(*attacks[turn % attacks.size()]));
  } else if (!choose_if_offered("rest") && !choose_if_offered("defend")) {
    choices_left_ = 0;
  }
}

void Player::finish_duel(const std::function<bool()>& stop) {
  for (int turns = 0; turns < longest_duel && is_duelling() && !stop(); ++turns) {
    // The best attack may be one that the game lists and yet refuses.
    if (turns >= longest_duel / 5) {
      attack();
    } else {
      const std::optional<sim::Input> best = sim::rpg::Duellist(0).act(now());
      choose(best ? best->text.substr(0, best->text.size() - 1) : "");
    }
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
      return sim::contains(save->attributes.text("name"), name);
    });
    if (!saves.empty()) {
      choose(word_for(own == saves.end() ? *saves.front() : **own));
    } else if (scene() == "file") {
      choose(name);
    } else if (!choose_if_offered("replace")) {
      return;
    }
  }
}

// One choice on the way to the next duel.
bool Player::move_on() {
  if (!can_go_on()) return false;
  const std::vector<const sim::Entity*> types = buttons_of(now(), "type");
  if (scene() == "name") {
    choose(name_);
    return true;
  }
  if (!types.empty()) {
    types_seen_ = types.size();
    choose(word_for(*types[type_ % types.size()]));
    return true;
  }
  if (scene() == "leave") return choose_if_offered("exit");
  const std::array ways{scene() == "title" ? "new" : "duel", "duel", "continue", "new", "back"};
  return std::ranges::any_of(ways, [&](const char* way) { return choose_if_offered(way); });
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
