#include "grading/assignments/geometry/quota_variable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "sim/core/text.hpp"

namespace grading::geometry {
namespace {

using Outcome = Finding::Outcome;
using Words = std::vector<std::string_view>;

// A field or a property whose name has to do with a quota.
struct Member {
  std::string_view name;
  std::string_view owner;
  std::string place;
  Words words;  // Its attributes, modifiers and type.
  bool is_property = false;

  bool has(std::string_view word) const { return std::ranges::count(words, word) > 0; }
};

// Words, and all else a character at a time, without the preprocessor's lines.
Words tokens_of(std::string_view code) {
  Words tokens;
  for (std::size_t at = 0, end = 0; at < code.size(); at = end) {
    end = at + 1;
    while (is_in_a_word(code[at]) && end < code.size() && is_in_a_word(code[end])) ++end;
    if (code[at] == '#') {
      end = std::min(code.find('\n', at), code.size());
    } else if (std::isspace(static_cast<unsigned char>(code[at])) == 0) {
      tokens.push_back(code.substr(at, end - at));
    }
  }
  return tokens;
}

// The statement ends with its ; or {, and may declare several names.
void add_members(const Source& source, std::string_view owner, const Words& statement,
                 std::vector<Member>& members) {
  constexpr std::size_t most_members = 100;
  Words words;
  int depth = 0;
  bool is_in_value = false;
  bool is_named = false;
  for (std::size_t at = 0; at + 1 < statement.size() && members.size() < most_members; ++at) {
    const std::string_view token = statement[at];
    const std::string_view next = statement[at + 1];
    depth += (token == "(" || token == "[") - (token == ")" || token == "]");
    if (depth == 0 && (token == "=" || token == ",")) is_in_value = token == "=";
    if (is_in_value || !is_in_a_word(token[0])) continue;
    if (depth > 0 || (next != "=" && next != "," && next != ";" && next != "{")) {
      if (!is_named) words.push_back(token);
      continue;
    }
    is_named = true;
    if (sim::lower_case(token).find("quota") == std::string::npos) continue;
    const int line = 1 + static_cast<int>(std::count(source.code.data(), token.data(), '\n'));
    const bool has_arrow = next == "=" && at + 2 < statement.size() && statement[at + 2] == ">";
    members.push_back(
        {token, owner, Match{&source, line}.place(), words, next == "{" || has_arrow});
  }
}

void add_members(const Source& source, std::vector<Member>& members) {
  Words scopes{""};  // A class's name, or nothing for any other braces.
  Words statement;
  for (const std::string_view token : tokens_of(source.code)) {
    statement.push_back(token);
    if (token != ";" && token != "{" && token != "}") continue;
    const auto keyword = std::ranges::find(statement, "class");
    const bool opens_class = token == "{" && keyword != statement.end();
    if (!scopes.back().empty() && !opens_class)
      add_members(source, scopes.back(), statement, members);
    if (token == "{") scopes.push_back(opens_class ? keyword[1] : "");
    if (token == "}" && scopes.size() > 1) scopes.pop_back();
    statement.clear();
  }
}

Finding judge(const Member& member) {
  const auto finding = [&](Outcome outcome, std::string_view what) -> Finding {
    return {outcome, fmt::format("pickupQuota, at {}, {}.", member.place, what)};
  };
  for (const std::string_view word :
       {"static", "const", "readonly", "HideInInspector", "NonSerialized"}) {
    if (member.has(word)) {
      return finding(Outcome::fail, fmt::format("is {}, so the Inspector cannot set it", word));
    }
  }
  const bool is_public_field = member.has("public") && !member.is_property;
  if (!is_public_field && !member.has("SerializeField")) {
    return finding(Outcome::fail, member.is_property
                                      ? "is a property, so the Inspector cannot set it"
                                      : "is not public");
  }
  if (member.owner != "PlayerController") {
    return finding(Outcome::review,
                   fmt::format("is in {}. Check by hand that the Inspector shows it "
                               "for the player",
                               sim::excerpt(member.owner)));
  }
  return is_public_field ? finding(Outcome::pass, "is a public variable of PlayerController")
                         : finding(Outcome::review,
                                   "can be set in the Inspector, but is not a public variable");
}

}  // namespace

Finding inspect_quota_variable(const HandIn& hand_in) {
  std::vector<Member> members;
  for (const Source& source : hand_in.sources) {
    if (source.name.ends_with(".cs")) add_members(source, members);
  }
  // PlayerController's own comes first, and then whichever does best.
  const auto rank = [](const Member& member) {
    const Outcome outcome = judge(member).outcome;
    return std::tuple(member.name != "pickupQuota", member.owner != "PlayerController",
                      outcome != Outcome::pass, outcome != Outcome::review);
  };
  const auto best = std::ranges::min_element(members, {}, rank);
  if (best != members.end() && best->name == "pickupQuota") return judge(*best);
  std::string message = "No class has a variable called pickupQuota.";
  if (best != members.end()) {
    message += fmt::format(" The nearest is {}, at {}.", sim::excerpt(best->name), best->place);
  }
  return {Outcome::fail, message};
}

}  // namespace grading::geometry
