#include "grading/builds/mono_swaps.hpp"

#include <algorithm>
#include <span>
#include <vector>

#include "grading/source/tokens.hpp"

namespace grading::builds {
namespace {

using source::Token;
using Tokens = std::span<const Token>;

constexpr std::size_t longest_tuple = 300;  // In tokens.
constexpr std::size_t most_items = 7;       // That ValueTuple.Create takes.

// The items of the list in brackets that the tokens start with, if they do. It is taken off them.
std::vector<Tokens> take_tuple(Tokens& tokens) {
  if (tokens.empty() || tokens[0] != "(") return {};
  std::vector<Tokens> items;
  int depth = 0;
  for (std::size_t at = 0, item = 1; at < std::min(tokens.size(), longest_tuple); ++at) {
    const Token& token = tokens[at];
    depth += (token == "(" || token == "[") - (token == ")" || token == "]");
    if (depth > 1 || (depth == 1 && token != ",")) continue;
    if (at == item) break;
    items.push_back(tokens.subspan(item, at - item));
    item = at + 1;
    if (depth > 0) continue;
    tokens = tokens.subspan(item);
    return items;
  }
  return {};
}

// Whether a value may depend on a target before it. The rest are left, as `null` or a narrow
// constant would lose its type.
bool reads_what_it_writes(const std::vector<Tokens>& targets, const std::vector<Tokens>& values) {
  const auto is_null = [](Tokens value) { return value.size() == 1 && value[0] == "null"; };
  for (std::size_t later = 1; later < values.size(); ++later) {
    for (const Tokens target : std::span(targets).first(later)) {
      const Tokens variable(target.begin(), std::ranges::find(target, "[", &Token::text));
      if (!std::ranges::search(values[later], variable, {}, &Token::text, &Token::text).empty()) {
        return std::ranges::none_of(values, is_null);
      }
    }
  }
  return false;
}

}  // namespace

std::string with_safe_swaps(const std::string& text) {
  const std::vector<Token> tokens = source::code_tokens(text);
  std::string safe = text;
  // From the end, so that an insertion moves nothing that is still to come.
  for (std::size_t at = tokens.size(); at-- > 0;) {
    Tokens rest = Tokens(tokens).subspan(at);
    const std::vector<Tokens> targets = take_tuple(rest);
    if (targets.size() < 2 || targets.size() > most_items || rest.size() < 2 || rest[0] != "=")
      continue;
    rest = rest.subspan(1);
    const std::size_t start = rest[0].text.data() - text.data();
    const std::vector<Tokens> values = take_tuple(rest);
    if (values.size() == targets.size() && reads_what_it_writes(targets, values))
      safe.insert(start, "System.ValueTuple.Create");
  }
  return safe;
}

}  // namespace grading::builds
