#include "grading/assignments/rpg/explorer/search.hpp"

#include <algorithm>
#include <set>

#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

constexpr int most_squares = 1'500;
constexpr int most_shortcuts = 24;

bool is_a_stride(const Node& node, const Option& option, const Words& words) {
  return node.prompt->is_walked && (option.is_wasd() ? words.meaning_of(option.label).empty()
                                                     : words.has(option.label, "direction"));
}

int reluctance_for(const Option& option, const Errand& errand, const Words& words) {
  const std::string_view meaning = words.meaning_of(option.label);
  if (const auto place = sim::index_of(errand.words, meaning)) return *place == 0 ? 0 : 1;
  if (meaning.empty() || meaning == "yes" || meaning == "continue") return 2;
  return meaning == "exit" || meaning == "flee" || meaning == "load" ? 6 : 4;
}

// Leaves out each loop without which the errand is still done.
const Node* without_detours(Map& map, const Node& from, const Node* found, const Errand& errand) {
  int tries = 0;
  for (std::size_t start = 0;; ++start) {
    const Path path = path_to(*found, &from);
    if (start >= path.size()) return found;
    const Node& fork = *path[start]->parent;
    for (std::size_t end = path.size() - 1; end > start && !fork.prompt->is_walked; --end) {
      if (path[end]->parent->place() != fork.place()) continue;
      if (++tries > most_shortcuts) return found;
      const Node* other = map.follow(fork, {path.begin() + end, path.end()});
      if (!other || !(other = errand.goal(*other)) || other->depth <= fork.depth) continue;
      found = other;
      break;
    }
  }
}

class Search {
 public:
  Search(Map& map, const Errand& errand) : map_(map), errand_(errand) {}

  Outcome run(const Node& from) {
    if (const Node* found = errand_.goal(from)) return {found};
    offer(from);
    bool is_understood = !from.is_lost();
    int choices = 0, strides = 0;
    while (Choice* choice = least_used()) {
      if (choices >= errand_.most_choices || strides >= most_squares || map_.is_spent()) return {};
      const auto [node, option, order] = choice->offers.back();
      choice->offers.pop_back();
      ++(choice->is_a_stride ? strides : choices);
      if (!choice->is_a_stride) ++choice->uses;
      const Node& next = map_.choose(*node, *option);
      if (const Node* found = errand_.goal(next)) {
        if (found->depth <= from.depth) return {&from};
        return {without_detours(map_, from, found, errand_)};
      }
      // A game may ask for ever for a save that is not there.
      is_understood &= !next.is_lost() || next.uses_a_file(scene::FileUse::Kind::missing);
      if (next.prompt && errand_.may_pass(next)) offer(next);
    }
    return {.is_complete = is_understood};
  }

 private:
  struct Offer {
    const Node* node = nullptr;
    const Option* option = nullptr;
    int order = 0;
  };

  // One option of one menu, with the nodes at which it is still to be tried.
  struct Choice {
    std::vector<Offer> offers;
    int reluctance = 0;
    int uses = 0;
    bool is_a_stride = false;
  };

  void offer(const Node& node) {
    if (!node.prompt) return;
    // A square that has been seen is walked from again only in the hope of a chance meeting.
    const bool is_stale = node.prompt->is_walked && !squares_.insert(node.spot->text_hash).second;
    const std::string heading = node.prompt->is_walked ? "" : map_.heading_of(node);
    for (auto option = node.options().rbegin(); option != node.options().rend(); ++option) {
      const bool walks = is_a_stride(node, *option, map_.words());
      if (is_stale && !walks) continue;
      const auto [place, is_new] =
          choices_.try_emplace({node.place(), heading + without_digits(option->label) +
                                                  option->key + (is_stale ? " again" : "")});
      Choice& choice = place->second;
      if (is_new) {
        choice.is_a_stride = walks && !is_stale;
        choice.reluctance = is_stale ? 8
                            : walks  ? 3
                                     : reluctance_for(*option, errand_, map_.words());
      }
      // A walk goes straight on for as long as it can.
      const bool is_ahead = choice.is_a_stride && option->key == node.choice.key;
      choice.offers.push_back({&node, &*option, ++order_ + (is_ahead ? 16 : 0)});
    }
    order_ += 16;
  }

  // Of equals, the one at the newest node, which costs no fork.
  Choice* least_used() {
    const auto rank = [](const Choice& one) {
      return std::pair(one.uses * 2 + one.reluctance, -one.offers.back().order);
    };
    Choice* best = nullptr;
    for (auto& [name, choice] : choices_) {
      if (choice.offers.empty() || choice.uses >= errand_.most_uses) continue;
      if (!best || rank(choice) < rank(*best)) best = &choice;
    }
    return best;
  }

  Map& map_;
  const Errand& errand_;
  std::map<std::pair<std::string_view, std::string>, Choice> choices_;
  std::set<std::size_t> squares_;
  int order_ = 0;
};

}  // namespace

Outcome search(Map& map, const Node& from, const Errand& errand) {
  return Search(map, errand).run(from);
}

std::function<const Node*(const Node&)> where(std::function<bool(const Node&)> holds) {
  return [holds = std::move(holds)](const Node& node) { return holds(node) ? &node : nullptr; };
}

}  // namespace grading::rpg
