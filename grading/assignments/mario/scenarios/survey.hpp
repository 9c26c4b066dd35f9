#pragma once

#include "grading/assignments/mario/player/deeds.hpp"
#include "grading/assignments/mario/player/explorer.hpp"
#include "grading/assignments/mario/source_traces.hpp"
#include "grading/checks/exploration.hpp"

namespace grading::mario {

// How an item was come by.
struct Find {
  Meeting sighting;  // From when it could be taken.
  Pilot taken;
  std::optional<Box> box;  // That it came out of.

  std::uint64_t seed() const { return taken.recording().setup().seed; }
};

// The first box, as it was opened in one game.
struct Opened {
  Recording run;
  std::string gift;
};

// One map, swept once, with the checkpoints that several errands go on from. Each is reached on a
// copy of what the sweep learnt, so that it does not matter which errand asks first.
class Survey {
 public:
  Survey(Explorer map, const SourceTraces& traces);

  const Explorer& map() const { return map_; }
  // See facts.hpp.
  const sim::Fields& facts() const { return facts_; }
  // Where the way to the flag is open only once a certain brick is broken: Mario, just after that.
  const std::optional<Pilot>& at_the_barrier() const { return at_the_barrier_; }
  // The sweep got on only as big Mario.
  bool needs_big_mario() const { return needs_big_mario_; }

  // The first box that Mario can strike, if there is one.
  const std::optional<Box>& first_box();
  // For seeds from 1 on, in turn.
  const Opened& opened_in(std::uint64_t seed);
  // For a super mushroom or a fire flower, in whichever game has one.
  const std::optional<Find>& find(const std::string& kind);

 private:
  template <class Work>
  auto apart(int seconds, Work work);
  std::optional<Find> search_for(const std::string& kind, Explorer& map);
  void note_facts(const SourceTraces& traces);
  bool may_lie_hidden(std::string_view feature);
  bool may_be_in_a_box(std::string_view kind);
  bool may_fire();
  void sweep(bool may_have_a_flag);
  void sweep_as_big_mario(int patience_seconds);

  Explorer map_;
  sim::Fields facts_;
  bool may_have_chance_ = true;
  std::optional<Pilot> at_the_barrier_;
  bool needs_big_mario_ = false;
  Checkpoint<std::optional<Box>> first_box_;
  std::optional<Explorer> way_to_the_box_;
  std::map<std::uint64_t, Checkpoint<Opened>> opened_;
  std::map<std::string, Checkpoint<std::optional<Find>>> finds_;
};

// Takes an item that lies about, or else opens those boxes, one after another, until one gives it.
std::optional<Find> fetch(Explorer& map, Checkpoints from, const std::string& kind,
                          std::vector<Box> boxes);

// What all the scenarios on one submission share; see Lab::exploration.
class Surveys {
 public:
  Surveys(const Program& program, StudentWork& work);

  // Of that level if the program takes one, and else of its own map.
  Survey& of(Lab& lab, const std::string& level);

 private:
  SourceTraces traces_;
  Checkpoint<Handling> on_stage_;  // It is the same in every staged level.
  std::map<std::string, Checkpoint<std::shared_ptr<Survey>>> by_level_;
};

}  // namespace grading::mario
