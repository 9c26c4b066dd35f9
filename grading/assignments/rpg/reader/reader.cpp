#include "grading/assignments/rpg/reader/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grading/assignments/rpg/reader/choices.hpp"
#include "grading/assignments/rpg/reader/narrative.hpp"
#include "grading/assignments/rpg/steps.hpp"
#include "grading/reading/terminal_reader.hpp"
#include "sim/core/text.hpp"
#include "sim/games/rpg/rpg.hpp"

namespace grading::rpg {
namespace {

constexpr std::size_t most_messages = 60;
constexpr std::size_t most_variables = 40;
constexpr std::size_t most_choices = 40;
constexpr std::string_view opponents_name = "Grumbol";

struct Hero {
  bool exists = false;
  bool has_fought = false;
  bool was_loaded = false;
  std::string name;
  std::string type;
  std::int64_t full_health = 0;  // As far as it has been seen.
  std::int64_t new_levels = 0;
};

// What has been read since the last choice that was no follow-up.
struct Turn {
  Choice choice;
  std::string scene;  // In which it was made.
  sim::Fields hero, variables, opponent;
  std::string outcome;
  std::string setback;
  std::int64_t opponent_health_before = 0;
  std::int64_t damage = 0;
  bool is_from_a_sheet = false;
  bool has_new_level = false;
  bool tells_of_flight = false;
  bool has_reply = false;  // The opponent has had its say.
};

std::vector<Line> new_lines(const scene::Scene& page) {
  std::vector<Line> lines;
  for (std::size_t row = page.first_new; row < page.nodes.size(); ++row) {
    std::string text = plain(page.nodes[row].look->text);
    // Not a picture or a rule.
    const auto letters = std::ranges::count_if(text, is_letter);
    const bool has_digits = std::ranges::any_of(text, is_digit);
    if (letters < 2 && !has_digits) continue;
    lines.push_back({std::string(sim::trimmed(page.nodes[row].look->text)), std::move(text),
                     static_cast<int>(row)});
  }
  return lines;
}

std::string labels_of(const Menu& menu) {
  std::string labels;
  for (const Option& option : menu.options) labels += option.label + '\n';
  return labels;
}

Prompt follow_up(std::string key, bool is_a_guess = false) {
  return {.choices = {{.option = {.key = std::move(key), .row = -1},
                       .name = "continue",
                       .role = "option"}},
          .is_a_guess = is_a_guess};
}

// Text shows only some of a game, and in its own words, so these hold at all times.
const std::vector<Doubt>& limits_of_text() {
  static const std::vector<Doubt> doubts{
      {"What each choice does is guessed from its words.", std::string(the_choices), true},
      {"How a duel went is read from what the game said.", std::string(the_outcome), true},
      {"A number is known only as the game last printed it.", std::string(the_variables), true},
      {"What is saved is known only by the files that appear.", std::string(the_saves), true}};
  return doubts;
}

class GameReader final : public TerminalReader {
 public:
  explicit GameReader(std::shared_ptr<const Words> words)
      : TerminalReader(sim::rpg::info().key("enter")),
        shared_words_(std::move(words)),
        words_(*shared_words_) {}

  std::unique_ptr<Reader> fork() const override { return std::make_unique<GameReader>(*this); }

 private:
  bool invites(std::string_view typed) const override {
    return guesses_ == 0 && (prompt_.choices.empty() || choice_for(typed) != nullptr);
  }

  Reading read_page(const scene::Scene& page, const scene::Event& cause) override {
    const bool was_offered = choice_for(cause.text) != nullptr;
    if (cause.kind == scene::Event::Kind::start) {
      hero_ = {};
      turn_ = {};
      prompt_ = last_menu_ = {};
      is_looking_ = false;
    } else {
      take(cause.text);
    }
    const std::vector<Line> lines = new_lines(page);
    Menu menu =
        page.end ? Menu{.first = lines.size(), .end = lines.size()} : find_menu(lines, words_);
    if (menu.options.size() > most_choices) menu.options.resize(most_choices);
    std::optional<Prompt> asked = page.end ? Prompt{"exited"} : open_question(lines, menu);
    if (asked) menu.first = menu.end = lines.size();

    sim::Observation seen;
    tells_of_blows_ = false;
    read_text(lines, menu, seen);
    const bool was_refused = turn_.setback == "invalid" && was_offered;
    guesses_ += was_refused ? 1 : 0;
    wants_lower_case_ |= was_refused;
    prompt_ = asked                  ? *asked
              : menu.options.empty() ? bare_prompt(page, cause, lines)
                                     : read_menu(lines, menu);
    for (Choice& choice : prompt_.choices) {
      if (wants_lower_case_ && choice.role != "option")
        choice.option.key = sim::lower_case(choice.option.key);
    }
    guesses_ += prompt_.is_a_guess ? 1 : 0;
    if (prompt_.scene != "question") arrive();
    note_file(page.files);
    show(seen, lines);
    Reading now{std::move(seen), limits_of_text()};
    if (guesses_ > 0) now.doubts.push_back({"Not all of the game's questions were understood."});
    return now;
  }

  const Choice* choice_for(std::string_view typed) const {
    const std::string key = sim::lower_case(sim::trimmed(typed));
    for (const Choice& choice : prompt_.choices) {
      if (sim::lower_case(choice.option.key) == key) return &choice;
    }
    return nullptr;
  }

  void take(const std::string& typed) {
    const Choice* choice = choice_for(typed);
    if (prompt_.scene == "question" || prompt_.scene == "file") return;
    if (choice && choice->name == "status") {
      turn_.hero = turn_.variables = {};
      turn_.is_from_a_sheet = is_looking_ = true;
      return;
    }
    is_looking_ = false;
    const std::int64_t opponent_health =
        turn_.outcome.empty() ? turn_.opponent.number("health") : 0;
    if (prompt_.scene != "duel" || !turn_.outcome.empty()) cast_.opponent.clear();
    turn_ = {.choice = choice ? *choice : Choice{},
             .scene = prompt_.scene,
             .opponent_health_before = opponent_health};
    const bool is_new = turn_.choice.role == "type" || prompt_.scene == "name";
    if (turn_.choice.name == "new" || (is_new && (hero_.has_fought || hero_.was_loaded)))
      hero_ = {};
    if (prompt_.scene == "name") {
      hero_.name = sim::trimmed(typed);
      own_words_.push_back(plain(hero_.name));
      names_.push_back(hero_.name);
    } else if (turn_.choice.role == "type") {
      hero_.type = turn_.choice.name;
      types_menu_ = last_labels_;
      own_words_.push_back(hero_.type);
    } else if (turn_.choice.name == "load") {
      before_loading_ = std::exchange(hero_, {.was_loaded = true});
    }
    hero_.exists |= is_new;
    hero_.has_fought |=
        prompt_.scene == "duel" ||
        (prompt_.scene == "camp" && turn_.choice.name == "duel" && !hero_.name.empty());
  }

  // One that takes no choice from a menu, even if something above it looks like one.
  std::optional<Prompt> open_question(const std::vector<Line>& lines, const Menu& menu) const {
    if (lines.empty()) return std::nullopt;
    const std::string& last = lines.back().text;
    if (const auto answer = words_.answer_to(last)) return follow_up(*answer);
    if (!menu.options.empty() && menu.end == lines.size()) return std::nullopt;
    const bool names_a_name = words_.has(last, "name") && !gives_a_value(last);
    const bool is_numbered = !menu.options.empty() && is_digit(menu.options[0].key[0]);
    if (is_numbered &&
        (names_a_name ? find_phrase(last, "number").has_value() : words_.has(last, "choosing"))) {
      return std::nullopt;
    }
    if (words_.has(last, "pause") && !names_a_name && !words_.has(last, "file"))
      return follow_up("");
    const bool asks_a_name = names_a_name && (asks(last) || menu.options.empty());
    const bool is_about_saves = turn_.choice.name == "save" || turn_.choice.name == "load";
    const bool is_next =
        prompt_.scene != "question" && prompt_.scene != "file" && turn_.setback.empty();
    if (is_about_saves && menu.options.empty() && asks(last) && last != last_menu_prompt_ &&
        (is_next || words_.has(last, "file"))) {
      return Prompt{"file"};
    }
    if (!asks_a_name) return std::nullopt;
    if (is_about_saves && turn_.setback.empty()) return Prompt{"file"};
    const bool is_named = !hero_.name.empty() && !hero_.has_fought && turn_.scene != "name";
    if (words_.has(last, "foe") || is_named) return follow_up(std::string(opponents_name));
    return Prompt{"name"};
  }

  bool asks(std::string_view line) const {
    return sim::trimmed(line).ends_with(':') || sim::trimmed(line).ends_with('>') ||
           line.find('?') != std::string_view::npos || words_.has(line, "verb");
  }

  static bool gives_a_value(std::string_view line) {
    const std::size_t colon = line.rfind(':');
    return colon != std::string_view::npos && !bare(line.substr(colon + 1)).empty() &&
           line.find('(') == std::string_view::npos;
  }

  void read_text(const std::vector<Line>& lines, const Menu& menu, sim::Observation& seen) {
    const bool is_peaceful =
        is_looking_ ? last_scene_ != "duel" : turn_.scene == "camp" && turn_.choice.name != "duel";
    for (const Line& line : lines) recognise_hero(line.text);
    cast_.hero = plain(hero_.name);
    cast_.hero_type = hero_.type;
    Narrative narrative(words_, cast_, !is_peaceful);
    for (std::size_t index = 0; index < lines.size(); ++index) {
      const Line& line = lines[index];
      if ((index >= menu.first && index < menu.end) || is_an_item_of_a_list(line.text)) continue;
      std::string read_as = keep_figures(narrative.read_figures(line.text));
      const bool is_only_figures = !read_as.empty() && !words_.has(line.text, "blow");
      tells_of_blows_ |= !read_as.empty() || damage_in(line.text, words_) > 0;
      if (is_a_turn()) {
        turn_.has_reply |= !is_only_figures && narrative.is_a_reply(line.text, index == 0);
        if (const std::string event = read_event(line.text, narrative); !event.empty())
          read_as = event;
      }
      if (!turn_.has_reply && !is_looking_) note_setback(line.text);
      if (seen.entities.size() == most_messages) continue;
      const bool is_a_prompt = index + 1 >= menu.first && asks(line.text);
      const bool is_own = is_a_turn() && !turn_.has_reply && turn_.outcome.empty();
      sim::Fields& message = seen.add(1000 + told_++, "message", {}, {}).attributes;
      message.set("text", line.shown);
      message.set("new", true);
      message.set("about", is_only_figures || is_a_prompt || is_looking_ ? "state"
                           : is_own                                      ? "move"
                                                                         : "other");
      message.set("row", line.row);
      if (!read_as.empty()) message.set("read_as", read_as);
    }
  }

  bool is_a_turn() const { return turn_.scene == "duel" && !is_looking_; }

  // Both give what they made of the line, for a person to check.
  std::string keep_figures(const std::vector<Figure>& figures) {
    std::string read_as;
    for (const Figure& figure : figures) {
      if (!hero_.exists && !hero_.was_loaded) break;
      keep(figure);
      if (figure.name.starts_with("max_")) continue;
      read_as += fmt::format("{}{}{} {}", read_as.empty() ? "" : ", ",
                             figure.side == Side::hero ? "" : "opponent's ",
                             figure.name.empty() ? figure.label : figure.name, figure.value);
    }
    return read_as;
  }

  std::string read_event(std::string_view line, const Narrative& narrative) {
    if (turn_.outcome.empty()) {
      if (!turn_.has_reply) turn_.damage += damage_in(line, words_);
      turn_.tells_of_flight |= turn_.choice.name == "flee" && words_.has(line, "fled");
      turn_.outcome = narrative.outcome_in(line);
      if (!turn_.outcome.empty()) return "the duel is " + turn_.outcome;
    }
    if (!narrative.tells_of_a_new_level(line) || std::exchange(turn_.has_new_level, true))
      return {};
    ++hero_.new_levels;
    return "a new level";
  }

  void recognise_hero(std::string_view line) {
    if (!hero_.was_loaded || !hero_.name.empty()) return;
    for (const std::string& name : names_) {
      if (find_phrase(line, plain(name)) && !words_.has(line, "file")) hero_.name = name;
    }
  }

  void keep(const Figure& figure) {
    const bool is_heros = figure.side == Side::hero;
    sim::Fields& fields = is_heros ? turn_.hero : turn_.opponent;
    // The next opponent may be shown straight after the last has fallen.
    if (!is_heros && figure.name == "health" && fields.number("health", 1) <= 0) return;
    if (!figure.name.empty()) fields.set(figure.name, figure.value);
    const bool is_common = !figure.name.empty() && !figure.name.ends_with("energy");
    if (is_heros && !is_common && turn_.variables.size() < most_variables) {
      turn_.variables.set(figure.label, figure.value);
    }
    if (!is_heros) return;
    if (figure.name == "max_health") hero_.full_health = figure.value;
    if (figure.name == "health" &&
        (hero_.full_health > 0 || !(hero_.has_fought || hero_.was_loaded))) {
      hero_.full_health = std::max(hero_.full_health, figure.value);
    }
  }

  void note_setback(std::string_view line) {
    for (const char* setback : {"invalid", "lacking", "failed"}) {
      if (turn_.setback.empty() && words_.has(line, setback)) turn_.setback = setback;
    }
  }

  Prompt read_menu(const std::vector<Line>& lines, const Menu& menu) {
    std::string question = menu.end < lines.size() ? lines.back().text : "";
    if (menu.end - menu.first == 1) question += ' ' + lines[menu.first].text;
    if (menu.first > 0 && count_words(question) < 5) question += ' ' + lines[menu.first - 1].text;
    last_labels_ = labels_of(menu);
    const Situation situation{
        .action = is_looking_ ? "status" : turn_.choice.name,
        .is_an_attack = is_a_turn() && turn_.choice.role == "attack",
        .was_in_a_duel = is_a_turn(),
        .has_hero =
            hero_.exists || (hero_.was_loaded && (turn_.setback.empty() || before_loading_.exists)),
        .wants_a_type =
            hero_.has_fought || hero_.was_loaded ? last_labels_ == types_menu_ : hero_.type.empty(),
        .has_ended_a_duel = !turn_.outcome.empty(),
        .tells_of_blows = tells_of_blows_,
        .is_known_from_duels = duel_menus_.contains(last_labels_),
        .own_words = own_words_};
    Prompt prompt = interpret(menu, question, situation, words_);
    if (prompt.scene == "duel") duel_menus_.insert(last_labels_);
    if (prompt.scene != "question") {
      last_menu_ = prompt;
      for (Choice& choice : last_menu_.choices) choice.option.row = -1;
      last_menu_.is_a_guess = false;
      last_menu_prompt_ = lines.back().text;
    }
    return prompt;
  }

  // With no menu and no question that is understood.
  Prompt bare_prompt(const scene::Scene& page, const scene::Event& cause,
                     const std::vector<Line>& lines) {
    const std::string last = lines.empty() ? "" : lines.back().text;
    const bool is_asked = asks(last) || sim::trimmed(page.nodes.back().look->text).ends_with('>');
    const bool is_same_menu =
        !last_menu_.choices.empty() &&
        (turn_.setback == "invalid" || (!lines.empty() && last == last_menu_prompt_));
    if (is_same_menu && prompt_.scene != "name" && prompt_.scene != "file") {
      // If it only asks again, the question may never have belonged to the menu.
      last_menu_.is_a_guess = lines.size() == 1 && turn_.setback.empty();
      return last_menu_;
    }
    // An empty line ends a pause, and does no harm to a game that is waiting for a word.
    const bool was_ignored =
        cause.kind != scene::Event::Kind::start && cause.text.empty() && lines.empty();
    ignored_lines_ = was_ignored ? ignored_lines_ + 1 : 0;
    // Unless that word is a name.
    const bool may_be_a_name = hero_.name.empty() && !hero_.has_fought && !lines.empty();
    if (ignored_lines_ < 2 && (!is_asked || was_ignored)) return follow_up("", may_be_a_name);
    return follow_up("1", true);
  }

  // At a menu or a question of the game's own, after any follow-ups.
  void arrive() {
    const std::string& scene = prompt_.scene;
    if (scene == "file") return;
    if (turn_.choice.name == "load" && !is_looking_ && !turn_.setback.empty())
      hero_ = before_loading_;
    if (scene == "title" && (hero_.has_fought || hero_.was_loaded || turn_.scene == "camp"))
      hero_ = {};
    hero_.exists |= scene == "camp" || scene == "duel";
    last_scene_ = scene;
    if (turn_.scene != "duel") return;
    if (turn_.tells_of_flight && turn_.outcome.empty() && turn_.setback.empty() &&
        (scene != "duel" || turn_.opponent.number("health") > turn_.opponent_health_before)) {
      turn_.outcome = "fled";
    }
    if (turn_.outcome.empty() && scene != "duel") {
      if (turn_.opponent.number("health", 1) <= 0) turn_.outcome = "won";
      if (turn_.hero.number("health", 1) <= 0) turn_.outcome = "lost";
    }
    // Few games show the health of a fallen opponent, but the last blow may account for it.
    if (turn_.outcome == "won" && !turn_.opponent.find("health") &&
        turn_.opponent_health_before > 0 && turn_.damage >= turn_.opponent_health_before) {
      turn_.opponent.set("health", 0);
    }
  }

  void note_file(const std::vector<scene::FileUse>& files) {
    for (const auto& [kind, file] : files) {
      if (kind != scene::FileUse::Kind::written) continue;
      if (file_.empty() || (!hero_.name.empty() && file.find(hero_.name) != std::string::npos))
        file_ = file;
    }
  }

  void show(sim::Observation& seen, const std::vector<Line>& lines) const {
    sim::Fields& fields = seen.fields;
    fields.set("read_from_text", true);  // For the viewer.
    fields.set(energy_is_listed, true);
    fields.set("scene", prompt_.scene);
    fields.set("prompt", lines.empty() ? "" : lines.back().shown);
    fields.set("outcome", turn_.outcome.empty() ? "none" : turn_.outcome);
    if (hero_.exists || !hero_.name.empty())
      fields.set("name", hero_.name.empty() ? std::string(unnamed) : hero_.name);
    if (!hero_.type.empty()) fields.set("type", hero_.type);
    for (const auto& [name, value] : turn_.hero) fields.set(name, value);
    if (turn_.hero.find("health") && !turn_.hero.find("max_health") && hero_.full_health > 0) {
      fields.set("best_health", hero_.full_health);
    }
    if (!cast_.opponent.empty()) fields.set("opponent_name", cast_.opponent);
    for (const auto& [name, value] : turn_.opponent) fields.set("opponent_" + name, value);
    if (hero_.exists) fields.set("new_levels", hero_.new_levels);
    if (turn_.is_from_a_sheet) fields.set("from_a_sheet", true);
    if (!turn_.setback.empty()) fields.set("setback", turn_.setback);
    if (!file_.empty()) fields.set("file", sim::printable(file_));
    if (guesses_ > 0) fields.set("guesses", guesses_);
    if (hero_.exists) seen.add(1, "player", {160, 90}, {140, 170}).attributes = turn_.variables;
    int index = 0;
    for (const Choice& choice : prompt_.choices) {
      const sim::Vector3 place{16 + index % 2 * 468, 380 + index / 2 * 38};
      sim::Fields& button = seen.add(10 + index++, "button", place, {460, 34}).attributes;
      button.set("name", choice.name);
      button.set("role", choice.role);
      button.set("key", choice.option.key);
      if (!choice.also.empty()) button.set("also", choice.also);
      if (!choice.might_be.empty()) button.set("might_be", choice.might_be);
      if (choice.is_selected) button.set("selected", true);
      if (choice.option.row < 0) continue;
      button.set("row", choice.option.row);
      button.set("read_as",
                 choice.option.key + ": " + (choice.role == "command" ? choice.name : choice.role));
    }
  }

  std::shared_ptr<const Words> shared_words_;
  const Words& words_;
  Prompt prompt_;
  Turn turn_;
  Hero hero_;
  Hero before_loading_;
  Cast cast_;
  bool is_looking_ = false;  // At the character's sheet, which is part of the turn before.
  bool tells_of_blows_ = false;
  bool wants_lower_case_ = false;  // It has refused a word as it showed it.
  std::vector<std::string> names_;
  std::vector<std::string> own_words_;
  std::string last_scene_;
  std::string last_labels_;
  std::string types_menu_;
  std::set<std::string> duel_menus_;
  Prompt last_menu_;
  std::string last_menu_prompt_;
  std::string file_;
  int ignored_lines_ = 0;
  int told_ = 0;
  std::int64_t guesses_ = 0;
};

}  // namespace

std::unique_ptr<Reader> make_reader(const sim::Fields& hints) {
  return std::make_unique<GameReader>(std::make_shared<const Words>(hints));
}

}  // namespace grading::rpg
