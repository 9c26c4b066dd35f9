#include "grading/rubric/sample_reader.hpp"

#include <fmt/core.h>

#include "grading/rubric/own_check_reader.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

std::vector<std::string> checks_listed(const Toml* list, const std::vector<std::string_view>& ids) {
  std::vector<std::string> listed;
  for (const Toml* name : list ? list->list() : std::vector<const Toml*>()) {
    const std::optional<int> index = sim::index_of(ids, name->text());
    if (!index) name->fail(sim::unknown_name("check", name->text(), ids));
    listed.emplace_back(ids[*index]);
  }
  return listed;
}

std::vector<Sample::Change> changes_listed(const Toml* list) {
  std::vector<Sample::Change> changes;
  const std::vector<const Toml*> texts = list ? list->list() : std::vector<const Toml*>();
  if (list && texts.size() % 2 != 0) list->fail(R"(replace takes pairs: ["OLD TEXT", "NEW TEXT"])");
  for (std::size_t at = 0; at < texts.size(); at += 2) {
    if (texts[at]->text().empty()) texts[at]->fail("the text to replace is empty");
    changes.push_back({texts[at]->text(), texts[at + 1]->text()});
  }
  return changes;
}

}  // namespace

std::vector<Sample> read_samples(const Toml& root, const std::vector<std::string_view>& check_ids) {
  std::vector<Sample> samples;
  for (const Toml& table : root.entries_of("samples")) {
    table.allow_only({"path", "replace", "fails", "review", "ignore"});
    const Toml* path = table.find("path");
    if (!path && samples.empty()) table.fail(R"(the first sample needs a path = "FOLDER")");
    samples.push_back({.name = table.key,
                       .place = fmt::format("{}:{}", *table.file, table.line),
                       .path = path ? path_in_rubric(*path, path->text()) : samples.front().path,
                       .changes = changes_listed(table.find("replace")),
                       .fails = checks_listed(table.find("fails"), check_ids),
                       .review = checks_listed(table.find("review"), check_ids),
                       .ignore = checks_listed(table.find("ignore"), check_ids)});
  }
  return samples;
}

}  // namespace grading
