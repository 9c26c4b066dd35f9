#include "cli/tests/playgrade.hpp"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>

#include "io/shell.hpp"

namespace cli {
namespace {

Outcome run_line(const std::string& folder, const std::string& line, std::string_view input) {
  const io::TemporaryFolder streams;
  streams.write("in", input);
  const std::string script = fmt::format(
      "cd {0} && export HOME={0} PATH={1}:\"$PATH\" && "
      "unset PLAYGRADE_DB XDG_DATA_HOME NO_COLOR DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER && "
      "({2}\n) <{3}/in >{3}/out 2>{3}/err",
      io::shell_word(folder), io::shell_word(PLAYGRADE_BUILD_DIR "/bin"), line,
      io::shell_word(streams.path()));
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams.read("out"),
          streams.read("err")};
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "exit " << outcome.status << "\nstdout:\n"
                << outcome.out << "stderr:\n"
                << outcome.err;
}

Outcome Playgrade::operator()(const std::vector<std::string>& words, std::string_view input) const {
  std::string line = "playgrade";
  for (const std::string& word : words) line += " " + io::shell_word(word);
  return run_line(folder.path(), line, input);
}

Outcome Playgrade::shell(const std::string& line) const {
  return run_line(folder.path(), line, {});
}

}  // namespace cli
