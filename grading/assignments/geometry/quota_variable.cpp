#include "grading/assignments/geometry/quota_variable.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/source/classes.hpp"
#include "sim/core/text.hpp"

namespace grading::geometry {
namespace {

using Outcome = Finding::Outcome;

// A field or a property whose name has to do with a quota.
struct Variable : source::Member {
  std::string_view owner;
  std::string place;
};

void add_variables(const Source& file, std::vector<Variable>& variables) {
  constexpr std::size_t most_variables = 100;
  for (const source::Class& owner : source::classes_in(file.text)) {
    for (const source::Member& member : owner.members) {
      if (member.kind != source::Member::Kind::method && variables.size() < most_variables &&
          sim::contains(sim::lower_case(member.name), "quota")) {
        variables.push_back({member, owner.name, file.place(member.line)});
      }
    }
  }
}

Finding judge(const Variable& member) {
  const auto finding = [&](Outcome outcome, std::string_view what) -> Finding {
    return {outcome, fmt::format("pickupQuota, at {}, {}.", member.place, what)};
  };
  for (const std::string_view word :
       {"static", "const", "readonly", "HideInInspector", "NonSerialized"}) {
    if (member.has(word)) {
      return finding(Outcome::fail, fmt::format("is {}, so the Inspector cannot set it", word));
    }
  }
  const bool is_property = member.kind == source::Member::Kind::property;
  const bool is_public_field = member.has("public") && !is_property;
  if (!is_public_field && !member.has("SerializeField")) {
    return finding(Outcome::fail,
                   is_property ? "is a property, so the Inspector cannot set it" : "is not public");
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
  std::vector<Variable> members;
  for (const Source& file : hand_in.sources) {
    if (file.name.ends_with(".cs")) add_variables(file, members);
  }
  // PlayerController's own comes first, and then whichever does best.
  const auto rank = [](const Variable& member) {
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
