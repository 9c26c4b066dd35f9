#include "io/json.hpp"

#include "grading/intake/causes.hpp"
#include "grading/reports/reports.hpp"

namespace grading {
namespace {

using io::Json;

void set_total(Json& object, const Total& total) {
  object.set("score", as_decimal(total.earned));
  object.set("pending", as_decimal(total.pending));
  object.set("max_score", as_decimal(total.most));
}

Json signed_by(const Mark& mark, Json decision) {
  decision.set("note", mark.note);
  decision.set("by", mark.by);
  decision.set("at", mark.when());
  decision.set("stale", mark.stale);
  return decision;
}

Json json_of(const std::optional<Mark>& mark) {
  if (!mark) return {};
  const Json points = mark->points ? Json(as_decimal(*mark->points)) : Json();
  Json object = signed_by(*mark, Json::object({{"passes", mark->passes}, {"points", points}}));
  Json comments = Json::array();
  for (const Comment& comment : mark->comments) {
    comments.push(Json::object({{"text", comment.text}, {"points", as_decimal(comment.points)}}));
  }
  object.set("comments", std::move(comments));
  return object;
}

Json json_of_adjustment(const SubmissionResult& result) {
  const std::optional<Mark>& mark = result.adjustment;
  if (!mark) return {};
  return signed_by(*mark, Json::object({{"points", as_decimal(mark->points.value_or(0))},
                                        {"applied", as_decimal(result.adjusted)}}));
}

Json json_of(const std::vector<LineComment>& comments) {
  Json list = Json::array();
  for (const auto& [file, line, mark] : comments) {
    list.push(signed_by(mark, Json::object({{"file", file}, {"line", line}})));
  }
  return list;
}

Json json_of_late(const std::optional<Mark>& mark) {
  if (!mark) return {};
  return signed_by(*mark, Json::object({{"percent", as_decimal(mark->points.value_or(0))}}));
}

Json json_of(const Lateness& lateness) {
  if (lateness.message.empty() && !lateness.mark) return {};
  return Json::object({{"seconds", lateness.seconds},
                       {"penalty_percent", as_decimal(lateness.penalty)},
                       {"deducted", as_decimal(lateness.deducted)},
                       {"undecided", lateness.undecided},
                       {"message", lateness.message},
                       {"mark", json_of_late(lateness.mark)}});
}

Json json_of(const CheckResult& check) {
  return Json::object({{"id", check.id},
                       {"verdict", to_text(check.verdict)},
                       {"message", check.message},
                       {"measured", check.measured},
                       {"replay", check.replay},
                       {"tick", check.tick},
                       {"notes", Json::array_of(check.notes)},
                       {"mark", json_of(check.mark)}});
}

Json details_of(const std::vector<Holdup>& holdups) {
  Json details = Json::array();
  for (const Holdup& holdup : holdups) details.push(holdup.detail);
  return details;
}

Json causes_of(const std::vector<Holdup>& holdups) {
  Json causes = Json::array();
  for (const Holdup& holdup : holdups) causes.push(cause_name(holdup.cause));
  return causes;
}

Json json_of(const SubmissionResult& submission) {
  const Origin& origin = submission.origin;
  Json members = Json::array();
  for (const auto& [id, name] : origin.members) {
    members.push(Json::object({{"id", id}, {"name", name}}));
  }
  Json object = Json::object({{"id", submission.id},
                              {"name", origin.name},
                              {"members", std::move(members)},
                              {"missing", origin.missing}});
  set_total(object, submission.score.regular);
  Json extra_credit = Json::object();
  set_total(extra_credit, submission.score.extra_credit);
  object.set("extra_credit", std::move(extra_credit));
  object.set("failed_vetoes", Json::array_of(submission.vetoes(Standing::failed)));
  object.set("pending_vetoes", Json::array_of(submission.vetoes(Standing::pending)));
  object.set("late", json_of(submission.lateness));
  object.set("adjustment", json_of_adjustment(submission));
  object.set("line_comments", json_of(submission.line_comments));
  object.set("self_reported", submission.is_self_reported());
  const std::vector<Holdup> holdups = submission.open_holdups();
  object.set("holdups", details_of(holdups));
  object.set("holdup_causes", causes_of(holdups));
  object.set("settled", causes_of(submission.settled));
  Json checks = Json::array();
  for (const CheckResult& check : submission.checks) checks.push(json_of(check));
  object.set("checks", std::move(checks));
  return object;
}

// As it would be written that many levels down. Text holds no newline but as an escape.
std::string nested(const Json& value, std::size_t depth) {
  std::string text;
  const std::string dumped = value.dump();
  for (const char letter : std::string_view(dumped).substr(0, dumped.size() - 1)) {
    text += letter;
    if (letter == '\n') text.append(2 * depth, ' ');
  }
  return text;
}

}  // namespace

void write_json(const Results& results, const io::Append& append) {
  append("{\n  \"assignment\": " + nested(results.assignment, 1) + ",\n  \"submissions\": [");
  for (const SubmissionResult& result : results.submissions) {
    append((&result == results.submissions.data() ? "\n    " : ",\n    ") +
           nested(json_of(result), 2));
  }
  append(results.submissions.empty() ? "]" : "\n  ]");
  append(",\n  \"holdups\": " + nested(details_of(results.unsettled), 1));
  append(",\n  \"holdup_causes\": " + nested(causes_of(results.unsettled), 1));
  append(",\n  \"ungraded\": " + nested(Json::array_of(results.ungraded), 1) + "\n}\n");
}

std::string as_json(const Results& results) {
  std::string text;
  write_json(results, [&](std::string_view part) { text += part; });
  return text;
}

}  // namespace grading
