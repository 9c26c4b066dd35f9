#include "grading/assignments/bomberman/assignment.hpp"

#include <filesystem>

#include "embedded/bomberman_rubric.hpp"
#include "embedded/bomberman_starter.hpp"
#include "grading/assignments/bomberman/expedition.hpp"
#include "grading/assignments/bomberman/judges.hpp"
#include "grading/assignments/bomberman/reader/reader.hpp"
#include "grading/assignments/bomberman/scenarios.hpp"
#include "grading/checks/wpf_course.hpp"
#include "sim/core/text.hpp"
#include "sim/games/bomberman/bomberman.hpp"

namespace grading::bomberman {
namespace {

// A long run may have a doubt somewhere, and only one near a failure matters.
Finding at_its_moment(const Runs& runs, Finding finding) {
  if (!finding.moment) return finding;
  const Tick margin = runs[finding.moment->recording].ticks_in(ending_ms + spread_ms);
  finding.span = {finding.moment->tick - margin, finding.moment->tick + margin};
  return finding;
}

Rule played(const std::string& id, std::string rule, Scenario scenario,
            Finding (*judge)(const Rounds&), std::vector<std::string> needs = {}) {
  return behaviour({.id = id,
                    .rule = std::move(rule),
                    .needs = std::move(needs),
                    .scenario = scenario,
                    .judge = [id, judge](const Evidence& evidence, const sim::Settings&) {
                      const Runs runs(evidence);
                      const std::optional<Finding> crash = crash_in_trying(id, evidence, runs);
                      return crash ? *crash : at_its_moment(runs, judge(rounds_of(runs)));
                    }});
}

Rule timed(std::string id, std::string rule, int ms, Finding (*judge)(const Rounds&, int, int)) {
  return behaviour({.id = std::move(id),
                    .rule = std::move(rule),
                    .needs = {"drop"},
                    .parameters = {{"ms", ms, 100, 4'000, "how long it should take"},
                                   {"tolerance_ms", 250, 100, 2'000, "how far off it may be"}},
                    .scenario = drop_first_bombs,
                    .judge = [judge](const Runs& runs, const sim::Settings& parameters) {
                      return at_its_moment(runs, judge(rounds_of(runs), parameters["ms"],
                                                       parameters["tolerance_ms"]));
                    }});
}

// The handout names no format, so any long text may be the report.
Rule report() {
  Rule rule = required_file("report", "A report is handed in.",
                            {"*.pdf", "*.doc", "*.docx", "*.odt", "*.rtf", "*report*.md"});
  rule.inspection = [find = rule.inspection](const HandIn& hand_in) -> Finding {
    constexpr std::uintmax_t page_bytes = 2'000;
    Finding finding = find(hand_in);
    if (finding.outcome == Finding::Outcome::pass) return finding;
    for (const std::string_view pattern : {"*.md", "*.tex", "*.pages", "*report*", "readme*"}) {
      for (const HandedInFile* file : hand_in.named(pattern)) {
        if (std::filesystem::file_size(file->path) < page_bytes) continue;
        return {Finding::Outcome::review,
                "Check by hand whether " + sim::printable(file->name) + " is the report."};
      }
    }
    return finding;
  };
  return rule;
}

// Only a person with Windows can run it, so this just tells them whether there is one to run.
Rule standalone() {
  return inspection(
      "release", "A standalone .exe, with its resources, runs on Windows as a releasable product.",
      [](const HandIn& hand_in) -> Finding {
        const auto programs = hand_in.named("*.exe");
        return {Finding::Outcome::review,
                programs.empty() ? "Check by hand: no .exe was handed in, and the handout asks for "
                                   "a standalone one."
                                 : "Check by hand: " + sim::printable(programs.front()->name) +
                                       " runs on Windows by itself, as a releasable product."};
      });
}

std::vector<Rule> stage_rules() {
  return {
      played("blocks", "Explosion-proof blocks stand at every second row and column.",
             look_at_stages, judge_blocks),
      played("bricks", "Bricks are placed at random.", look_at_stages, judge_bricks),
      played("safe-corner",
             "No brick is in the top-left corner, or directly right of it or below it.",
             look_at_stages, judge_safe_corner),
      played("player-start", "The player starts in the top-left corner.", look_at_stages,
             judge_player_start),
      played("mob-places", "Mobs start on random empty cells, no two on the same.", look_at_stages,
             judge_mob_places),
      played("mob-types", "There are straight-walk and random-walk mobs.", tell_mobs_apart,
             judge_mob_types),
      played(
          "mob-start",
          "A mob sets off in a random direction that is not a brick or a block, if there is one.",
          look_at_stages, judge_mob_start),
      played("mob-shut-in", "A mob that starts with no way open faces a random way.", shut_mobs_in,
             judge_mob_shut_in),
      played("straight-walk",
             "A straight-walk mob keeps its direction until it hits a brick or a block, and then "
             "turns round.",
             watch_mobs, judge_straight_walk),
      played("random-walk",
             "A random-walk mob does the same, but has a chance to turn at an intersection.",
             watch_mobs, judge_random_walk),
      played("mob-meets-mob", "A mob turns round when it hits another mob.", watch_mobs,
             judge_mob_meets_mob),
  };
}

std::vector<Rule> play_rules() {
  return {
      played("move", "Each arrow key moves the player one cell a move.", walk_about, judge_move),
      played("solid", "The player cannot walk into a block or a brick.", walk_about, judge_solid),
      played("mob-kills", "A mob that hits the player kills them.", meet_a_mob, judge_mob_kills),
      played("drop", "Space drops a bomb, and another once that has gone off.", drop_first_bombs,
             judge_drop),
      played("one-bomb", "At first, only one bomb can be down at a time.", drop_first_bombs,
             judge_one_bomb, {"drop"}),
      timed("fuse", "A bomb goes off after {ms} ms.", 2'000, judge_fuse),
      timed("flame-time", "An explosion lasts {ms} ms.", 1'000, judge_flame_time),
      played("range", "At first, an explosion reaches 1 cell left, right, up and down.",
             drop_first_bombs, judge_range, {"drop"}),
      played("breaks-bricks", "An explosion destroys the brick that it hits.", drop_first_bombs,
             judge_breaks_bricks, {"drop"}),
      played("flame-kills", "An explosion kills the player, for as long as it lasts.",
             stand_in_flames, judge_flame_kills, {"drop"}),
      played("mob-meets-bomb", "A mob turns round when it hits a bomb.", bomb_mobs,
             judge_mob_meets_bomb, {"drop"}),
      played("burns-mobs", "An explosion kills a mob.", bomb_mobs, judge_burns_mobs, {"drop"}),
      played("pick-up", "Stepping on a power-up picks it up.", use_power_ups, judge_pick_up),
      played("range-up", "A range power-up adds 1 to the range.", use_power_ups, judge_range_up,
             {"pick-up", "drop"}),
      played("bomb-up", "A bomb power-up lets the player drop one more bomb.", use_power_ups,
             judge_bomb_up, {"pick-up", "drop"}),
      played("blocked", "An explosion stops at a brick or a block, and leaves the block.",
             use_power_ups, judge_blocked, {"drop"}),
      played("reveal", "Destroying a brick reveals the power-up behind it.", use_power_ups,
             judge_reveal, {"breaks-bricks"}),
      played("burns-power-ups", "An explosion destroys a power-up that lies in the open.",
             use_power_ups, judge_burns_power_ups, {"drop"}),
      played("chain", "A bomb that an explosion hits goes off at once.", use_power_ups, judge_chain,
             {"drop"}),
      played("key", "Stepping on the key picks it up.", try_the_door, judge_key),
      played("locked-door", "The door does nothing without the key.", try_the_door,
             judge_locked_door),
      played("clear", "Stepping on the door with the key clears the stage.", try_the_door,
             judge_clear),
      played("hidden-power-ups", "Power-ups of both types are hidden behind random bricks.",
             dig_up_everything, judge_hidden_power_ups),
      played("hidden-key-door", "One key and one door are hidden behind random bricks.",
             dig_up_everything, judge_hidden_key_and_door),
  };
}

std::vector<Rule> hand_in_rules() {
  return {
      uses_wpf(),
      visual_studio_project(),
      report(),
      manual("report-content",
             "In five pages, the report covers the system's structure (class design, reuse and "
             "patterns), the testing plan, and the difficulties overcome."),
      manual("design", "The design of the code is good."),
      standalone(),
      manual("demonstration", "The final version was demonstrated at a session, for a bonus."),
      manual("part-1-done", "Part I was finished; without it the project earns nothing."),
      manual("part-1", "Give the points earned in Part I; the better of the two parts counts."),
  };
}

}  // namespace

const Definition& definition() {
  static const Definition made{
      .game = &sim::bomberman::info(),
      .rubric = embedded::bomberman_rubric,
      .kit = Kit::csharp,
      .starter = {"Game.cs", embedded::bomberman_starter},
      .frame_ms = 100,
      .rules = concatenated({stage_rules(), play_rules(), hand_in_rules()}),
      .reader = reader_spec()};
  return made;
}

}  // namespace grading::bomberman
