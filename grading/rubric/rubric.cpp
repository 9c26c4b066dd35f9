#include "grading/rubric/rubric.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/checks/wording.hpp"
#include "grading/goals/goals.hpp"
#include "grading/own/declared.hpp"
#include "grading/rubric/build_reader.hpp"
#include "grading/rubric/keys.hpp"
#include "grading/rubric/own_check_reader.hpp"
#include "grading/rubric/sample_reader.hpp"
#include "grading/rubric/scheme_reader.hpp"
#include "grading/rubric/settings_reader.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using Names = std::vector<std::string_view>;

constexpr std::size_t most_items = 1000;
constexpr std::size_t longest_id = 64;

Names plus(Names names, const Names& more) {
  names.insert(names.end(), more.begin(), more.end());
  return names;
}

bool holds(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

Names check_ids(const std::vector<RubricCheck>& checks) {
  Names ids;
  for (const RubricCheck& entry : checks) ids.push_back(entry.check.id);
  return ids;
}

// An id names a replay's file, on any file system.
void require_plain_id(const Toml& table) {
  const std::string& id = table.key;
  if (id.empty() || id.size() > longest_id || id.starts_with('-') ||
      id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
    table.fail(fmt::format("{} cannot be an id: use up to {} letters, digits, - and _",
                           sim::excerpt(id), longest_id));
  }
}

const Assignment& find_assignment(const Toml& name, const std::vector<const Assignment*>& known) {
  const Names names = sim::names_of(known, &Assignment::name);
  if (const auto index = sim::index_of(names, name.text())) return *known[*index];
  name.fail(sim::unknown_name("assignment", name.text(),
                              plus(names, {R"(or declare a new one with runs_on = "HOST")",
                                           "or name a game to set goals for"})));
}

class CheckReader {
 public:
  CheckReader(const Toml& root, const Assignment& assignment, const Goals* goals,
              OwnCheckReader& own)
      : root_(root), assignment_(assignment), goals_(goals), own_(own) {
    const Toml* tables = root.find("checks");
    const Toml unmentioned;
    for (const Check& check : assignment.checks) {
      const Toml* found = tables ? tables->find(check.id) : nullptr;
      checks_.push_back(built_in_check(check, found ? *found : unmentioned));
    }
  }

  std::vector<RubricCheck> read() && {
    std::set<std::string> wanted{"builds"};
    for (const Toml& table : root_.entries_of("checks")) {
      if (!holds(check_ids(checks_), table.key)) add_own_check(table);
      wanted.insert(table.key);
      const auto named = std::ranges::find(checks_, table.key,
                                           [](const RubricCheck& entry) { return entry.check.id; });
      named->hidden = table.is_set("hidden");
    }
    const Names known = plus(check_ids(checks_), group_ids());
    for (const Toml* name : names_in_groups(root_)) {
      if (!holds(known, name->text())) {
        name->fail(sim::unknown_name("check or group", name->text(), known));
      }
      wanted.insert(name->text());
    }
    for (std::size_t left = checks_.size(); left > 0; --left) {
      const Check& check = checks_[left - 1].check;
      if (wanted.contains(check.id)) wanted.insert(check.needs.begin(), check.needs.end());
    }
    std::erase_if(checks_, [&](const auto& entry) { return !wanted.contains(entry.check.id); });
    return std::move(checks_);
  }

 private:
  RubricCheck built_in_check(const Check& check, const Toml& table) {
    // A check that stands on nothing that is built or played is about the files.
    if (table.find("file") && check.judge && check.needs.empty() && check.id != "builds") {
      table.allow_only(plus(common_keys_, {"file"}));
      return own_.read(table);
    }
    const Toml* source = table.find("manual");
    if (source || (source = OwnCheckReader::source_in(table))) {
      source->fail(fmt::format("{} is one of the assignment's checks; {} takes a new id", check.id,
                               source->key == "manual"   ? "a manual item"
                               : source->key == "script" ? "a script"
                                                         : "a check of your own"));
    }
    table.allow_only(plus(common_keys_, {"parameters"}));
    RubricCheck entry{check};
    const auto further = assignment_.further_parameters.find(check.id);
    if (further != assignment_.further_parameters.end()) {
      entry.parameter_specs = std::make_shared<const std::vector<sim::SettingSpec>>(
          with_those_given(check.parameters, further->second, table.entries_of("parameters")));
    }
    entry.parameters = read_settings(
        table.entries_of("parameters"),
        entry.parameter_specs ? *entry.parameter_specs : check.parameters, "parameter");
    entry.check.rule = with_parameters(check.rule, entry.parameters);
    const sim::Fields values = entry.parameters.values();
    for (auto value = values.begin() + std::ssize(check.parameters); value != values.end();
         ++value) {
      entry.check.rule += fmt::format(" Also {} {}.", value->name, sim::to_text(value->value));
    }
    return entry;
  }

  Names group_ids() const {
    const Names checks = check_ids(checks_);
    Names ids;
    for (const Toml& group : root_.entries_of("groups")) {
      require_plain_id(group);
      if (holds(checks, group.key)) group.fail(group.key + " is already the id of a check");
      ids.push_back(group.key);
    }
    return ids;
  }

  void add_own_check(const Toml& table) {
    RubricCheck entry = own_check(table);
    require_plain_id(table);
    Check& check = entry.check;
    if (const Toml* needs = table.find("needs")) {
      const Names earlier = check_ids(checks_);
      for (const Toml* need : needs->list()) {
        if (!holds(earlier, need->text())) {
          need->fail(sim::unknown_name("earlier check", need->text(), earlier));
        }
        check.needs.push_back(need->text());
      }
    }
    checks_.push_back(std::move(entry));
  }

  RubricCheck own_check(const Toml& table) {
    const Names keys = plus(common_keys_, {"needs"});
    if (const Toml* manual = table.find("manual")) {
      table.allow_only(plus(keys, {"manual"}));
      return {.check = {.id = table.key, .rule = manual->text()}, .has_scenario = false};
    }
    if (goals_) {
      table.allow_only(plus(plus(keys, {"manual"}), Goals::check_keys()));
      return {goals_->check(table)};
    }
    const Toml* source = OwnCheckReader::source_in(table);
    if (!source) {
      table.fail(sim::unknown_name(
          "check", table.key,
          plus(check_ids(checks_), {R"(or add one with manual = "RULE", script = "FILE", )"
                                    R"(python = "FILE:FUNCTION" or file = "NAME")"})));
    }
    table.allow_only(plus(keys, {source->key}));
    return own_.read(table);
  }

  const Names common_keys_{"points", "veto", "extra_credit", "hidden", "rule"};
  const Toml& root_;
  const Assignment& assignment_;
  const Goals* goals_;
  OwnCheckReader& own_;
  std::vector<RubricCheck> checks_;
};

// An id is a key where it is defined, and so is in lower case there.
void fold_mentions_of_ids(Toml& value) {
  auto* text = std::get_if<std::string>(&value.scalar);
  if (text && holds({"needs", "all", "any", "sum", "best"}, value.key)) {
    *text = sim::lower_case(*text);
  }
  for (Toml& child : value.children) fold_mentions_of_ids(child);
}

const Toml& checked_assignment_name(const Toml& root) {
  const Names keys{"assignment", "checks", "groups", "game", "late", "samples"};
  root.allow_only(root.find("game")
                      ? plus(keys, Goals::rubric_keys())
                      : plus(keys, {"runs_on", "build", "limits", "words", "settings", "font"}));
  const Toml* name = root.find("assignment");
  if (!name || name->text().empty()) {
    root.fail("a rubric starts by naming its assignment: assignment = \"NAME\"");
  }
  for (const std::string_view list : {"checks", "groups"}) {
    if (root.entries_of(list).size() > most_items) {
      root.find(list)->fail(fmt::format("more than {} {}", most_items, list));
    }
  }
  if (root.entries_of("checks").empty() && root.entries_of("groups").empty()) {
    root.fail("the rubric has no [checks] and no [groups], so it would grade nothing");
  }
  return *name;
}

// As hints that every student gets.
sim::Fields read_words(const Toml& root, const Assignment& assignment) {
  sim::Fields words;
  const bool reads_words = std::ranges::any_of(
      assignment.hints, [](const HintSpec& hint) { return hint.name.starts_with("words."); });
  for (const Toml& meaning : root.entries_of("words")) {
    if (!reads_words) {
      meaning.fail(fmt::format("the checks of {} read no words; remove [words]", assignment.name));
    }
    for (const Toml* phrase : meaning.list()) {
      const std::string name = fmt::format("words.{}.{}.rubric", meaning.key, words.size() + 1);
      Hints alone;
      alone.values.set(name, phrase->text());
      phrase->located([&] { check_hints(alone, assignment.hints); });
      words.set(name, phrase->text());
    }
  }
  return words;
}

Rubric rubric_for(const Toml& root, const Assignment& assignment, const Goals* goals) {
  Rubric rubric{.assignment = assignment.name, .files = {*root.file}};
  OwnCheckReader own(root, assignment, rubric.files);
  rubric.own_context = own.context();
  for (const HintSpec& hint : assignment.hints) rubric.hint_names.emplace_back(hint.name);
  rubric.checks = CheckReader(root, assignment, goals, own).read();
  for (const Toml& sample : root.entries_of("samples")) require_plain_id(sample);
  rubric.samples = read_samples(root, check_ids(rubric.checks));
  rubric.examine = [examine = assignment.examine, settings = read_build_settings(root),
                    words = read_words(root, assignment)](const Submission& submission,
                                                          const Hints& hints) {
    Hints all = with_build_settings(hints, settings);
    for (const auto& [name, phrase] : words) all.values.set(name, phrase);
    return examine(submission, all);
  };
  if (assignment.is_firmware) rubric.firmware_build = read_build_settings(root);
  rubric.scheme = read_scheme(root, check_ids(rubric.checks));
  return rubric;
}

// Takes each check's `rule` out of the rubric's tables, by id. The keys are made from what is left,
// so that no change of wording runs a student's program again.
std::map<std::string, std::string> take_wordings(Toml& root) {
  std::map<std::string, std::string> wordings;
  const auto checks = std::ranges::find(root.children, "checks", &Toml::key);
  if (checks == root.children.end()) return wordings;
  for (Toml& table : checks->children) {
    const Toml* rule = table.find("rule");
    if (!rule) continue;
    if (sim::trimmed(rule->text()).empty()) rule->fail("a rule cannot be empty");
    wordings[table.key] = rule->text();
    std::erase_if(table.children, [](const Toml& entry) { return entry.key == "rule"; });
  }
  return wordings;
}

}  // namespace

Rubric parse_rubric(std::string_view bytes, const std::string& file,
                    const std::vector<const Assignment*>& assignments) {
  Toml root = parse_toml(bytes, file);
  for (Toml& table : root.children) {
    if (table.key == "checks" || table.key == "groups") fold_mentions_of_ids(table);
  }
  const Toml& name = checked_assignment_name(root);
  sim::Hasher content;
  Rubric rubric;
  if (root.find("game")) {
    const Goals goals(root);
    rubric = rubric_for(root, goals.assignment(name.text()), &goals);
    rubric.game = goals.course().game->name;
    if (const auto& level = goals.course().setup.level) {
      content.add(level->text);
      rubric.files.push_back(goals.level_file());
    }
  } else if (const Toml* host = root.find("runs_on")) {
    const std::string& written = host->text();
    rubric =
        rubric_for(root, *host->located([&] { return &declared_assignment(written); }), nullptr);
    rubric.host = std::exchange(rubric.assignment, name.text());
  } else {
    rubric = rubric_for(root, find_assignment(name, assignments), nullptr);
  }
  rubric.late = read_late_policy(root);
  const std::map<std::string, std::string> wordings = take_wordings(root);
  set_keys(rubric, root, content);
  for (RubricCheck& entry : rubric.checks) {
    if (wordings.contains(entry.check.id)) entry.check.rule = wordings.at(entry.check.id);
  }
  content.add(bytes);
  for (const RubricCheck& entry : rubric.checks) {
    if (entry.own) content.add(entry.own->fingerprint);
  }
  rubric.fingerprint = sim::hash_text(content.value());
  return rubric;
}

}  // namespace grading
