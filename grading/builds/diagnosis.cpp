#include "grading/builds/diagnosis.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "grading/builds/blame.hpp"
#include "grading/builds/unity.hpp"
#include "grading/builds/wpf.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/source/uses.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/replaced.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

namespace fs = std::filesystem;
using enum Build::Result;

constexpr std::size_t quoted_lines = 3;
constexpr std::size_t longest_quote = 240;
constexpr std::size_t most_errors = 500;
constexpr std::size_t npos = std::string::npos;

// GCC's are curly in a UTF-8 locale.
std::string with_plain_quotes(std::string_view text) {
  return sim::replaced(sim::replaced(text, "‘", "'"), "’", "'");
}

// Compilers name a file from wherever the build has gone.
std::string source_named(std::string_view path, const std::string& directory,
                         const Sources& sources) {
  for (const fs::path& from : {fs::path(directory), fs::path()}) {
    std::string name = (from / path).lexically_normal();
    if (sources.has(name)) return name;
  }
  std::string ending = fs::path(path).lexically_normal();
  while (ending.starts_with("../")) ending.erase(0, 3);
  const Names found = sources.where([&](const std::string& name) { return ends_in(name, ending); });
  return found.size() == 1 ? found[0] : "";
}

// "a.cpp:3:1: error: ...", "a.cs(3,1): error CS1002: ..." or a linker's complaint.
std::optional<Diagnostic> read_error(std::string_view line, const std::string& directory,
                                     const Sources& sources) {
  for (const std::string_view linker :
       {"undefined reference to", "multiple definition of", "will not fit in region",
        "error CS5001", "error CS0017", "SyntaxError: ", "IndentationError: "}) {
    // What comes before it, such as a temporary file's name, differs from run to run.
    if (const std::size_t at = line.find(linker); at != npos) {
      const std::string message(line.substr(at, line.find(';', at) - at));
      return Diagnostic{.text = message, .message = message};
    }
  }
  for (const std::string_view mark : {": error: ", ": fatal error: ", ": Error: ", ": error CS",
                                      ": error MC", ": error MSB", ": error BG"}) {
    const std::size_t at = line.find(mark);
    const std::size_t name_end = !mark.ends_with(' ') ? line.rfind('(', at) : line.find(':');
    if (at == npos || name_end >= at) continue;
    const std::string_view place = line.substr(name_end + 1, at - name_end);
    const auto number = sim::parse_integer(place.substr(0, place.find_first_of(":,)")));
    if (!number) continue;
    Diagnostic error{std::string(line), source_named(line.substr(0, name_end), directory, sources),
                     static_cast<int>(*number), std::string(line.substr(at + mark.size()))};
    if (!error.file.empty()) error.text = error.file + std::string(line.substr(name_end));
    return error;
  }
  return std::nullopt;
}

// "main.cpp:5:10:   required from here", or "main.cpp:3:5: note: in expansion of macro 'MAX'".
bool is_own_use(std::string_view line, std::string_view words, const std::string& directory,
                const Sources& sources) {
  return contains(line, words) &&
         sources.was_handed_in(source_named(line.substr(0, line.find(':')), directory, sources));
}

std::string header_suggested_in(std::string_view line) {
  constexpr std::string_view lead = " '#include <";
  const std::size_t at = line.find(lead);
  if (at == npos || !contains(line, ": note: ")) return {};
  line.remove_prefix(at + lead.size());
  return std::string(line.substr(0, line.find('>')));
}

std::string line_with(const BuildLog& log, const std::vector<std::string_view>& parts) {
  for (const std::string_view line : sim::split_lines(log.text)) {
    if (contains_any(line, parts))
      return sim::printable(sim::trimmed(line).substr(0, longest_quote));
  }
  return {};
}

bool is_known_library(const std::string& header) {
  const bool is_qt = header.size() > 1 && header[0] == 'Q' && !contains(header, ".");
  return is_qt ||
         contains_any('/' + header, {"/SDL", "/SFML/", "/GL/", "/GLFW/", "/boost/", "curses.h",
                                     "/gtest/", "/raylib.h", "/gd32vf103.h", "/nuclei_sdk"});
}

bool is_newer_csharp(const Diagnostic& error, const Sources& sources) {
  const std::string line = source_line(error, sources);
  // A member that Mono's libraries lack, or a feature that its compiler knows it lacks.
  if (contains_any(error.message, {"0117: `System.", "0234: ", "0453: ", "1644: ", "0584: ",
                                   "0589: ", "1061: Type `System.", "1061: Type `string"})) {
    return true;
  }
  const bool is_syntax = contains_any(
      error.message,
      {"1525: ", "1519: ", "1002: ", "1014: ", "1031: ", "1547: ", "8124: ", "0116: ", "1003: "});
  const bool is_local_function = contains(error.message, "symbol `('");
  const std::vector<std::string_view> newer{
      "record", "new(",     "switch", "?\?=", "is",           "using var",
      "init;",  "[^",       "..",     "= [",  "global using", "namespace",
      "case",   "required", "!.",     "!;",   "!)",           "with"};
  const bool is_raw_string = contains(line, R"(""")");
  return is_syntax &&
         (is_local_function || is_raw_string || !source::uses_in(line, newer).empty() ||
          source::uses_in(sources.text(error.file), {"class"}).empty());
}

// What Mono itself lacks. Any other missing name may be in the sources that were left out.
std::string lack_of_mono(const Diagnostic& error, const Sources& sources) {
  const std::string name = missing_csharp_name(error);
  if (name.empty()) return is_newer_csharp(error, sources) ? "a newer compiler" : "";
  const bool is_library = name.starts_with("System.") && !name.starts_with("System.Windows");
  return is_library ? "the library " + sim::printable(name) : "";
}

// What the error shows the program to need that Linux or this machine's compilers lack.
std::string need_behind(const Diagnostic& error, const BuildLog& log, const Recipe& recipe,
                        const Sources& sources) {
  if (recipe.system == "Mono") return is_newer_csharp(error, sources) ? "a newer compiler" : "";
  if (std::string library = library_behind(error, log, sources); !library.empty()) return library;
  if (const auto header = missing_header(error)) {
    if (is_named(*header,
                 {"format", "print", "generator", "flat_map", "flat_set", "mdspan", "stdfloat"})) {
      return "a newer compiler";
    }
    if (contains(source_line(error, sources), "<"))
      return "the library with " + sim::printable(*header);
  }
  const std::string name = quoted_name(error.message);
  const bool is_newer =
      contains(error.message, "not a member of 'std") &&
      sim::index_of({"format", "print", "println", "to", "zip", "enumerate"}, name);
  return is_newer || (name == "import" && contains(error.message, "does not name a type"))
             ? "a newer compiler"
             : "";
}

bool is_in_another_folder(const Diagnostic& error, const Sources& sources) {
  const std::optional<std::string> header = missing_header(error);
  return header && contains(*header, "/") && sources.has(fs::path(*header).filename());
}

std::string lack_behind(const BuildLog& log) {
  for (const Diagnostic& error : log.errors) {
    const auto header = missing_header(error);
    if ((header && is_known_library(*header)) || error.message.ends_with(": Permission denied")) {
      return sim::printable(error.text);
    }
  }
  if (!log.errors.empty()) return {};
  return line_with(log,
                   {": not found", "command not found", "Unknown module(s) in QT", "cannot find -l",
                    "Could NOT find", "Could not find a package configuration", "Error 127",
                    "No CMAKE_CXX_COMPILER", "No CMAKE_C_COMPILER", "Could not find RISCV"});
}

}  // namespace

Names BuildLog::told(std::string_view kind) const {
  const std::string lead = fmt::format("playgrade-{}: ", kind);
  Names found;
  for (const std::string_view line : sim::split_lines(text)) {
    if (line.starts_with(lead)) found.push_back(sim::printable(line.substr(lead.size())));
  }
  return found;
}

BuildLog read_log(std::string_view text, const std::string& directory, const Sources& sources) {
  BuildLog log{with_plain_quotes(text)};
  bool is_asked_for = false;  // Of the next error.
  for (const std::string_view line : sim::split_lines(log.text)) {
    auto error = read_error(line, directory, sources);
    if (!error) {
      is_asked_for |= is_own_use(line, "   required from ", directory, sources);
      // That chain of uses led only to a warning.
      is_asked_for &= !contains(line, ": warning: ");
      if (log.errors.empty()) continue;
      Diagnostic& last = log.errors.back();
      last.is_asked_for |= is_own_use(line, "in expansion of macro", directory, sources);
      last.clashes |= line.starts_with("/usr/") && contains(line, ": note: previous declaration");
      if (last.suggested_header.empty()) last.suggested_header = header_suggested_in(line);
      continue;
    }
    error->is_asked_for = std::exchange(is_asked_for, false);
    if (std::ranges::count(log.errors, error->text, &Diagnostic::text) > 0) continue;
    log.errors.push_back(std::move(*error));
    if (log.errors.size() == most_errors) break;
  }
  return log;
}

void add_at_the_top(std::string& text, const std::string& lines) {
  text = std::string(sim::without_byte_order_mark(text));
  if (!contains(text, end_of_added_lines)) text.insert(0, end_of_added_lines);
  text.insert(0, lines);
}

std::string source_line(const Diagnostic& error, const Sources& sources) {
  std::string_view text = sources.text(error.file);
  if (const std::size_t top = text.rfind(end_of_added_lines); top != npos) {
    text.remove_prefix(top + end_of_added_lines.size());
  }
  const std::vector<std::string_view> lines = sim::split_lines(text);
  return error.line >= 1 && error.line <= std::ssize(lines) ? std::string(lines[error.line - 1])
                                                            : "";
}

std::optional<std::string> missing_header(const Diagnostic& error) {
  const std::size_t end = error.message.find(": No such file or directory");
  return end == npos ? std::nullopt : std::optional(error.message.substr(0, end));
}

// "The type or namespace name `Linq' does not exist in the namespace `System.Xml'"
std::string missing_csharp_name(const Diagnostic& error) {
  std::string message = error.message;
  std::ranges::replace(message, '`', '\'');
  const std::size_t parent = message.find("in the namespace");
  if (!message.starts_with("0234: ") || parent == npos) return {};
  return quoted_name(message.substr(parent)) + '.' + quoted_name(message);
}

std::string quoted_name(std::string_view message) {
  const std::size_t start = message.find('\'');
  if (start == npos) return {};
  return std::string(message.substr(start + 1, message.find('\'', start + 1) - start - 1));
}

std::string first_errors(const BuildLog& log) {
  std::vector<std::string_view> lines = sim::names_of(log.errors, &Diagnostic::text);
  if (lines.empty()) {
    lines = sim::split_lines(log.text);
    std::erase_if(lines, [](std::string_view line) { return sim::trimmed(line).empty(); });
    auto first = std::ranges::find_if(lines, [](std::string_view line) {
      return contains_any(sim::lower_case(line), {"error", "***", "cannot "});
    });
    if (first == lines.end()) first -= std::min(lines.size(), quoted_lines);
    lines.erase(lines.begin(), first);
  }
  lines.resize(std::min(lines.size(), quoted_lines));
  std::string quote;
  for (const std::string_view line : lines) {
    quote +=
        (quote.empty() ? "" : " | ") + sim::printable(sim::trimmed(line).substr(0, longest_quote));
  }
  return quote;
}

Build diagnose(const BuildLog& log, const Ending& ending, const Recipe& recipe,
               const Sources& sources) {
  const bool was_cut_short = ending.kind != Ending::Kind::exited;
  const std::string quote = was_cut_short && log.errors.empty() ? "" : first_errors(log);
  const std::string errors = quote.empty() ? "" : "The first errors: " + quote;
  if (const Names why = log.told("undecided"); !why.empty()) return {undecided, why.front()};
  if (const Names needs = log.told("needs"); !needs.empty()) return needing(needs.front(), errors);
  if ((recipe.system == wpf_system || recipe.system == unity_system) && log.errors.empty()) {
    return {undecided, fmt::format("Playgrade's builder {}, so a person must try it. {}",
                                   ending.description, errors)};
  }
  if (const std::string lack = was_cut_short ? "" : lack_behind(log); !lack.empty()) {
    return {missing_toolchain, "The build needs something that is not installed: " + lack};
  }
  if (recipe.system == "PlatformIO" && log.errors.empty()) {
    return {missing_toolchain,
            "PlatformIO did not get as far as compiling, and can download nothing here; build one "
            "such project with it while online." +
                (errors.empty() ? "" : ' ' + errors)};
  }
  for (const Diagnostic& error : log.errors) {
    const std::string needs = recipe.system == "Mono" ? lack_of_mono(error, sources) : "";
    if (!needs.empty()) return needing(needs, errors);
  }
  if (!recipe.needs.empty()) return needing(recipe.needs, errors);
  for (const Diagnostic& error : log.errors) {
    const std::string needs = need_behind(error, log, recipe, sources);
    if (!needs.empty()) return needing(needs, errors);
  }
  if (!line_with(log, {"internal compiler error",
                       "unrecognized command-line option '-std=", "requires the language dialect"})
           .empty()) {
    return needing("a newer compiler", errors);
  }
  if (contains(log.text, "error CS0017")) {
    return {undecided, "There are several programs; give the hint `build.folder`. " + errors};
  }
  if (!log.errors.empty() && is_in_another_folder(log.errors.front(), sources)) {
    return {undecided,
            "A header was handed in, but not in the folder where the source looks for it; an "
            "upload of loose files loses their folders. " +
                errors};
  }
  // Later errors may only follow from the first.
  if (!log.errors.empty() && is_outside_the_hand_in(log.errors.front(), sources)) {
    return {
        undecided,
        "The build stops at something in a file that was not handed in, so a person must try it. " +
            errors};
  }
  if (!log.errors.empty()) return {failed, "It does not compile. " + errors};
  return {failed,
          std::string(sim::trimmed(fmt::format("The build {}. {}", ending.description, errors)))};
}

}  // namespace grading::builds
