// Hints, playing a submission live, and the regrades that follow them.
#include <fmt/core.h>

#include <filesystem>

#include "grading/assignments/assignments.hpp"
#include "grading/batch/hints.hpp"
#include "grading/batch/inputs.hpp"
#include "grading/desk/hint_text.hpp"
#include "grading/desk/routes.hpp"
#include "grading/formats/toml.hpp"
#include "grading/intake/results_files.hpp"
#include "io/charset.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::desk {
namespace {

namespace fs = std::filesystem;

std::string input_of_last_grade(const Shared& shared, GradedInput::Role role) {
  const Order order = last_order(shared.options.folder);
  if (role == GradedInput::Role::rubric && !order.assignment.empty()) return order.assignment;
  if (const auto place = graded_place(order, role, shared.options.folder)) return *place;
  throw sim::InputError(
      "The rubric or the download is not where it was. Run playgrade grade once, and try again.");
}

std::string rubric_of_last_grade(const Shared& shared) {
  return input_of_last_grade(shared, GradedInput::Role::rubric);
}

Errand errand_for(const Student& student, std::vector<std::string> words) {
  const auto disguise = [own = student.disguise](std::string_view said) { return own.text(said); };
  return {.key = student.key, .words = std::move(words), .disguise = disguise};
}

// The whole class, if the student has no key.
void regrade(Shared& shared, const Student& student) {
  const Options& options = shared.options;
  std::vector<std::string> words{options.program, "grade", rubric_of_last_grade(shared),
                                 input_of_last_grade(shared, GradedInput::Role::submissions),
                                 "--output=" + options.folder};
  const std::string lms = last_order(options.folder).lms;
  if (!lms.empty()) words.push_back("--from=" + lms);
  if (!student.key.empty()) words.push_back("--only=" + student.result.id);
  shared.regrades.add(errand_for(student, std::move(words)));
}

fs::path hints_folder(const Shared& shared) {
  return fs::absolute(shared.options.folder) / "hints";
}

// The one that the student has, under any of their names, or else the one to make.
std::string hints_file(Shared& shared, const Student& student) {
  const auto [directory, place] = shared.with_class([&](const ClassView& view) {
    Directory all;
    for (const Student& one : view.students()) all.add(one.result.id, one.result.origin);
    return std::pair(std::move(all), &view.student(student.key) - view.students().data());
  });
  const HintFiles files = match_hint_files(shared.options.folder, directory);
  if (const auto found = files.by_place.find(place); found != files.by_place.end())
    return found->second;
  const std::string name = student.result.id + ".toml";
  if (name.starts_with('.') || name.find('/') != std::string::npos) {
    throw sim::InputError("This student's id cannot be the name of a hints file.");
  }
  return hints_folder(shared) / name;
}

std::string hints_text(const std::string& file) {
  return io::file_exists(file) ? io::read_text(file, most_toml_bytes) : "";
}

// Stores them only if the assignment takes them. With no text there is no file.
void store_hints(Shared& shared, const Student& student, const std::string& file,
                 const std::string& text) {
  if (sim::trimmed(text).empty()) return void(fs::remove(file));
  make_folder(hints_folder(shared));
  const std::string trial = hints_folder(shared) / ('.' + random_name());
  io::write_file_atomically(trial, text);
  try {
    load_rubric(rubric_of_last_grade(shared))
        .examine(shared.work.work_of(student.result)->submission, read_hints(trial));
  } catch (const std::exception& error) {
    fs::remove(trial);
    std::string why = error.what();
    if (why.starts_with(trial)) why.replace(0, trial.size(), "The hints");
    throw sim::InputError(student.disguise.text(why));
  }
  fs::rename(trial, file);
}

Reply get_hints(Shared& shared, const Request& request) {
  const Student student = shared.student(request["student"]);
  const Rubric rubric = load_rubric(rubric_of_last_grade(shared));
  return json_reply(
      {{"text", hints_text(hints_file(shared, student))}, {"names", rubric.hint_names}});
}

// The whole text, or one hint.
Reply post_hints(Shared& shared, const Request& request) {
  const json body = body_of(request);
  const Student student = shared.student(body.at("key"));
  const std::lock_guard lock(shared.hints_mutex);
  const std::string file = hints_file(shared, student);
  store_hints(shared, student, file,
              body.contains("text") ? body["text"].get<std::string>()
                                    : with_hint(hints_text(file), body.at("table"), body.at("name"),
                                                body.at("value")));
  regrade(shared, student);
  return json_reply({});
}

void keep_route(Shared& shared, const Student& student, const fs::path& route) {
  if (!fs::exists(route)) throw sim::InputError("nothing was played, so no route was kept");
  const std::lock_guard lock(shared.hints_mutex);
  const std::string file = hints_file(shared, student);
  std::string routes;
  for (const auto& [name, value] :
       io::file_exists(file) ? read_hints(file).values : sim::Fields()) {
    if (name == "route" || name.starts_with("route."))
      routes += toml_string(sim::to_text(value)) + ", ";
  }
  routes += toml_string(route.filename());
  store_hints(shared, student, file, with_hint(hints_text(file), "", "route", '[' + routes + ']'));
  regrade(shared, student);
}

Reply post_play(Shared& shared, const Request& request) {
  const Student student = shared.student(body_of(request).at("key"));
  const auto work = shared.work.work_of(student.result);
  if (!shared.options.viewer) throw sim::InputError("playgrade-view is not installed.");
  if (work->submission.paths.size() != 1) {
    throw sim::InputError("Only work that is one folder or one file can be played.");
  }
  make_folder(hints_folder(shared));
  const fs::path route = hints_folder(shared) / fmt::format("route-{:.8}.replay", random_name());
  Errand game = errand_for(student, {*shared.options.viewer, "play", rubric_of_last_grade(shared),
                                     "--submission", work->submission.paths[0], "-o", route});
  if (const std::string file = hints_file(shared, student); io::file_exists(file)) {
    game.words.insert(game.words.end(), {"--hints", file});
  }
  game.then = [&shared, student, route] { keep_route(shared, student, route); };
  shared.games.add(std::move(game));
  return json_reply({});
}

Reply post_regrade(Shared& shared, const Request& request) {
  const std::string key = body_of(request).at("key");
  regrade(shared, key.empty() ? Student() : shared.student(key));
  return json_reply({});
}

}  // namespace

Routes regrading_routes() {
  return {{"GET api/hints", get_hints},
          {"POST api/hints", post_hints},
          {"POST api/play", post_play},
          {"POST api/regrade", post_regrade}};
}

}  // namespace grading::desk
