#include "cli/tests/desktop.hpp"

#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "io/program.hpp"
#include "sim/core/text.hpp"
#include "viewer/screens/play_layout.hpp"

namespace cli {
namespace {

using namespace std::chrono_literals;

void end_process(pid_t process, int signal) {
  if (process <= 0) return;
  kill(process, signal);
  waitpid(process, nullptr, 0);
}

}  // namespace

Desktop::Desktop(const Playgrade& playgrade) : playgrade_(playgrade) {
  // With -r a key never repeats, however long a busy machine takes to release it.
  server_ = spawn("Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset -r 3>display");
  wait_until("Xvfb to start", [&] {
    return playgrade.folder.has("display") && playgrade.folder.read("display").ends_with('\n');
  });
  display_ = fmt::format("DISPLAY=:{}", sim::trimmed(playgrade.folder.read("display")));
}

Desktop::~Desktop() {
  end_process(program_, SIGKILL);
  end_process(server_, SIGTERM);
}

pid_t Desktop::spawn(const std::string& line) const {
  const std::string script = fmt::format(
      "cd '{}' && unset PLAYGRADE_DB XDG_DATA_HOME WAYLAND_DISPLAY SDL_VIDEODRIVER XMODIFIERS && "
      "exec env HOME=\"$PWD\" {} >>log 2>&1",
      playgrade_.folder.path(), line);
  return io::start_program({.words = {"/bin/sh", "-c", script}, .signal_if_orphaned = SIGTERM});
}

void Desktop::wait_until(const std::string& what, const std::function<bool()>& holds) const {
  const auto deadline = std::chrono::steady_clock::now() + 90s;
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error(
          fmt::format("gave up waiting for {}\n{}", what, playgrade_.folder.read("log")));
    }
    std::this_thread::sleep_for(30ms);
  }
}

void Desktop::launch(const std::string& words) {
  program_ = spawn(fmt::format("{} '{}/bin/playgrade' {}", display_, PLAYGRADE_BUILD_DIR, words));
  wait_for_title(" - Playgrade$");
  window_ = sim::trimmed(xdotool("search --name ' - Playgrade$'"));
  xdotool("windowfocus --sync $window");
}

std::string Desktop::xdotool(const std::string& commands) const {
  const Outcome outcome = playgrade_.shell(
      fmt::format("window={}; {} timeout 90 xdotool {}", window_, display_, commands));
  if (outcome.status != 0) throw std::runtime_error("xdotool " + commands + ": " + outcome.err);
  return outcome.out;
}

void Desktop::click(const sim::GameInfo& game, sim::Point at) const {
  const viewer::Vec point =
      viewer::game_place({0, 0, 1280, 720}, game)
          .at(static_cast<float>(at.x) / game.size.x, static_cast<float>(at.y) / game.size.y);
  xdotool(fmt::format("mousemove --window $window {:.0f} {:.0f} click 1", point.x, point.y));
}

void Desktop::wait_for_title(const std::string& pattern) const {
  const std::string search = fmt::format("{} xdotool search --name '{}'", display_, pattern);
  wait_until("a window called " + pattern, [&] { return playgrade_.shell(search).status == 0; });
}

void Desktop::wait_for_new_title() const {
  const std::string title = xdotool("getwindowname $window");
  wait_until("a title after " + title, [&] { return xdotool("getwindowname $window") != title; });
}

void Desktop::signal_program(int number) const {
  if (program_ > 0) kill(program_, number);
}

int Desktop::wait_for_exit() {
  int status = 0;
  wait_until("the program to end", [&] { return waitpid(program_, &status, WNOHANG) != 0; });
  program_ = 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int Desktop::quit() {
  xdotool("key ctrl+q");
  return wait_for_exit();
}

}  // namespace cli
