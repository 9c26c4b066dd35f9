#include "sim/core/lurd.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace sim {
namespace {

constexpr std::size_t most_moves = 250'000;
constexpr std::size_t deepest_group = 32;

struct Group {
  std::size_t start = 0;
  std::size_t times = 1;
};

// Makes what stands from the group's start appear as often as it asks.
void repeat_tail(std::string& moves, Group group) {
  const std::size_t length = moves.size() - group.start;
  if (group.start + length * group.times > most_moves) {
    throw InputError(fmt::format("more than {} moves", most_moves));
  }
  for (std::size_t i = 1; i < group.times && length > 0; ++i) {
    moves += moves.substr(group.start, length);
  }
}

}  // namespace

std::string expand_lurd(std::string_view notation) {
  std::string moves;
  std::vector<Group> open;
  std::size_t count = 0;  // 0 while none is pending.
  const auto take_group = [&] {
    const Group group{moves.size(), std::max<std::size_t>(count, 1)};
    count = 0;
    return group;
  };
  const std::string letters = lower_case(notation);
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const char letter = letters[i];
    if (letter == ' ' || letter == '\t' || letter == '\n') continue;
    if (letter >= '0' && letter <= '9') {
      count = std::min(count * 10 + (letter - '0'), most_moves + 1);
      if (count == 0) throw InputError("a count in the moves cannot start with 0");
    } else if (!lurd_key(letter).empty()) {
      const Group group = take_group();
      moves += letter;
      repeat_tail(moves, group);
    } else if (letter == '(') {
      if (open.size() == deepest_group) {
        throw InputError(fmt::format("brackets nest {} deep at the most", deepest_group));
      }
      open.push_back(take_group());
    } else if (letter == ')') {
      if (count > 0) break;
      if (open.empty()) throw InputError("a ')' in the moves has no '('");
      repeat_tail(moves, open.back());
      open.pop_back();
    } else {
      std::string_view rest = notation.substr(i);
      throw InputError(fmt::format("{} is not a move; use l, u, r, d, counts and brackets",
                                   excerpt(take_character(rest))));
    }
  }
  if (count > 0) throw InputError("a count in the moves has nothing after it to repeat");
  if (!open.empty()) throw InputError("a '(' in the moves has no ')'");
  return moves;
}

std::string_view lurd_key(char move) {
  switch (move) {
    case 'l':
      return "left";
    case 'u':
      return "up";
    case 'r':
      return "right";
    case 'd':
      return "down";
    default:
      return {};
  }
}

}  // namespace sim
