#include "grading/assignments/rpg/findings/survey.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "grading/assignments/rpg/findings/findings.hpp"
#include "grading/assignments/rpg/reader/numbers.hpp"
#include "grading/assignments/rpg/reader/reader.hpp"
#include "grading/checks/doubts.hpp"
#include "grading/checks/student_work.hpp"
#include "grading/checks/wording.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

constexpr int ms_to_read_a_page = 1'000;
// What a doubt may be about.
constexpr std::string_view the_duel = "duel";

const GameReader& reader_of(const Program& program) {
  return dynamic_cast<const GameReader&>(*program.reader());
}

std::vector<std::string> lines_of(const Route& route, const Program& program) {
  const std::unique_ptr<Reader> reader = program.reader()->fork();
  std::vector<std::string> lines;
  for (const sim::InputChange& change : route.inputs.changes()) {
    for (const scene::Event& event : reader->act(change.input, true)) {
      if (event.kind != scene::Event::Kind::line) return lines;
      lines.push_back(event.text);
    }
  }
  return lines;
}

// Why a game had no duel to be found.
Shown obstacle_in(Expedition& trip) {
  const Node *lost = nullptr, *crashed = nullptr, *last = nullptr;
  bool has_a_duel_choice_crashed = false;
  for (const Node& node : trip.map.nodes()) {
    if (node.is_lost() && !lost && !node.uses_a_file(scene::FileUse::Kind::missing)) lost = &node;
    if (node.prompt && (!last || node.depth < 8)) last = &node;
    if (!node.has_crashed() || !node.files.empty() || has_a_duel_choice_crashed) continue;
    // Only a choice that the page itself offered counts against the program.
    if (node.parent &&
        (words_in(node.choice.label).empty() || node.choice.label == node.choice.key))
      continue;
    crashed = &node;
    has_a_duel_choice_crashed =
        !node.parent || sim::index_of({"duel", "start", "new", "type", "attack"},
                                      trip.words.meaning_of(node.choice.label));
  }
  if (crashed) {
    const std::string said = "No duel can be fought. " + crashed->ending();
    return has_a_duel_choice_crashed && !lost && trip.first_duel.is_complete
               ? broken(*crashed, said)
               : unclear(*crashed, said);
  }
  if (lost && lost->has_ended()) return unclear(*lost, "No duel was found. " + lost->ending());
  if (lost && !trip.map.is_spent()) {
    const auto& lines = lost->spot->lines;
    return unclear(*lost, fmt::format("No duel was found: play stopped at {}, which took nothing "
                                      "that was tried. Record a route, or give the hint `answers`.",
                                      sim::excerpt(lines.empty() ? "" : lines.back().shown)));
  }
  return unclear(
      last ? *last : trip.map.start(),
      fmt::format("No duel was found in {} steps: at no menu did a fighter's health fall turn by "
                  "turn. If the game has another word for health, give the hint `words.health`.",
                  trip.map.steps()));
}

// Whether the menu asks whom to strike, or gives several fighters' healths as its choices.
bool offers_targets(const Node& node, const Words& words) {
  if (node.options().size() < 2 || words.meaning_of(node.choice.label) == "item") return false;
  const auto is_a_fighter = [&](const Option& option) {
    return words.meaning_of(option.label) != "item" &&
           std::ranges::any_of(
               numbers_in(without_ornaments(option.label + ' ' + option.detail), words, {}),
               [](const Number& one) { return one.is_a_figure && one.stat == Stat::health; });
  };
  const auto is_a_move = [&](const Option& option) {
    return sim::index_of({"attack", "skill", "defend"}, words.meaning_of(option.label)).has_value();
  };
  if (std::ranges::any_of(node.options(), is_a_move)) return false;
  return words.has(node.prompt->question, "target") ||
         std::ranges::count_if(node.options(), is_a_fighter) >= 2;
}

// Whether two living fighters other than the hero are shown with nothing told in between.
bool lists_opponents(const Account& told) {
  if (!told.last(Side::hero, Stat::health)) return false;
  const Figure* last = nullptr;
  for (const Figure& figure : told.figures) {
    if (figure.stat != Stat::health || figure.side == Side::hero || figure.value <= 0) continue;
    if (last && last->value != figure.value &&
        (last->line != figure.line || last->owner != figure.owner) &&
        std::ranges::none_of(told.sentences, [&](std::size_t line) {
          return line >= last->line && line <= figure.line;
        }))
      return true;
    last = &figure;
  }
  return false;
}

// Turns are measured by one opponent's health, so such a fight is misread.
bool has_several_opponents_at_once(Expedition& trip) {
  std::set<const Prompt*> seen;
  const auto asks_whom = [&](const Node* node) {
    return seen.insert(node->prompt).second && offers_targets(*node, trip.words);
  };
  return std::ranges::any_of(trip.all_turns(), [&](const Turn* turn) {
    if (!trip.fights_itself && asks_whom(turn->from)) return true;
    return turn->goes_on() && (std::ranges::any_of(turn->path, asks_whom) ||
                               lists_opponents(trip.finder.account(turn->to())));
  });
}

// What was shown of one rule, and why that may be wrong.
struct Entry {
  Finding finding;
  const Node* at = nullptr;
  std::vector<Doubt> doubts;
};

Entry undoubted(const Shown& shown) {
  return {{shown.outcome, shown.message}, shown.at};
}

// Everything is explored at once, so a verdict is the same whichever checks are asked for.
class Surveyed {
 public:
  Surveyed(const Program& program, StudentWork& work)
      : map_(reader_of(program).launch(), reader_of(program).words()) {
    for (const Route& route : work.routes()) map_.learn_route(route.seed, lines_of(route, program));
    Expedition trip(map_, work.hand_in());
    is_sure_ = trip.heroes.empty() || trip.is_surely_a_duel();
    if (trip.heroes.empty()) {
      otherwise_ = undoubted(obstacle_in(trip));
      record("types", find_types(trip));
      record("naming", find_naming(trip));
      record("exit", find_exit(trip));
    } else {
      const Turns& duel = trip.heroes.front().career.back().duel;
      sample_ = duel.empty() ? trip.first_duel.found : &duel.back()->to();
      play_for_rules(trip);
    }
    const SavingShown saving = find_saving(trip);
    record("save-load", saving.save_load);
    record("save-own", saving.save_own);
    record("load-at-start", saving.load_at_start);
    if (has_several_opponents_at_once(trip))
      doubt_what_rests_on_duels("A fight has several opponents at once");
    if (trip.has_swapped_the_fighters())
      doubt_what_rests_on_duels("A duel takes the character's wounds off the opponent's health");
    // What the source settles does not rest on how far play got.
    if (trip.traces.is_whole() && !trip.traces.writes_files()) {
      shown_["save-load"] = undoubted(saving.save_load);
      shown_["save-own"] = undoubted(saving.save_own);
      if (!trip.traces.reads_files()) shown_["load-at-start"] = undoubted(saving.load_at_start);
    }
  }

  const Entry& of(std::string_view check) const {
    const auto found = shown_.find(check);
    return found == shown_.end() ? otherwise_ : found->second;
  }
  const Node& sample() {
    const Node* node = &map_.start(most_games + 1);
    for (const Node* step : sample_ ? path_to(*sample_) : Path{}) {
      const Node* next = map_.choose_again(*node, step->choice);
      if (next && step->parent) node = next;
    }
    return *node;
  }
  int steps() const { return map_.steps(); }

 private:
  void play_for_rules(Expedition& trip) {
    // The later ones gain from what the earlier have played.
    const std::vector<std::pair<std::string_view, Shown (*)(Expedition&)>> finders{
        {"types", find_types},
        {"attack", find_attack},
        {"turns", find_turns},
        {"levels", find_levels},
        {"after-combat", find_after_combat},
        {"loop", find_loop},
        {"flee", find_flee},
        {"healing", find_healing},
        {"defend", find_defend},
        {"defeat", find_defeat},
        {"energy", find_energy},
        {"unique-types", find_unique_types},
        {"naming", find_naming},
        {"addressed", find_addressed},
        {"exit", find_exit}};
    for (const auto& [check, find] : finders) record(check, find(trip));
    // No fail stands on the first few duels alone.
    bool has_gone_further = false;
    for (const auto& [check, find] : finders) {
      const Finding::Outcome outcome = heeding_all(of(check).finding, of(check).doubts).outcome;
      const bool may_come_later = check == "energy" || check == "healing" || check == "defend";
      if (outcome == Finding::Outcome::pass ||
          (outcome != Finding::Outcome::fail && !may_come_later))
        continue;
      if (!std::exchange(has_gone_further, true)) trip.go_further();
      record(check, find(trip));
    }
  }

  void record(std::string_view check, const Shown& shown) {
    if (shown.message.empty()) return;
    Entry& entry = shown_[check] = undoubted(shown);
    // A name that is seen to be taken needs no duel.
    if (check != "naming" || shown.outcome != Finding::Outcome::pass)
      entry.finding.rests_on.emplace_back(the_duel);
    if (map_.is_spent())
      entry.doubts.push_back({fmt::format("The game was explored for only {} steps.", most_steps)});
    if (!is_sure_)
      entry.doubts.push_back(
          {"What was taken for a duel may be some other menu.", std::string(the_duel)});
  }

  void doubt_what_rests_on_duels(std::string_view why) {
    for (auto& [check, entry] : shown_) {
      if (sim::index_of({"types", "naming", "exit", "load-at-start"}, check)) continue;
      entry.doubts.push_back({fmt::format("{}, and may have been misread.", why)});
    }
  }

  Map map_;
  std::map<std::string_view, Entry> shown_;
  Entry otherwise_;
  bool is_sure_ = false;

  const Node* sample_ = nullptr;
};

// Plays the one run that leads to the node, so the replay has none of the forks.
Recording run_to(Lab& lab, const Node& node) {
  std::vector<const Spot*> spots;
  for (const Spot* spot = node.spot; spot->before; spot = spot->before) spots.push_back(spot);
  std::ranges::reverse(spots);
  try {
    Play play = lab.start(node.spot->seed);
    play.allow_exit();
    for (const Spot* spot : spots) {
      const scene::Event& cause = spot->cause;
      play.wait(ms_to_read_a_page);
      play.advance(cause.kind == scene::Event::Kind::start
                       ? sim::Input{.data = std::string(restart)}
                       : sim::Input{.text = cause.text + '\n'},
                   1);
    }
    return play;
  } catch (Mishap& mishap) {
    if (!mishap.recording) throw;
    return std::move(*mishap.recording);
  }
}

// To follow "the program".
std::string trouble_after(const Spot& spot, scene::Event event) {
  const bool may_end = event.kind == scene::Event::Kind::end_of_input;
  scene::Stage stage = spot.stage;
  try {
    stage.step({std::move(event)}, 0);
  } catch (const Fault&) {
    const std::string& ending = stage.scene().ending;
    if (ending == "output-limit") return "floods the terminal without end";
    if (ending == "exited") return may_end ? "" : "ends";
    return ending == "crashed" ? "crashes" : ending == "stopped" ? "" : "hangs";
  }
  return {};
}

}  // namespace

Recordings survey(Lab& lab, std::string_view check) {
  const Surveyed& surveyed = lab.exploration<Surveyed>();
  auto [finding, at, doubts] = surveyed.of(check);
  finding.measured.set("steps", surveyed.steps());
  if (heeding_all(finding, doubts).outcome == Finding::Outcome::review)
    add_sentence(finding.message, "Check by hand: " + std::string(rule_placeholder));
  return lab.hand_over({.recordings = at ? Recordings{run_to(lab, *at)} : Recordings{},
                        .doubts = std::move(doubts),
                        .finding = std::move(finding)});
}

Recordings sample_run(Lab& lab) {
  return {run_to(lab, lab.exploration<Surveyed>().sample())};
}

std::vector<std::string> notes_on_bad_input(const Program& program) {
  Map map(reader_of(program).launch(), reader_of(program).words());
  const Node& menu = map.start();
  std::vector<std::string> notes;
  if (!menu.prompt) return notes;
  if (const std::string trouble = trouble_after(*menu.spot, {scene::Event::Kind::line, "z"});
      !trouble.empty())
    notes.push_back(fmt::format("After the letter z at its first menu, the program {}.", trouble));
  if (const std::string trouble = trouble_after(*menu.spot, {scene::Event::Kind::end_of_input});
      !trouble.empty())
    notes.push_back(fmt::format("At the end of its input (Ctrl-D), the program {}.", trouble));
  return notes;
}

}  // namespace grading::rpg
