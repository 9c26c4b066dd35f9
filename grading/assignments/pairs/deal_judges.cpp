// The judges of how a game begins.

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/pairs/judges.hpp"
#include "sim/core/buttons.hpp"
#include "sim/core/text.hpp"

namespace grading::pairs {
namespace {

constexpr std::string_view no_cards = "No entity of the kind `card` was seen.";

// How many cards lie in each row or column, where less than half a card apart is the same one.
std::vector<int> line_lengths(std::vector<const sim::Entity*> cards, int sim::Vector3::*axis) {
  const auto middle = [&](const sim::Entity* card) {
    return card->position.*axis + card->size.*axis / 2;
  };
  std::ranges::sort(cards, {}, middle);
  std::vector<int> lengths;
  int start = 0;
  for (const sim::Entity* card : cards) {
    if (lengths.empty() || middle(card) - start > card->size.*axis / 2) {
      lengths.push_back(0);
      start = middle(card);
    }
    ++lengths.back();
  }
  return lengths;
}

// As they lie when play begins, since they may fly in before that.
const sim::Observation* laid_out(const Run& run) {
  for (const auto& [tick, input] : run.inputs().changes()) {
    if (input.click && entity_under(run.at(tick), *input.click, "card")) return &run.at(tick);
  }
  return run.last().first("card") ? &run.last() : nullptr;
}

// Nothing if it is too soon to tell, or there was nothing to undo.
std::optional<Finding> judge_press(const Run& run, sim::Tick press) {
  const Table before(run.at(press));
  if (before.up.empty()) return std::nullopt;
  sim::Tick deadline = press + run.ticks_in(pause_ms);
  bool were_turned_back = false;
  for (const sim::Observation* seen : run.seen_between(press, press + run.ticks_in(turn_back_ms))) {
    if (seen->tick > deadline) break;
    const Table table(*seen);
    // A new game that shows its faces first is for the check of how a game begins.
    if (table.is_preview_after(before)) deadline = press + run.ticks_in(turn_back_ms);
    if (table.is_dealt() && !table.won) return run.passed("", seen->tick);
    were_turned_back |= table.is_dealt();
  }
  if (deadline > run.length()) return std::nullopt;
  if (were_turned_back) return run.failed("After Restart, the game still shows the win.", deadline);
  const std::string_view stage = before.is_complete()       ? "after a win"
                                 : before.loose.size() == 1 ? "with one card turned"
                                 : before.loose.empty()     ? "after a match"
                                                            : "with two different cards up";
  return run.failed(fmt::format("Restart was pressed {}, and {} s later the cards were not all "
                                "face down.",
                                stage, run.ms(deadline - press) / 1000),
                    deadline);
}

// A rule that is broken in the first game too is its own check's business.
std::optional<Finding> fault_left_by_restart(const Runs& runs) {
  Rounds first;
  Rounds later;
  for (Round& round : rounds_of(runs))
    (round.follows_play ? later : first).push_back(std::move(round));
  for (const auto judge : {judge_flip, judge_pairs, judge_match, judge_mismatch, judge_win}) {
    Finding finding = judge(later);
    if (finding.outcome != Finding::Outcome::fail) continue;
    if (judge(first).outcome != Finding::Outcome::pass) continue;
    finding.message = "Something is left over from the game before Restart. " + finding.message;
    return finding;
  }
  return std::nullopt;
}

}  // namespace

Finding judge_grid(const Runs& runs, const sim::Settings& parameters) {
  for (const Run& run : runs) {
    const sim::Observation* seen = laid_out(run);
    if (!seen) continue;
    const std::vector<const sim::Entity*> cards = cards_in(*seen);
    const std::vector<int> in_rows = line_lengths(cards, &sim::Vector3::y);
    const auto rows = static_cast<int>(in_rows.size());
    const auto columns = static_cast<int>(line_lengths(cards, &sim::Vector3::x).size());
    const int wanted_rows = parameters["rows"];
    const int wanted_columns = parameters["columns"];
    const bool is_full = std::ranges::count(in_rows, columns) == rows;
    const bool fits = std::minmax(rows, columns) == std::minmax(wanted_rows, wanted_columns);
    const std::string layout =
        fmt::format("{} cards lie in {} rows and {} columns", cards.size(), rows, columns);
    return with(is_full && fits ? run.passed(layout + '.', seen->tick)
                                : run.failed(fmt::format("{}; they should fill a grid of {} by {}.",
                                                         layout, wanted_rows, wanted_columns),
                                             seen->tick),
                "cards", std::ssize(cards));
  }
  return not_exercised(std::string(no_cards));
}

Finding judge_face_down(const Runs& runs, const sim::Settings& /*parameters*/) {
  Finding finding = not_exercised(std::string(no_cards));
  for (const Run& run : runs) {
    const auto shown = std::ranges::find_if(
        run.seen(), [](const sim::Observation* seen) { return seen->first("card") != nullptr; });
    if (shown == run.seen().end()) continue;
    if (!(*shown)->first("card")->attributes.find("face_up")) {
      return not_exercised("The cards have no attribute `face_up`.");
    }
    Table table(**shown);
    // What shows until Start is pressed is not yet the game.
    const std::vector<sim::Tick> presses = presses_of(run);
    if (!table.is_dealt() && !presses.empty() && Table(run.at(presses[0])).up == table.up) {
      const auto after = run.seen_between(presses[0], presses[0] + run.ticks_in(flip_ms));
      if (std::ranges::any_of(after, [](const auto* seen) { return Table(*seen).is_dealt(); })) {
        table.up.clear();
      }
    }
    if (!table.is_dealt()) {
      return run.failed(fmt::format("The game begins with {} of its {} cards face up.",
                                    table.up.size(), table.cards),
                        table.tick);
    }
    finding = run.passed("Every card begins face down.", table.tick);
  }
  return finding;
}

Finding judge_pairs(const Rounds& rounds) {
  Finding finding = not_exercised("No game showed the `face` of every card.");
  for (const Round& round : rounds) {
    const Run& run = *round.run;
    std::map<int, std::string> faces;
    std::map<std::string, int> counts;
    for (const Table& table : round.tables) {
      for (const auto& [card, face] : table.up) {
        if (face.empty()) continue;
        const auto [known, is_new] = faces.emplace(card, face);
        if (known->second != face) {
          return run.failed(fmt::format("One card showed {}, and later {}.",
                                        sim::excerpt(known->second), sim::excerpt(face)),
                            table.tick);
        }
        if (is_new && ++counts[face] > 2) {
          return run.failed(fmt::format("A third card shows {}.", sim::excerpt(face)), table.tick);
        }
      }
      if (faces.size() < round.tables[0].cards) continue;
      for (const auto& [face, count] : counts) {
        if (count == 2) continue;
        return run.failed(fmt::format("Only one card shows {}.", sim::excerpt(face)), table.tick);
      }
      finding = with(
          run.passed(fmt::format("The cards make {} different pairs.", counts.size()), table.tick),
          "pairs", std::ssize(counts));
      break;
    }
  }
  return finding;
}

Finding judge_restart(const Runs& runs, const sim::Settings& /*parameters*/) {
  Finding finding = not_exercised("No button named `restart` was pressed while a card was up.");
  int restarts = 0;
  for (const Run& run : runs) {
    for (const sim::Observation* seen : run.seen()) {
      if (seen->fields.flag(restartable, true) || Table(*seen).up.empty()) continue;
      Finding lacking = run.failed("With a card turned, no button begins a new game.", seen->tick);
      lacking.span = {seen->tick, seen->tick};
      return lacking;
    }
    for (const sim::Tick tick : presses_of(run)) {
      const sim::Input input = run.inputs().at(tick);
      const sim::Observation& before = run.at(tick);
      const bool is_restart = sim::find_button(before, "restart")
                                  ? presses(input, before, "restart")
                                  : presses(input, before, "start");
      const std::optional<Finding> one = is_restart ? judge_press(run, tick) : std::nullopt;
      if (!one) continue;
      if (one->outcome == Finding::Outcome::fail) return *one;
      // A restart after a win alone does not show that it works at any time.
      if (!Table(before).is_complete()) finding = *one;
      ++restarts;
    }
  }
  if (std::optional<Finding> fault = fault_left_by_restart(runs)) return *fault;
  if (finding.outcome != Finding::Outcome::pass) return finding;
  finding.message = "Restart begins a new game, even in the middle of one.";
  return with(finding, "restarts", restarts);
}

}  // namespace grading::pairs
