#pragma once

#include "grading/assignments/bomberman/findings.hpp"

namespace grading::bomberman {

// One long play of a student's own stages, which every rule that needs digging shares. It goes from
// errand to errand by what the judges have not yet seen, and takes one back that ends in a death or
// a crash.
class Expedition {
 public:
  Expedition(const Program& /*program*/, StudentWork& /*work*/) {}

  // The first moments of many stages, and longer where mobs may meet.
  const Recordings& glances(Lab& lab);
  // Until the rules of the first bombs have been tried. Throws Mishap if a crash prevents that.
  const Recordings& opening(Lab& lab);
  // To its end. With `glanced` it is for the rules of mobs: the glances follow, and further stages
  // if those are needed, and what repeats another run is left out.
  Recordings whole(Lab& lab, bool glanced = false);
  // Forks from the first moments with a quiet board at which a mob can be got at, a few seconds
  // apart.
  const std::vector<Pilot>& near_mobs(Lab& lab);

  // How a stage goes before any power-up; nothing unless bombs were seen to break bricks.
  std::optional<Pace> digging_pace() const;

  // Adds the crashes that were met, for crash_in_trying.
  Recordings with_crashes(Lab& lab, Recordings runs) const;

 private:
  static constexpr std::size_t stages_glanced = 12;
  static constexpr int most_ms_played = 600'000;
  static constexpr int digging_ms = 150'000;  // For a second key or door, once all else is found.
  static constexpr int leaving_ms = 35'000;   // To fetch the key and go to the door.
  static constexpr int most_opening_bombs = 10;

  enum class Errand {
    dig,
    measure_range,
    try_a_second,
    try_a_third,
    chain,
    burn,
    visit,
    hunt,
    watch,
    leave,
    clear_the_way
  };

  struct Crash {
    std::string rule;
    bool is_sure = false;  // That it is the rule's own.
    Mishap mishap;
  };

  // What has been done on the present stage.
  struct Progress {
    std::map<Errand, int> tries;
    std::map<int, int> visits;       // By an item's cell.
    std::vector<Pilot> checkpoints;  // From before each errand.
    std::int64_t setback_ms = 0;     // When the last one came.
    int delay_ms = 0;                // Before the next errand.
    std::int64_t next_hunt_ms = 0;
    int setbacks = 0;
    int setbacks_in_a_row = 0;
    int idle_errands = 0;
  };

  void play_until(Lab& lab, const std::function<bool(const Findings&)>& is_done);
  bool begin_stage(Lab& lab, const Findings& findings);
  void end_stage();
  static Recordings watch_further(Lab& lab, Recordings runs);
  // Says whether there is more to do on this stage.
  bool run_errand(Pilot& pilot, const Findings& findings);
  bool try_power_ups(Pilot& pilot, const Findings& findings);
  bool visit_an_item(Pilot& pilot, const Findings& findings, bool is_leaving);
  bool see_to_mobs(Pilot& pilot, const Findings& findings, bool is_leaving);
  bool may_try(Errand errand, int most);
  void take_back(const Recording& failed, const Findings& before);
  void note_crash(Mishap mishap);
  Recordings runs_with(const Recording* more) const;

  std::optional<Recordings> glances_;
  std::optional<Recordings> opening_;
  std::optional<Recordings> watched_;
  Recordings stages_;
  Recordings sidelines_;  // Taken back, but they put a rule to the test.
  std::vector<Crash> crashes_;
  std::vector<Pilot> near_mobs_;
  std::optional<Pilot> pilot_;
  Progress progress_;
  Errand errand_ = Errand::dig;
  int stages_begun_ = 0;
  std::int64_t spent_ms_ = 0;
  std::int64_t stage_ms_ = 330'000;  // Less, once a game has been seen to have a time limit.
  bool is_over_ = false;
};

// A failure if the program crashed as that rule was tried, or a review if it may have.
std::optional<Finding> crash_in_trying(const std::string& rule, const Evidence& evidence,
                                       const Runs& runs);

}  // namespace grading::bomberman
