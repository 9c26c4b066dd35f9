#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/assignments/rpg/checks/checks.hpp"
#include "io/charset.hpp"
#include "io/files.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

using Finding::Outcome::fail;
using Finding::Outcome::pass;
using Finding::Outcome::review;

constexpr std::size_t most_classes = 500;

// Each word of the code; with `only_calls`, just those before a bracket.
std::set<std::string> words_in(std::string_view code, bool only_calls) {
  std::set<std::string> words;
  for (auto at = code.begin(); (at = std::find_if(at, code.end(), is_in_a_word)) != code.end();) {
    const auto start = std::exchange(at, std::find_if_not(at, code.end(), is_in_a_word));
    const auto next = std::find_if(at, code.end(), [](char letter) { return letter != ' '; });
    if (!only_calls || (next != code.end() && *next == '(')) words.emplace(start, at);
  }
  return words;
}

// What stands in a class's braces, less what stands in braces within them.
std::string members_at(std::string_view code) {
  std::string members;
  int depth = 1;
  for (const char letter : code) {
    depth += letter == '{' ? 1 : letter == '}' ? -1 : 0;
    if (depth == 0) break;
    if (depth == 1) members += letter;
  }
  return members;
}

struct Class {
  std::set<std::string> bases;
  std::set<std::string> methods;

  bool has_method(const std::vector<std::string_view>& stems) const {
    return std::ranges::any_of(methods, [&](const std::string& method) {
      const std::string name = sim::lower_case(method);
      return name.find("ready") == std::string::npos &&
             std::ranges::any_of(stems, [&](std::string_view stem) {
               return name.find(stem) != std::string::npos;
             });
    });
  }
  bool saves() const {
    return has_method({"save", "write", "serial", "tofile", "to_file", "export"});
  }
  bool loads() const { return has_method({"load", "read", "serial", "from", "import", "restore"}); }
};

// The class that stands for the handout's Character, and all that derive from it.
struct Family {
  std::map<std::string, Class> classes;
  std::string base;
  std::vector<std::string> heirs;
  bool is_named_so = false;
};

std::vector<std::string> heirs_of(const std::map<std::string, Class>& classes,
                                  const std::string& base) {
  std::vector<std::string> line{base};
  for (std::size_t next = 0; next < line.size(); ++next) {
    for (const auto& [name, one] : classes) {
      if (one.bases.contains(line[next]) && std::ranges::count(line, name) == 0)
        line.push_back(name);
    }
  }
  return {line.begin() + 1, line.end()};
}

Family family_in(const HandIn& hand_in) {
  Family family;
  for (const Match& match :
       hand_in.matches(R"(\<(class|struct)\s+(\w+\s+)?(\w+)\s*(:[^{;()]*)?\{)")) {
    if (family.classes.size() == most_classes) break;
    const bool is_final = match.groups[3] == "final";
    Class& one = family.classes[std::string(sim::trimmed(match.groups[is_final ? 2 : 3]))];
    const std::string_view code = match.source->code;
    one.bases.merge(words_in(match.groups[4], false));
    one.methods.merge(words_in(
        members_at(code.substr(code.find(match.groups[0]) + match.groups[0].size())), true));
  }
  for (const auto& [name, one] : family.classes) {
    std::vector<std::string> heirs = heirs_of(family.classes, name);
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

std::string listed(const std::vector<std::string>& names) {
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
  const Class& base = family.classes.at(family.base);
  if (!base.saves() || !base.loads()) {
    return {review, fmt::format("{} has no methods whose names say that they save and load.",
                                sim::excerpt(family.base))};
  }
  std::vector<std::string> with, without;
  for (const std::string& heir : family.heirs) {
    const Class& one = family.classes.at(heir);
    (one.saves() && one.loads() ? with : without).push_back(heir);
  }
  // A class for opponents, say, has nothing to save.
  if (with.size() >= 3 || without.empty()) {
    return {pass, fmt::format("Save and load are overridden in {}.", listed(with))};
  }
  return {fail, fmt::format("Save and load are not both overridden in {}.", listed(without))};
}

Finding inspect_file_io(const HandIn& hand_in) {
  if (hand_in.sources.empty()) return {review, "No C++ source was found."};
  const std::string either = R"(\<w?fstream\s+\w|\<(fopen|fopen_s|freopen|QFile)\>)";
  const std::vector<Match> writes = hand_in.matches(R"(\<w?ofstream\>|)" + either);
  const std::vector<Match> reads = hand_in.matches(R"(\<w?ifstream\>|)" + either);
  if (writes.empty() || reads.empty()) {
    return {fail, fmt::format("No file is opened for {}.", writes.empty() ? "writing" : "reading")};
  }
  return {pass, fmt::format("A file is written at {}, and read at {}.", writes.front().place(),
                            reads.front().place())};
}

Finding inspect_comments(const HandIn& hand_in) {
  if (hand_in.sources.empty()) return {review, "No C++ source was found."};
  int code_lines = 0;
  int comment_lines = 0;
  for (const Source& source : hand_in.sources) {
    const auto file = std::ranges::find(hand_in.files, source.name, &HandedInFile::name);
    const std::string text =
        io::decode_text(io::read_file(file->path, most_source_bytes), file->name);
    const std::vector<std::string_view> whole = sim::split_lines(text);
    const std::vector<std::string_view> bare = sim::split_lines(source.code);
    for (std::size_t line = 0; line < std::min(whole.size(), bare.size()); ++line) {
      const bool has_code = !sim::trimmed(bare[line]).empty();
      const bool has_mark = whole[line].find("//") != std::string_view::npos ||
                            whole[line].find("/*") != std::string_view::npos;
      code_lines += has_code ? 1 : 0;
      comment_lines += has_mark || (!has_code && !sim::trimmed(whole[line]).empty()) ? 1 : 0;
    }
  }
  const std::string said =
      fmt::format("{} lines have comments, and {} have code.", comment_lines, code_lines);
  return {comment_lines == 0 ? fail : comment_lines * 50 < code_lines ? review : pass, said};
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
