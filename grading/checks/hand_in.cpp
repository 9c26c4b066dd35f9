#include "grading/checks/hand_in.hpp"

#include <fmt/core.h>
#include <fnmatch.h>
#include <regex.h>

#include <algorithm>
#include <filesystem>

#include "io/charset.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::size_t most_bytes_in_all = 32 << 20;

bool fits(const HandedInFile& file, std::string_view pattern) {
  const std::string own_name = std::filesystem::path(file.name).filename().string();
  return fnmatch(std::string(pattern).c_str(), own_name.c_str(), FNM_CASEFOLD) == 0;
}

bool is_own_source(const HandedInFile& file) {
  // Unity keeps thousands of its own sources there.
  if (file.name.find("/Library/PackageCache/") != std::string::npos) return false;
  // And CMake its tests of the compiler.
  if (file.name.find("/CMakeFiles/") != std::string::npos) return false;
  if (fits(file, "playgrade.cs") || fits(file, "playgrade.hpp")) return false;
  const std::vector<std::string_view> patterns{"*.[ch]", "*.cc", "*.hh", "*.cs", "*.?pp", "*.?xx"};
  return std::ranges::any_of(patterns, [&](std::string_view one) { return fits(file, one); });
}

// One past the end of the comment or literal that starts at `at`; `at` itself if none does.
std::size_t end_of_prose(std::string_view code, std::size_t at) {
  const auto past = [&](std::string_view ending, std::size_t from) {
    const std::size_t found = code.find(ending, from);
    return found == std::string_view::npos ? code.size() : found + ending.size();
  };
  const std::string_view rest = code.substr(at);
  if (rest.starts_with("//")) return past("\n", at);
  if (rest.starts_with("/*")) return past("*/", at + 2);
  if (rest.starts_with("@\"")) return past("\"", at + 2);
  if (rest.starts_with("R\"(")) return past(")\"", at + 3);
  if (rest[0] != '"' && rest[0] != '\'') return at;
  if (rest[0] == '\'' && at > 0 && code[at - 1] >= '0' && code[at - 1] <= '9') return at;
  std::size_t end = at + 1;
  while (end < code.size() && code[end] != rest[0] && code[end] != '\n') {
    end += code[end] == '\\' ? 2 : 1;
  }
  return std::min(end + 1, code.size());
}

std::string without_prose(std::string code) {
  for (std::size_t at = 0; at < code.size();) {
    const std::size_t end = end_of_prose(code, at);
    if (end == at) ++at;
    for (; at < end; ++at) {
      if (code[at] != '\n' && code[at] != '"') code[at] = ' ';
    }
  }
  return code;
}

class Expression {
 public:
  explicit Expression(const std::string& pattern) {
    if (regcomp(&compiled_, pattern.c_str(), REG_EXTENDED) != 0) {
      throw std::logic_error("not a regular expression: " + pattern);
    }
  }
  Expression(const Expression&) = delete;
  Expression& operator=(const Expression&) = delete;
  ~Expression() { regfree(&compiled_); }

  void find_in(const Source& source, std::vector<Match>& matches) const {
    const std::string& code = source.code;
    const auto size = static_cast<regoff_t>(code.size());
    std::vector<regmatch_t> spans(compiled_.re_nsub + 1);
    int line = 1;
    for (regoff_t from = 0, counted = 0; from < size;) {
      spans[0] = {from, size};
      if (regexec(&compiled_, code.c_str(), spans.size(), spans.data(), REG_STARTEND) != 0) return;
      line += static_cast<int>(std::count(&code[counted], &code[spans[0].rm_so], '\n'));
      counted = spans[0].rm_so;
      from = std::max(spans[0].rm_eo, counted + 1);
      Match& match = matches.emplace_back(Match{&source, line});
      for (const auto& [start, end] : spans) {
        match.groups.push_back(start < 0 ? "" : code.substr(start, end - start));
      }
    }
  }

 private:
  regex_t compiled_{};
};

}  // namespace

std::string Match::place() const {
  return fmt::format("{}:{}", sim::printable(source->name), line);
}

std::vector<const HandedInFile*> HandIn::named(std::string_view pattern) const {
  std::vector<const HandedInFile*> found;
  for (const HandedInFile& file : files) {
    if (fits(file, pattern)) found.push_back(&file);
  }
  return found;
}

std::vector<Match> HandIn::matches(std::string_view pattern) const {
  const Expression expression{std::string(pattern)};
  std::vector<Match> found;
  for (const Source& source : sources) expression.find_in(source, found);
  return found;
}

HandIn read_hand_in(const Submission& submission) {
  HandIn hand_in;
  try {
    hand_in.files = files_of(submission);
  } catch (const sim::InputError& too_many) {
    hand_in.unread = fmt::format("{}.", too_many.what());
  }
  std::size_t room = most_bytes_in_all;
  for (const HandedInFile& file : hand_in.files) {
    const std::string name = sim::printable(file.name);
    if (is_archive(file.name)) hand_in.unread = name + " is an archive, and was not looked into.";
    if (!is_own_source(file)) continue;
    try {
      const std::string bytes = io::read_file(file.path, std::min(most_source_bytes, room));
      room -= bytes.size();
      hand_in.sources.push_back({file.name, without_prose(io::decode_text(bytes, file.name))});
    } catch (const sim::InputError&) {
      hand_in.unread = name + " was not read, as it is too long or is not text.";
    }
  }
  return hand_in;
}

}  // namespace grading
