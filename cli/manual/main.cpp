// Writes the man page and the shells' completions into the current folder, for the install.
#include "cli/manual/manual.hpp"
#include "cli/output.hpp"
#include "replays/files.hpp"

int main() {
  using namespace cli;
  return static_cast<int>(attempt([] {
    const Command commands = program();
    replays::write_file_atomically("playgrade.1", man_page(commands));
    replays::write_file_atomically("playgrade.bash", bash_completions(commands));
    replays::write_file_atomically("playgrade.fish", fish_completions(commands));
    replays::write_file_atomically("playgrade.zsh", zsh_completions(commands));
  }));
}
