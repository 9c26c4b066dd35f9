#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "grading/assignments/rpg/checks/checks.hpp"
#include "grading/source/classes.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

using Finding::Outcome::fail;
using Finding::Outcome::pass;
using Finding::Outcome::review;

using Names = source::Hierarchy::Names;

// Whether a word of the name starts with the stem: `read` is in readStats, and not in spreadFire.
bool has_stem(std::string_view name, std::string_view stem) {
  const std::string lower = sim::lower_case(name);
  for (std::size_t at = 0; (at = lower.find(stem, at)) != std::string::npos; ++at) {
    if (at == 0 || name[at - 1] == '_' || name[at] != lower[at]) return true;
  }
  return false;
}

bool save_and_load_are_among(const Names& methods) {
  const auto has_any = [&](const Names& stems) {
    return std::ranges::any_of(methods, [&](std::string_view method) {
      return !has_stem(method, "ready") &&
             std::ranges::any_of(stems, [&](auto stem) { return has_stem(method, stem); });
    });
  };
  return has_any({"save", "write", "serial", "tofile", "to_file", "export"}) &&
         has_any({"load", "read", "serial", "deserial", "unserial", "from", "import", "restore"});
}

// The class that stands for the handout's Character, and all that derive from it.
struct Family {
  source::Hierarchy classes;
  std::string_view base;
  Names heirs;
  bool is_named_so = false;
};

Family family_in(const HandIn& hand_in) {
  Family family;
  for (const Source& file : hand_in.sources) family.classes.add(file.text);
  for (const std::string_view name : family.classes.names()) {
    Names heirs = family.classes.heirs_of(name);
    const bool is_named_so = sim::lower_case(name).find("character") != std::string::npos;
    if (!heirs.empty() &&
        std::pair(is_named_so, heirs.size()) > std::pair(family.is_named_so, family.heirs.size())) {
      family.base = name;
      family.heirs = std::move(heirs);
      family.is_named_so = is_named_so;
    }
  }
  return family;
}

std::string listed(const Names& names) {
  const auto shown = std::min<std::ptrdiff_t>(std::ssize(names), 8);
  std::vector<std::string> quoted;
  std::transform(names.begin(), names.begin() + shown, std::back_inserter(quoted), sim::excerpt);
  return sim::joined({quoted.begin(), quoted.end()});
}

Finding inspect_classes(const HandIn& hand_in) {
  if (hand_in.sources.empty()) return {review, "No C++ source was found."};
  const Family family = family_in(hand_in);
  if (family.heirs.empty()) return {fail, "No class derives from another of the program's own."};
  const std::string said =
      fmt::format("Derived from {}: {}.", sim::excerpt(family.base), listed(family.heirs));
  if (family.heirs.size() < 3) return {fail, said + " It takes three."};
  if (!family.is_named_so) return {review, said + " Is that the handout's Character?"};
  return {pass, said};
}

Finding inspect_overrides(const HandIn& hand_in) {
  const Family family = family_in(hand_in);
  if (family.heirs.empty()) return {review, "No base class with derived ones was found."};
  if (!save_and_load_are_among(family.classes.methods_of(family.base))) {
    return {review, fmt::format("{} has no methods whose names say that they save and load.",
                                sim::excerpt(family.base))};
  }
  Names with, without;
  for (const std::string_view heir : family.heirs) {
    (save_and_load_are_among(family.classes.overrides_of(heir)) ? with : without).push_back(heir);
  }
  // A class for opponents, say, has nothing to save.
  if (with.size() >= 3 || without.empty()) {
    return {pass, fmt::format("Save and load are overridden in {}.", listed(with))};
  }
  return {fail, fmt::format("Save and load are not both overridden in {}.", listed(without))};
}

// Where a file may be opened in one of fopen's `modes`, or by one of the `phrases`.
std::vector<Match> openings(const HandIn& hand_in, std::string_view modes, Names phrases) {
  phrases.insert(phrases.end(), {"fstream", "wfstream", "basic_fstream", "filebuf", "QFile",
                                 "O_RDWR", "fopen", "fopen_s", "freopen", "_wfopen"});
  std::vector<Match> found = hand_in.uses(phrases);
  std::erase_if(found, [&](const Match& call) {
    if (call.phrase != "fopen" || call.arguments.size() != 2) return false;
    const std::vector<source::Token>& mode = call.arguments[1];
    return mode.size() == 1 && mode[0].kind == source::Token::Kind::literal &&
           mode[0].text.find_first_of(modes) == std::string_view::npos;
  });
  return found;
}

Finding inspect_file_io(const HandIn& hand_in) {
  if (hand_in.sources.empty()) return {review, "No C++ source was found."};
  const std::vector<Match> writes =
      openings(hand_in, "wa+",
               {"ofstream", "wofstream", "basic_ofstream", "QSaveFile", "O_WRONLY", "creat("});
  const std::vector<Match> reads =
      openings(hand_in, "r+", {"ifstream", "wifstream", "basic_ifstream", "O_RDONLY"});
  if (writes.empty() || reads.empty()) {
    return {fail, fmt::format("No file is opened for {}.", writes.empty() ? "writing" : "reading")};
  }
  return {pass, fmt::format("A file is written at {}, and read at {}.", writes.front().place(),
                            reads.front().place())};
}

Finding inspect_comments(const HandIn& hand_in) {
  if (hand_in.sources.empty()) return {review, "No C++ source was found."};
  source::LineCounts lines;
  for (const Source& file : hand_in.sources) lines.add(file.text);
  const std::string said =
      fmt::format("{} lines have comments, and {} have code.", lines.with_comment, lines.with_code);
  if (lines.with_comment == 0) return {fail, said};
  return {lines.with_comment * 50 < lines.with_code ? review : pass, said};
}

}  // namespace

std::vector<Rule> source_rules() {
  return {
      inspection("classes", "There is a base class Character, and three classes derive from it.",
                 inspect_classes),
      inspection("overrides",
                 "Character has methods to save and load, and the derived classes override them.",
                 inspect_overrides),
      inspection("file-io", "Saving and loading use files.", inspect_file_io),
      inspection("comments", "The source has comments.", inspect_comments),
  };
}

}  // namespace grading::rpg
