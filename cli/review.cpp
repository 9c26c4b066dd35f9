#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <thread>

#include "cli/grading_options.hpp"
#include "cli/holdups_text.hpp"
#include "cli/html_report.hpp"
#include "cli/output.hpp"
#include "cli/window_commands.hpp"
#include "grading/batch/inputs.hpp"
#include "grading/desk/desk.hpp"
#include "grading/sandbox/scratch.hpp"
#include "io/environment.hpp"
#include "io/files.hpp"
#include "io/program.hpp"
#include "replays/scoreboard.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

// Every user of the machine can read a command line, so the secret goes in a page that they cannot.
std::string write_forwarding_page(const std::string& address, const grading::Scratch& scratch) {
  namespace fs = std::filesystem;
  const fs::path folder = fs::path(scratch.path()) / "private";
  fs::create_directory(folder);
  fs::permissions(folder, fs::perms::owner_all);
  io::write_file_atomically(
      folder / "desk.html",
      fmt::format("<!DOCTYPE html><meta http-equiv=\"refresh\" content=\"0;url={0}\">"
                  "<a href=\"{0}\">Open the marking desk</a>\n",
                  address));
  return folder / "desk.html";
}

void open_in_browser(const std::string& address, const grading::Scratch& scratch) {
  const bool has_screen =
      !(io::environment("DISPLAY") + io::environment("WAYLAND_DISPLAY")).empty();
  const std::string chosen = io::environment("BROWSER");
  const auto browser = io::find_program(chosen.empty() ? "xdg-open" : chosen);
  if (!browser || (!has_screen && chosen.empty())) return report("open that address in a browser");
  const pid_t started =
      io::start_program({.words = {*browser, write_forwarding_page(address, scratch)},
                         .signal_if_orphaned = 0,
                         .has_own_session = true});
  std::thread(io::wait_for_program, started).detach();
}

void serve_desk(const Arguments& arguments) {
  constexpr int last_port = 65535;
  // Before any thread starts, so that only sigwait() hears them.
  sigset_t endings;
  sigemptyset(&endings);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&endings, signal);
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);
  const std::string by = marker_of(arguments);
  const grading::desk::Desk desk(
      {.folder = arguments["DIR"],
       .port = static_cast<int>(arguments.number("--port", 0, last_port).value_or(0)),
       .is_anonymous = arguments.has("--anonymous"),
       .checks = arguments.all("--check"),
       .student = arguments.find("--student").value_or(""),
       .shows_all = arguments.has("--all"),
       .is_reversed = arguments.has("--reverse"),
       .by = by.empty() ? replays::player_name() : by,
       .program = std::filesystem::read_symlink("/proc/self/exe"),
       .viewer = find_viewer(),
       .on_close = [] { kill(getpid(), SIGTERM); }});
  print(desk.address() + '\n');
  flush_output();
  std::optional<grading::Scratch> scratch;
  if (!arguments.has("--no-browser")) open_in_browser(desk.address(), scratch.emplace());
  report("anyone who has that address can mark; Ctrl-C closes the desk");
  int heard = 0;
  sigwait(&endings, &heard);
  // A second Ctrl-C need not wait for the reports.
  sigdelset(&endings, SIGTERM);
  pthread_sigmask(SIG_UNBLOCK, &endings, nullptr);
}

Exit review(const Arguments& arguments) {
  const std::string& folder = arguments["DIR"];
  serve_desk(arguments);
  grading::Gradebook::open(folder).write_reports();
  update_report(folder);
  print_next_steps(folder, arguments.has("--anonymous") ? 0 : few_examples);
  return Exit::done;
}

}  // namespace

Command review_command() {
  return {.name = "review",
          .help = "Mark in a browser what is pending, with each student's work beside it",
          .arguments = {{"DIR", "The results' folder"}},
          .options = {{"--check", "ID", "Only this check", true},
                      {"--student", "ID", "Start at this student, and go student by student"},
                      {"--all", "", "Verdicts that are already decided too"},
                      {"--reverse", "", "Start each check from the last student"},
                      {"--by", "NAME", "Who decides (default: your login name)"},
                      {"--anonymous", "", "Hide students' names and ids"},
                      {"--port", "N", "The port on 127.0.0.1 (default: any that is free)"},
                      {"--no-browser", "", "Only print the address"}},
          .run = review};
}

}  // namespace cli
