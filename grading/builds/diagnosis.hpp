#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/builds/recipe.hpp"

namespace grading::builds {

// An error of a compiler's or a linker's.
struct Diagnostic {
  std::string text;  // The whole line.
  std::string file;  // Among the sources; empty if it names none of them.
  int line = 0;
  std::string message;
  bool is_asked_for = false;  // A line of the student's uses the template or macro that it is in.
  bool clashes = false;       // With a name that a system's header declares.
  std::string suggested_header;  // A standard one, whose #include the compiler says is missing.
};

// What a build printed, and where it ran.
struct BuildLog {
  std::string text;
  std::vector<Diagnostic> errors;

  // What follows `playgrade-KIND: ` on each such line, which a builder of our own prints.
  Names told(std::string_view kind) const;
};

BuildLog read_log(std::string_view text, const std::string& directory, const Sources& sources);

// Puts whole lines before a source's own, which keep their numbers in the compiler's messages.
void add_at_the_top(std::string& text, const std::string& lines);
constexpr std::string_view end_of_added_lines = "#line 1\n";

// Empty if it names none of the sources.
std::string source_line(const Diagnostic& error, const Sources& sources);

// The header that an error says is missing, if it does.
std::optional<std::string> missing_header(const Diagnostic& error);

// The C# namespace or type that an error says is missing from another namespace, in full; or empty.
std::string missing_csharp_name(const Diagnostic& error);

// The first name in single quotes.
std::string quoted_name(std::string_view message);

// The first errors, or else the last lines, as one line.
std::string first_errors(const BuildLog& log);

// Whose fault a failed build is.
Build diagnose(const BuildLog& log, const Ending& ending, const Recipe& recipe,
               const Sources& sources);

}  // namespace grading::builds
