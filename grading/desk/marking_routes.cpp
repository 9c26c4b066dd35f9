// The class, its marks and comments, its holdups, and the split between markers.
#include <fmt/core.h>

#include "grading/batch/inputs.hpp"
#include "grading/desk/routes.hpp"
#include "grading/gradebook/marking.hpp"
#include "grading/intake/causes.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::desk {
namespace {

std::string typed_text(const json& object, const char* name) {
  const std::string text = object.value(name, "");
  if (text.size() > longest_note) {
    throw sim::InputError(fmt::format("That is longer than {} bytes.", longest_note));
  }
  return std::string(sim::trimmed(text));
}

Points typed_points(const json& value) {
  constexpr Points most = Points{1} << 40;
  if (!value.is_number_integer() || value > most || value < -most) {
    throw sim::InputError("Points are a number with at most two decimals.");
  }
  return value;
}

json visitors(Shared& shared, const Request& request) {
  const auto now = std::chrono::steady_clock::now();
  if (!request["by"].empty()) shared.visits[request["by"]] = {request["at"], now};
  std::erase_if(shared.visits,
                [&](const auto& visit) { return now - visit.second.at > std::chrono::seconds(5); });
  json list = json::array();
  for (const auto& [name, visit] : shared.visits)
    list.push_back({{"name", name}, {"key", visit.key}});
  return list;
}

json errands_of(Shared& shared) {
  constexpr std::array states{"waiting", "running", "done", "failed"};
  json list = json::array();
  for (const auto& [kind, errands] :
       {std::pair("game", &shared.games), {"regrade", &shared.regrades}}) {
    for (const Errand& errand : errands->all()) {
      list.push_back({{"kind", kind},
                      {"key", errand.key},
                      {"state", states.at(static_cast<std::size_t>(errand.state))},
                      {"failure", errand.failure}});
    }
  }
  return list;
}

Reply get_start(Shared& shared, const Request& /*request*/) {
  const Options& options = shared.options;
  const auto assignment = [](ClassView& view) { return view.gradebook().assignment(); };
  return json_reply({{"assignment", shared.with_class(assignment)},
                     {"folder", options.folder},
                     {"checks", options.checks},
                     {"student", options.student},
                     {"shows_all", options.shows_all},
                     {"is_reversed", options.is_reversed},
                     {"is_anonymous", options.is_anonymous},
                     {"by", options.by}});
}

Reply get_class(Shared& shared, const Request& request) {
  json changes = shared.with_class([&](ClassView& view) {
    json found = view.changes_since(sim::parse_integer(request["since"]));
    found["visitors"] = visitors(shared, request);
    return found;
  });
  changes["errands"] = errands_of(shared);
  return json_reply(changes);
}

Reply get_student(Shared& shared, const Request& request) {
  return json_reply(shared.with_class(
      [&](const ClassView& view) { return view.details_of(view.student(request["student"])); }));
}

Reply get_alike(Shared& shared, const Request& request) {
  return json_reply(shared.with_class([&](const ClassView& view) {
    return view.alike(view.student(request["student"]), request["check"]);
  }));
}

// The page names a line's file as it was shown, which may be in disguise.
std::string stored_item(Shared& shared, const Student& student, const std::string& item) {
  const std::optional<LineComment> place = line_of_item(item);
  if (!place) return item;
  for (const LineComment& known : student.result.line_comments) {
    if (student.disguise.file_name(known.file) == place->file)
      return line_item(known.file, place->line);
  }
  const auto work = shared.work.work_of(student.result);
  return line_item(file_named(place->file, *work, student).name, place->line);
}

std::optional<Mark> typed_mark(const json& given) {
  if (given.is_null()) return std::nullopt;
  Mark mark{.passes = given.at("passes"),
            .note = typed_text(given, "note"),
            .by = typed_text(given, "by")};
  if (const json points = given.value("points", json()); !points.is_null()) {
    mark.points = typed_points(points);
  }
  for (const json& id : given.value("comments", json::array())) mark.comments.push_back({id});
  const auto* const start = std::ranges::find(start_names, given.value("start", "person"));
  if (start == start_names.end()) throw sim::InputError("A mark cannot start from that.");
  mark.start = static_cast<Mark::Start>(start - start_names.begin());
  return mark;
}

// A note that was only shown in disguise keeps its own words, even after its mark has gone.
void restore_note(HiddenNotes& notes, const Student& student, Marking& marking,
                  const std::string& restored_state) {
  const std::string& id = marking.student;
  const std::string& item = marking.item;
  notes.keep({id, item, state_of_item(student.result, item)}, note_on(student.result, item),
             student.disguise);
  if (marking.mark)
    marking.mark->note =
        notes.restored({id, item, restored_state}, marking.mark->note, student.disguise);
}

// The answer is sent only once the gradebook has them all.
Reply post_marks(Shared& shared, const Request& request) {
  const json body = body_of(request);
  std::vector<Marking> markings;
  std::vector<std::string> seen;
  for (const json& change : body.at("changes")) {
    const Student student = shared.student(change.at("key"));
    const std::string item = stored_item(shared, student, change.at("item"));
    markings.push_back(
        {student.result.id, item, typed_mark(change.at("mark")), typed_text(body, "by")});
    shared.with_class([&](ClassView& view) {
      restore_note(view.hidden_notes(), student, markings.back(), change.value("restores", ""));
    });
    seen.push_back(change.at("seen"));
  }
  const auto refuse_if_unseen = [&](const Marking& marking, const SubmissionResult& result) {
    if (state_of_item(result, marking.item) == seen.at(&marking - markings.data())) return;
    const std::optional<Mark> mark = mark_on(result, marking.item);
    throw Refusal(conflict, mark && !mark->stale ? mark->by + " has just marked this."
                                                 : "This result has just changed.");
  };
  return json_reply(shared.with_class([&](ClassView& view) {
    view.gradebook().set_marks(markings, refuse_if_unseen);
    view.catch_up();
    json now = json::array();
    for (const Marking& marking : markings) {
      const Student* student = view.with_id(marking.student);
      now.push_back(student ? state_of_item(student->result, marking.item) : "");
    }
    return now;
  }));
}

Reply post_comment(Shared& shared, const Request& request) {
  const json body = body_of(request);
  const Comment comment{body.value("id", ""), body.at("check"), typed_text(body, "text"),
                        typed_points(body.at("points"))};
  const auto refuse_if_unseen = [&](const std::optional<Comment>& now) {
    const json state = now ? json{{"text", now->text}, {"points", now->points}} : json();
    if (state == body.value("seen", json())) return;
    throw Refusal(
        conflict,
        now ? fmt::format("Another marker has just changed this comment to \"{}\", with {} points.",
                          now->text, points_text(now->points))
            : "Another marker has just deleted this comment.");
  };
  const std::string id = shared.with_class([&](ClassView& view) {
    const std::string by = typed_text(body, "by");
    Gradebook& gradebook = view.gradebook();
    if (!body.value("is_removed", false))
      return gradebook.set_comment(comment, by, refuse_if_unseen);
    gradebook.remove_comment(comment.id, by, refuse_if_unseen);
    return comment.id;
  });
  return json_reply({{"id", id}, {"text", comment.text}});
}

// With a connection of its own, as it reads the whole class and looks at the download.
Reply get_holdups(Shared& shared, const Request& /*request*/) {
  const Results results = results_to_export(shared.options.folder);
  return json_reply(
      shared.with_class([&](const ClassView& view) { return view.holdups_of(results); }));
}

Reply post_settle(Shared& shared, const Request& request) {
  const json body = body_of(request);
  const std::optional<Cause> cause = cause_named(body.at("cause").get<std::string>());
  const std::optional<int> answer =
      sim::index_of({"accept", "clear", "undo"}, body.at("answer").get<std::string>());
  if (!cause || !answer || info_of(*cause).remedy != Remedy::settle) {
    throw sim::InputError("That cannot be settled so.");
  }
  Settling settling{*cause, {}, static_cast<Settling::Answer>(*answer), typed_text(body, "by")};
  for (const json& key : body.at("keys")) settling.ids.push_back(shared.student(key).result.id);
  return json_reply(Gradebook::open(shared.options.folder).settle(settling).size());
}

// Each marker gets a run of the list, and the same number of students who still wait.
Reply post_split(Shared& shared, const Request& request) {
  const std::vector<std::string> markers = body_of(request).at("markers");
  shared.with_class([&](ClassView& view) {
    const auto waits = [](const Student& student) {
      return !is_absent(student.result) && !student.result.open_holdups().empty();
    };
    const std::size_t waiting = std::ranges::count_if(view.students(), waits);
    const std::size_t count = waiting > 0 ? waiting : view.students().size();
    Shares shares;
    std::size_t dealt = 0;
    for (const Student& student : view.students()) {
      const std::size_t turn = std::min(dealt, count - 1) * markers.size() / count;
      shares[student.result.id] = markers.empty() ? "" : markers[turn];
      dealt += waiting == 0 || waits(student) ? 1 : 0;
    }
    view.gradebook().share_out(shares);
  });
  return json_reply({});
}

}  // namespace

Routes marking_routes() {
  return {{"GET api/start", get_start},       {"GET api/class", get_class},
          {"GET api/student", get_student},   {"GET api/alike", get_alike},
          {"GET api/holdups", get_holdups},   {"POST api/marks", post_marks},
          {"POST api/comment", post_comment}, {"POST api/settle", post_settle},
          {"POST api/split", post_split}};
}

}  // namespace grading::desk
