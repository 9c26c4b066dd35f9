#include "grading/builds/mono_swaps.hpp"

#include <algorithm>
#include <vector>

#include "grading/builds/sources.hpp"
#include "grading/source/tokens.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t longest_tuple = 1'000;
constexpr std::size_t most_items = 7;  // That ValueTuple.Create takes.

struct Tuple {
  std::vector<std::string_view> items;  // None unless it is a list in brackets.
  std::size_t end = 0;                  // Of the blanks after it.
};

Tuple tuple_at(std::string_view code, std::size_t start) {
  if (start >= code.size() || code[start] != '(') return {};
  Tuple tuple;
  int depth = 0;
  for (std::size_t at = start, item = start + 1; at < std::min(code.size(), start + longest_tuple);
       ++at) {
    const char letter = code[at];
    if (letter == '"' || letter == ';') break;
    if (letter == '(' || letter == '[') ++depth;
    if (letter == ')' || letter == ']') --depth;
    if (depth > 1 || (depth == 1 && letter != ',')) continue;
    tuple.items.push_back(sim::trimmed(code.substr(item, at - item)));
    item = at + 1;
    if (depth > 0) continue;
    tuple.end = std::min(code.find_first_not_of(blanks, item), code.size());
    return tuple;
  }
  return {};
}

// Whether a value may depend on a target before it. The rest are left, as `null` or a narrow
// constant would lose its type.
bool reads_what_it_writes(const Tuple& targets, const Tuple& values) {
  for (std::size_t later = 1; later < values.items.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const std::string_view target = targets.items[earlier];
      if (contains(values.items[later], target.substr(0, target.find('[')))) {
        return std::ranges::count(values.items, "null") == 0;
      }
    }
  }
  return false;
}

}  // namespace

std::string with_safe_swaps(std::string text) {
  const std::string code = source::without_comments(text);
  for (std::size_t at = code.size();
       at > 0 && (at = code.rfind('(', at - 1)) != std::string::npos;) {
    const Tuple targets = tuple_at(code, at);
    const std::size_t count = targets.items.size();
    if (count < 2 || count > most_items || code.compare(targets.end, 1, "=") != 0) continue;
    const std::size_t start = code.find_first_not_of(blanks, targets.end + 1);
    const Tuple values = tuple_at(code, start);
    if (values.items.size() == count && reads_what_it_writes(targets, values)) {
      text.insert(start, "System.ValueTuple.Create");
    }
  }
  return text;
}

}  // namespace grading::builds
