#include <fmt/core.h>

#include "cli/manual/manual.hpp"

namespace cli {
namespace {

std::string roff(std::string_view text) {
  std::string escaped = "\\&";  // So that a first dot or quote is no request.
  for (const char letter : text) {
    if (letter == '\\' || letter == '-') escaped += '\\';
    escaped += letter == '\\' ? 'e' : letter;
  }
  return escaped;
}

std::string item(std::string_view name, std::string_view value, std::string_view help) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(name), roff(value), roff(help));
}

std::string usage(const Argument& argument) {
  switch (argument.count) {
    case Argument::Count::optional:
      return fmt::format(" [{}]", argument.name);
    case Argument::Count::one_or_more:
      return fmt::format(" {}...", argument.name);
    case Argument::Count::any:
      return fmt::format(" [{}]...", argument.name);
    case Argument::Count::one:
      break;
  }
  return fmt::format(" {}", argument.name);
}

std::string section(const Command& command, const std::string& title) {
  std::string text;
  if (command.run) {
    std::string heading = title;
    for (const Argument& argument : command.arguments) heading += usage(argument);
    text = fmt::format(".SS \"{}\"\n{}.\n", roff(heading), roff(command.help));
    for (const Argument& each : command.arguments) text += item(each.name, "", each.help);
    for (const Option& each : command.options) text += item(each.names, each.value_name, each.help);
  }
  for (const Command& each : command.subcommands) {
    text += section(each, fmt::format("{} {}", title, each.name));
  }
  return text;
}

std::string environment() {
  return item("PLAYGRADE_DB", "", "The scoreboard, where there is no --db") +
         item("PLAYGRADE_CACHE", "", "The folder in which students' builds are kept") +
         item("PLAYGRADE_GD32V_SDK", "", "The folder of the GD32VF103 firmware library") +
         item("PLAYGRADE_SANDBOX", "", "bubblewrap, landlock or limits, in place of the best") +
         item("PLAYGRADE_RIG", "", "The rig, where there is no --rig") +
         item("NO_COLOR", "", "Turns colour off");
}

}  // namespace

std::string man_page(const Command& program) {
  return fmt::format(R"(.TH PLAYGRADE 1 "" "Playgrade" "User Commands"
.SH NAME
playgrade, playgrade\-view \- {}
.SH SYNOPSIS
\fBplaygrade\fR \fICOMMAND\fR [\fIARGUMENT\fR]... [\fIOPTION\fR]...
.br
\fBplaygrade\-view\fR [\fIREPLAY\fR]... [\fIOPTION\fR]...
.SH DESCRIPTION
\fBgrade\fR, \fBreview\fR and \fBexport\fR take a class from an LMS's download to its upload.
\fBplaygrade\-view\fR is the window that \fBview\fR, \fBplay\fR and \fBreview\fR start.
By itself it shows the replays that it is given, or with none offers the games.
.SH COMMANDS
{}.SH EXIT STATUS
{}{}{}{}.SH ENVIRONMENT
{}.SH SEE ALSO
The guides and the reference, in \fIshare/doc/playgrade\fR where Playgrade is installed.
)",
                     roff(program.help), section(program, std::string(program.name)),
                     item("0", "", "Done"), item("1", "", "What was tested failed"),
                     item("2", "", "Bad usage, or input that cannot be read"),
                     item("3", "", "Playgrade's or the machine's fault"), environment());
}

}  // namespace cli
