// Writes the man page and the shells' completions into the current folder, for the install.
#include "cli/manual/manual.hpp"
#include "cli/output.hpp"
#include "io/files.hpp"

int main() {
  using namespace cli;
  return static_cast<int>(attempt([] {
    const Command commands = program();
    io::write_file_atomically("playgrade.1", man_page(commands));
    io::write_file_atomically("playgrade.bash", bash_completions(commands));
    io::write_file_atomically("playgrade.fish", fish_completions(commands));
    io::write_file_atomically("playgrade.zsh", zsh_completions(commands));
  }));
}
