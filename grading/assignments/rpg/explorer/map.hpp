#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "grading/assignments/rpg/explorer/prompts.hpp"

namespace grading::rpg {

// Where a run has a choice to make, or can go no further. Pauses, names and files lie between
// nodes.
struct Node {
  const Node* parent = nullptr;
  Option choice;  // That led here.
  bool is_a_restart = false;
  const Spot* spot = nullptr;
  const Prompt* prompt = nullptr;  // Null if the run has ended, or is stuck.
  std::vector<Line> lines;         // All that was printed since the choice, but for the menu.
  std::vector<scene::FileUse> files;
  std::vector<std::string> questions;  // That were answered with a name.
  std::string hero_type;               // If one was chosen by a known word.
  std::size_t text_hash = 0;
  int depth = 0;

  bool has_ended() const { return spot->has_ended(); }
  bool has_exited() const { return has_ended() && spot->page().end->kind == Fault::Kind::exit; }
  bool has_crashed() const {
    return has_ended() && spot->page().end->kind == Fault::Kind::breakdown;
  }
  // A sentence on how it ended, which it must have.
  const std::string& ending() const { return spot->page().end.value().detail; }
  // Playgrade could not follow the game from here.
  bool is_lost() const { return !prompt && !has_exited() && !has_crashed(); }
  bool uses_a_file(scene::FileUse::Kind kind) const;
  std::string_view place() const { return prompt ? prompt->place : std::string_view(); }
  const std::vector<Option>& options() const;
  // Whether the words of one of its choices suggest this.
  bool offers(std::string_view meaning, const Words& words) const;
};

using Path = std::vector<const Node*>;

// The nodes after `from`, up to `to`. With no `from`, all since the program first started.
Path path_to(const Node& to, const Node* from = nullptr);

// A game as a tree of choices, which grows as it is asked about.
class Map {
 public:
  Map(scene::Launch launch, const Words& words)
      : words_(words), spots_(std::move(launch)), prompts_(spots_, words) {}

  const Node& start(std::uint64_t seed = 1);
  const Node& choose(const Node& node, const Option& option);
  // By its label, or else by its key. Null if it is not on offer.
  const Node* choose_again(const Node& node, const Option& earlier);
  // As far as the same choices are on offer. Null if they are not all.
  const Node* follow(const Node& from, const Path& earlier);
  const Node& restart(const Node& node);

  // The lines that a person typed. Call it before anything else.
  void learn_route(std::uint64_t seed, const std::vector<std::string>& lines);

  // For a game whose places share a menu, and differ only in what stands over it.
  void go_by_headings(bool is_so) { goes_by_headings_ = is_so; }
  // What tells the node's menu from the same one elsewhere. It is empty in other games.
  std::string heading_of(const Node& node) const;

  const Words& words() const { return words_; }
  const std::deque<Node>& nodes() const { return nodes_; }
  int steps() const { return spots_.steps(); }
  bool is_spent() const { return spots_.is_spent(); }

 private:
  const Node& arrive(Node node, const Spot& first);
  const Spot& answer(Node& node, const Spot& spot, bool is_asked_again);

  const Words& words_;
  Spots spots_;
  Prompts prompts_;
  std::deque<Node> nodes_;
  std::map<const Spot*, const Node*> by_first_spot_;
  bool goes_by_headings_ = false;
};

}  // namespace grading::rpg
