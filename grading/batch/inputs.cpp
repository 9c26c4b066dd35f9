#include "grading/batch/inputs.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "grading/batch/hints.hpp"
#include "grading/intake/archive.hpp"
#include "grading/intake/causes.hpp"
#include "grading/intake/fingerprint.hpp"
#include "io/shell.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;
using InputRole = GradedInput::Role;

bool is_there(const fs::path& path) {
  std::error_code missing;
  return fs::is_regular_file(path, missing) || fs::is_directory(path, missing);
}

// A link keeps its own name, as the next download may be another that it points to.
fs::path whole_path(const fs::path& path) {
  std::error_code missing;
  const fs::path absolute = fs::absolute(path);
  if (!fs::is_symlink(absolute, missing)) return fs::weakly_canonical(absolute, missing);
  return fs::weakly_canonical(absolute.parent_path(), missing) / absolute.filename();
}

GradedInput located(GradedInput input, const fs::path& path, const std::string& folder) {
  std::error_code missing;
  input.path = whole_path(path);
  input.nearby =
      fs::path(input.path).lexically_relative(fs::weakly_canonical(fs::absolute(folder), missing));
  return input;
}

fs::path place_of(const GradedInput& input, const std::string& folder) {
  const fs::path nearby = whole_path(fs::path(folder) / input.nearby);
  return is_there(nearby) ? nearby : fs::path(input.path);
}

std::vector<std::string> others_than_submissions(const Order& order, const std::string& folder) {
  std::vector<std::string> paths{folder};
  for (const GradedInput& other : order.inputs) {
    if (other.role != InputRole::submissions) paths.push_back(place_of(other, folder));
  }
  return paths;
}

std::vector<HandedInFile> files_in(const GradedInput& input, const Order& order,
                                   const std::string& folder) {
  const fs::path place = place_of(input, folder);
  if (!fs::is_directory(place)) return {{"", place}};
  const std::vector<std::string> not_handed_in = others_than_submissions(order, folder);
  std::vector<HandedInFile> files;
  std::vector<Holdup> ignored;
  for (const fs::path& entry : entries_handed_in(place, not_handed_in, ignored)) {
    files.push_back({entry.filename(), ""});
    try {
      std::ranges::move(files_of({.paths = {entry}}), std::back_inserter(files));
    } catch (const std::runtime_error&) {
      // Its own checks say why it cannot be read, and hold its grade up.
    }
  }
  return files;
}

std::string stamp_of_files(const std::vector<HandedInFile>& files) {
  sim::Hasher hasher;
  for (const auto& [name, path] : files) {
    struct stat status {};
    hasher.add(name, stat(path.c_str(), &status), status.st_size, status.st_ino,
               status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
  }
  return sim::hash_text(hasher.value());
}

std::string content_of(InputRole role, const std::vector<HandedInFile>& files) {
  if (role == InputRole::roster) return fingerprint_of(read_roster(files.at(0).path));
  sim::Hasher hasher;
  for (const auto& [name, path] : files) {
    hasher.add(name, name.empty() ? sim::hash_text(hash_of_file(path))
                                  : fingerprint_of(Submission{.paths = {path}}));
  }
  return sim::hash_text(hasher.value());
}

// The input as it is now. Its content is empty if it cannot be read.
GradedInput looked_at(GradedInput input, const Order& order, const std::string& folder) {
  try {
    const std::vector<HandedInFile> files = files_in(input, order, folder);
    const std::string stamp = stamp_of_files(files);
    if (stamp != input.stamp) input.content = content_of(input.role, files);
    input.stamp = stamp;
  } catch (const std::runtime_error&) {
    input.stamp = input.content = "";
  }
  return input;
}

const GradedInput* input_for(const Order& order, InputRole role) {
  const auto found = std::ranges::find(order.inputs, role, &GradedInput::role);
  return found == order.inputs.end() ? nullptr : &*found;
}

std::string as_typed(const GradedInput& input, const std::string& folder) {
  const fs::path place = place_of(input, folder);
  const std::string near = place.lexically_proximate(fs::current_path());
  return near.size() < place.native().size() && !near.starts_with('-') ? near : place.string();
}

void hold_changed_hints(Results& results, const std::string& folder) {
  const HintFiles files = match_hint_files(folder, Directory(results.submissions));
  for (std::size_t place = 0; place < results.submissions.size(); ++place) {
    SubmissionResult& result = results.submissions[place];
    const auto file = files.by_place.find(place);
    const std::string now = fingerprint_of_hints(file == files.by_place.end() ? "" : file->second);
    if (now != result.hints) result.unsettled.push_back({Cause::changed, "its hints have changed"});
  }
  for (const Holdup& unused : files.unused) {
    const auto is_in = [&](const auto& known) { return std::ranges::count(known, unused) > 0; };
    if (is_in(results.unsettled) || is_in(results.settled) || !results.ungraded.empty()) continue;
    results.unsettled.push_back({Cause::changed, unused.detail});
  }
}

}  // namespace

Order order_of(const Rubric& rubric, const Batch& batch, const Order& last) {
  Order order{
      .assignment = rubric.is_built_in ? rubric.assignment : "",
      .lms = batch.intake.lms,
      .attempt = batch.intake.attempt,
      .own_attempts = batch.intake.own_attempts,
      .groups = batch.intake.groups,
      .at = std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1)};
  const auto add = [&](InputRole role, const std::string& path) {
    if (!is_there(path)) return;  // A pipe cannot be read twice.
    GradedInput input = located({role}, path, batch.output);
    for (const GradedInput& old : last.inputs) {
      if (old.role == role && old.path == input.path) input = located(old, path, batch.output);
    }
    order.inputs.push_back(input);
  };
  if (!rubric.is_built_in) {
    for (const std::string& file : rubric.files) add(InputRole::rubric, file);
  }
  add(InputRole::roster, batch.intake.roster);
  add(InputRole::submissions, batch.submissions);
  for (GradedInput& input : order.inputs) input = looked_at(input, order, batch.output);
  return order;
}

bool read_alike(const Order& left, const Order& right) {
  return left.attempt == right.attempt && left.own_attempts == right.own_attempts &&
         left.groups == right.groups &&
         std::ranges::equal(left.inputs, right.inputs, {}, &GradedInput::content,
                            &GradedInput::content);
}

Order last_order(const std::string& folder) {
  std::optional<Gradebook> gradebook = Gradebook::find(folder);
  return gradebook ? gradebook->roll().order : Order();
}

IntakeOptions remembered_options(const std::string& folder) {
  const Order order = last_order(folder);
  const GradedInput* roster = input_for(order, InputRole::roster);
  return {.roster = roster ? as_typed(*roster, folder) : "",
          .attempt = order.attempt,
          .own_attempts = order.own_attempts,
          .groups = order.groups};
}

Intake take_in_again(const std::string& folder) {
  const Order order = last_order(folder);
  const GradedInput* input = input_for(order, InputRole::submissions);
  if (!input)
    throw sim::InputError(folder + ": where its submissions are is not known; grade again");
  if (!is_there(place_of(*input, folder))) {
    throw sim::InputError(input->path + ": the submissions are no longer there");
  }
  IntakeOptions options = remembered_options(folder);
  options.lms = order.lms;
  return take_in_class(place_of(*input, folder), folder, options,
                       others_than_submissions(order, folder));
}

std::vector<std::string> names_in_download(const std::string& folder) {
  const Order order = last_order(folder);
  std::vector<std::string> names;
  for (const GradedInput& input : order.inputs) {
    const fs::path place = place_of(input, folder);
    if (input.role != InputRole::submissions || !is_there(place)) continue;
    if (!fs::is_directory(place)) {
      std::ranges::move(names_in_archive(place), std::back_inserter(names));
      continue;
    }
    for (const HandedInFile& file : files_in(input, order, folder)) names.push_back(file.name);
  }
  return names;
}

void add_inputs(const Order& from, const std::string& from_folder, Order& to,
                const std::string& to_folder) {
  if (to.inputs.empty())
    to = {from.assignment, from.lms, from.attempt, from.own_attempts, from.groups, {}, to.at};
  to.at = std::max(to.at, from.at);
  for (const GradedInput& old : from.inputs) {
    const GradedInput input = located(old, place_of(old, from_folder), to_folder);
    const auto is_same = [&](const GradedInput& held) {
      return held.path == input.path && held.content == input.content;
    };
    if (std::ranges::none_of(to.inputs, is_same)) to.inputs.push_back(input);
  }
}

std::vector<std::string> changed_inputs(const Order& order, const std::string& folder) {
  std::vector<std::string> changed;
  for (const GradedInput& input : order.inputs) {
    if (!is_there(place_of(input, folder))) continue;
    if (looked_at(input, order, folder).content != input.content)
      changed.push_back(as_typed(input, folder));
  }
  return changed;
}

std::string roster_fingerprint(const Order& order) {
  const GradedInput* roster = input_for(order, InputRole::roster);
  return roster ? roster->content : "";
}

void hold_if_changed(Results& results, const Order& order, const std::string& folder) {
  for (const std::string& path : changed_inputs(order, folder)) {
    add_once(results.unsettled, {Cause::changed, path + " has changed"});
  }
  hold_changed_hints(results, folder);
}

Results results_to_export(const std::string& folder) {
  Gradebook gradebook = Gradebook::open(folder);
  Results results = gradebook.results();
  if (gradebook.holds_class()) hold_if_changed(results, gradebook.roll().order, folder);
  return results;
}

std::optional<std::string> graded_place(const Order& order, InputRole role,
                                        const std::string& folder) {
  const GradedInput* input = input_for(order, role);
  if (!input || !is_there(place_of(*input, folder))) return std::nullopt;
  return place_of(*input, folder);
}

std::string regrade_command(const Order& order, const std::string& folder) {
  const auto word = [&](InputRole role, std::string_view unknown) {
    const GradedInput* input = input_for(order, role);
    return input ? io::shell_word(as_typed(*input, folder)) : std::string(unknown);
  };
  std::string rubric = order.assignment;
  if (rubric.empty()) rubric = word(InputRole::rubric, "ASSIGNMENT");
  return fmt::format("playgrade grade {} {}{} -o {}", rubric,
                     word(InputRole::submissions, "SUBMISSIONS"),
                     order.lms.empty() ? "" : " --from " + order.lms, io::shell_word(folder));
}

}  // namespace grading
