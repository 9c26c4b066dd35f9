#include "grading/assignments/rpg/checks/source.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/rpg/checks/checks.hpp"
#include "grading/assignments/rpg/reader/words.hpp"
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

// The functions that save and load, by their names or by the streams that they take or open.
class Storage {
 public:
  explicit Storage(const HandIn& hand_in) {
    for (const Source& file : hand_in.sources) add(source::code_tokens(file.text));
  }

  bool is_all_among(const Names& methods) const {
    return has_any(methods, writers_, {"save", "write", "serial", "tofile", "to_file", "export"}) &&
           has_any(methods, readers_,
                   {"load", "read", "serial", "deserial", "unserial", "from", "import", "restore"});
  }

  // Whether saving calls one of the methods and loading another, which may do the heir's part.
  bool hands_over_to(const Names& methods) const {
    const auto is_called = [&](const std::set<std::string_view>& callers, std::string_view stem,
                               std::string_view method) {
      return std::ranges::any_of(callers, [&](std::string_view caller) {
        return has_stem(caller, stem) && mentions_.contains({caller, method}) && caller != method;
      });
    };
    const auto helps_to_save = [&](std::string_view method) {
      return is_called(writers_, "save", method);
    };
    const auto helps_to_load = [&](std::string_view method) {
      return is_called(readers_, "load", method) &&
             std::ranges::none_of(Names{"get", "set", "print", "show", "display"},
                                  [&](auto stem) { return has_stem(method, stem); });
    };
    return std::ranges::any_of(methods, helps_to_save) &&
           std::ranges::any_of(methods, helps_to_load);
  }

  // Whether a function that saves and one that loads both name it, or a getter or setter of it.
  bool keeps(std::string_view variable) const {
    const std::string name =
        sim::lower_case(bare(sim::lower_case(variable.substr(variable.starts_with("m_") ? 2 : 0))));
    std::set<std::string_view> users;
    for (const auto& [function, word] : mentions_) {
      if (word == variable) users.insert(function);
    }
    const auto is_kept_by = [&](const std::set<std::string_view>& functions) {
      return std::ranges::any_of(mentions_, [&](const auto& mention) {
        const std::string word = sim::lower_case(mention.second);
        const bool is_an_accessor =
            users.contains(mention.second) && (word.starts_with("get") || word.starts_with("set"));
        return functions.contains(mention.first) && (is_an_accessor || sim::contains(word, name));
      });
    };
    return is_kept_by(writers_) && is_kept_by(readers_);
  }

 private:
  static bool has_any(const Names& methods, const std::set<std::string_view>& by_effect,
                      const Names& stems) {
    return std::ranges::any_of(methods, [&](std::string_view method) {
      return by_effect.contains(method) ||
             (!has_stem(method, "ready") &&
              std::ranges::any_of(stems, [&](auto stem) { return has_stem(method, stem); }));
    });
  }

  void add(const std::vector<source::Token>& tokens) {
    std::string_view function;
    int depth = 0, body_depth = -1;  // That of the function's body, once it has begun.
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const source::Token& token = tokens[at];
      if (token == "(" && body_depth < 0 && function.empty() && at > 0)
        function = tokens[at - 1].text;
      if (token == "{" && ++depth > 0 && body_depth < 0 && !function.empty()) body_depth = depth;
      if ((token == "}" && depth-- == body_depth) || (token == ";" && body_depth < 0)) {
        function = {};
        body_depth = -1;
      }
      if (function.empty()) continue;
      if (token.is_word()) mentions_.emplace(function, token.text);
      const bool is_either = token == "fstream" || token == "FILE";
      if (is_either || token == "ofstream" || token == "ostream") writers_.insert(function);
      if (is_either || token == "ifstream" || token == "istream") readers_.insert(function);
    }
  }

  std::set<std::string_view> writers_;
  std::set<std::string_view> readers_;
  std::set<std::pair<std::string_view, std::string_view>> mentions_;  // Each function's words.
};

std::string listed(const Names& names) {
  const auto shown = std::min<std::ptrdiff_t>(std::ssize(names), 8);
  std::vector<std::string> quoted;
  std::transform(names.begin(), names.begin() + shown, std::back_inserter(quoted), sim::excerpt);
  return sim::joined({quoted.begin(), quoted.end()});
}

bool has_a_macro_for_classes(const HandIn& hand_in) {
  return std::ranges::any_of(hand_in.sources, [](const Source& file) {
    return std::ranges::any_of(source::code_tokens(file.text), [](const source::Token& token) {
      return token.is_in_directive && (token == "class" || token == "struct");
    });
  });
}

// Code that has been commented out explains nothing.
bool has_a_comment_in_words(const HandIn& hand_in) {
  for (const Source& file : hand_in.sources) {
    for (source::Lexer lexer(file.text); const std::optional<source::Token> token = lexer.next();) {
      if (token->kind != source::Token::Kind::comment) continue;
      for (const std::string_view line : sim::split_lines(token->text)) {
        if (std::ranges::any_of(line, is_letter) && line.find_first_of(";{}") == line.npos)
          return true;
      }
    }
  }
  return false;
}

Finding inspect_classes(const HandIn& hand_in) {
  const Family family = family_in(hand_in);
  if (family.heirs.size() < 3 && has_a_macro_for_classes(hand_in))
    return {review, "Fewer than three derived classes were found, but a macro may declare more."};
  if (family.heirs.empty()) return {fail, "No class derives from another of the program's own."};
  const std::string said =
      fmt::format("Derived from {}: {}.", sim::excerpt(family.base), listed(family.heirs));
  if (family.heirs.size() < 3) return {fail, said + " It takes three."};
  if (!family.is_a_fighter) return {review, said + " Is that the handout's Character?"};
  return {pass, said};
}

Finding inspect_overrides(const HandIn& hand_in) {
  const Family family = family_in(hand_in);
  if (family.heirs.empty())
    return {fail, "No class derives from another, so none overrides a method."};
  const Storage storage(hand_in);
  Names with, without;
  for (const std::string_view heir : family.heirs)
    (storage.is_all_among(family.classes.overrides_of(heir)) ? with : without).push_back(heir);
  // A class for opponents, say, has nothing to save.
  const bool are_the_rest_foes =
      with.size() == 2 && family.heirs.size() == 3 && Words().has(spaced(without[0]), "foe");
  if (with.size() >= 3 || without.empty() || are_the_rest_foes)
    return {pass, fmt::format("Save and load are overridden in {}.", listed(with))};
  const std::string said =
      fmt::format("Save and load are not both overridden in {}.", listed(without));
  const auto is_handed_over = [&](std::string_view heir) {
    return storage.hands_over_to(family.classes.overrides_of(heir));
  };
  if (with.empty() && std::ranges::count_if(without, is_handed_over) >= 3)
    return {review, said + " But saving and loading call methods that are."};
  return {fail, said};
}

// Where a file may be opened in one of fopen's `modes`, or by one of the `phrases`.
std::vector<Match> openings(const HandIn& hand_in, std::string_view modes, Names phrases) {
  phrases.insert(phrases.end(),
                 {"fstream", "wfstream", "basic_fstream", "filebuf", "QFile", "O_RDWR", "fopen",
                  "fopen_s", "freopen", "_wfopen", "CreateFile", "CreateFileA", "CreateFileW"});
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
  const std::vector<Match> writes = file_writes_in(hand_in);
  const std::vector<Match> reads = file_reads_in(hand_in);
  if (writes.empty() || reads.empty()) {
    return {fail, fmt::format("No file is opened for {}.", writes.empty() ? "writing" : "reading")};
  }
  return {pass, fmt::format("A file is written at {}, and read at {}.", writes.front().place(),
                            reads.front().place())};
}

Finding inspect_comments(const HandIn& hand_in) {
  source::LineCounts lines;
  for (const Source& file : hand_in.sources) lines.add(file.text);
  const std::string said =
      fmt::format("{} lines have comments, and {} have code.", lines.with_comment, lines.with_code);
  if (lines.with_comment == 0) return {fail, said};
  if (!has_a_comment_in_words(hand_in)) return {review, said + " But the comments hold only code."};
  return {lines.with_comment * 50 < lines.with_code ? review : pass, said};
}

Rule source_rule(std::string id, std::string rule, Finding (*inspect)(const HandIn&)) {
  return inspection(std::move(id), std::move(rule), [inspect](const HandIn& hand_in) {
    return hand_in.sources.empty() ? Finding{review, "No C++ source was found."} : inspect(hand_in);
  });
}

}  // namespace

Family family_in(const HandIn& hand_in) {
  const Words words;
  Family family;
  std::map<std::string_view, std::vector<std::string_view>> variables;
  for (const Source& file : hand_in.sources) {
    family.classes.add(file.text);
    for (const source::Class& one : source::classes_in(file.text)) {
      for (const source::Member& member : one.members) {
        if (member.kind != source::Member::Kind::method && !member.has("static") &&
            !member.has("const") && !member.has("bool"))
          variables[one.name].push_back(member.name);
      }
    }
  }
  std::tuple<bool, bool, bool, std::size_t> best;
  for (const std::string_view name : family.classes.names()) {
    Names heirs = family.classes.heirs_of(name);
    const bool is_named_so = sim::contains(sim::lower_case(name), "character");
    const bool has_health = std::ranges::any_of(variables[name], [&](std::string_view variable) {
      return words.has(spaced(variable), "health");
    });
    const bool is_a_fighter = is_named_so || has_health || words.has(spaced(name), "class");
    const std::tuple rank(is_a_fighter, heirs.size() >= 3, is_named_so, heirs.size());
    if (heirs.empty() || rank <= best) continue;
    best = rank;
    family.base = name;
    family.heirs = std::move(heirs);
    family.is_a_fighter = is_a_fighter;
  }
  for (const std::string_view heir : family.heirs) {
    if (!words.has(spaced(heir), "foe"))
      std::ranges::copy(variables[heir], std::back_inserter(family.own_variables));
  }
  return family;
}

Unsaved unsaved_in(const HandIn& hand_in, const Family& family) {
  std::set<std::string_view> counters;
  for (const Source& file : hand_in.sources) {
    const std::vector<source::Token> tokens = source::code_tokens(file.text);
    for (std::size_t at = 1; at + 2 < tokens.size(); ++at) {
      if (tokens[at].text != "+" && tokens[at].text != "-") continue;
      const bool is_doubled = tokens[at + 1].text == tokens[at].text;
      if (!is_doubled && tokens[at + 1].text != "=") continue;
      std::size_t name = tokens[at - 1].is_word() || !is_doubled ? at - 1 : at + 2;
      // In "--hero.potions", it is the last word.
      while (name > at && name + 1 < tokens.size() &&
             (tokens[name + 1].is_word() ||
              sim::index_of({".", "-", ">", "->"}, tokens[name + 1].text)))
        ++name;
      if (tokens[name].is_word()) counters.insert(tokens[name].text);
    }
  }
  const Storage storage(hand_in);
  Unsaved unsaved{{family.own_variables.begin(), family.own_variables.end()},
                  {counters.begin(), counters.end()}};
  for (std::vector<std::string>* names : {&unsaved.variables, &unsaved.counters}) {
    std::erase_if(*names, [&](const std::string& name) { return storage.keeps(name); });
  }
  return unsaved;
}

std::vector<Match> file_writes_in(const HandIn& hand_in) {
  return openings(hand_in, "wa+",
                  {"ofstream", "wofstream", "basic_ofstream", "QSaveFile", "O_WRONLY", "creat("});
}

std::vector<Match> file_reads_in(const HandIn& hand_in) {
  return openings(hand_in, "r+", {"ifstream", "wifstream", "basic_ifstream", "O_RDONLY"});
}

std::vector<Rule> source_rules() {
  return {
      source_rule("classes", "There is a base class Character, and three classes derive from it.",
                  inspect_classes),
      source_rule("overrides",
                  "Character has methods to save and load, and the derived classes override them.",
                  inspect_overrides),
      source_rule("file-io", "Saving and loading use files.", inspect_file_io),
      source_rule("comments", "The source has comments.", inspect_comments),
  };
}

}  // namespace grading::rpg
