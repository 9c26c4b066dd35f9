#include "cli/command.hpp"
#include "cli/output.hpp"
#include "grading/builds/wpf.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

Exit set_up_wpf(const Arguments& arguments) {
  grading::builds::set_up_wpf(arguments.find("--from").value_or(""), [](std::string_view line) {
    print(std::string(line) + " ...\n");
    flush_output();
  });
  print("WPF is set up, in " + sim::printable(grading::builds::tools_folder()) + ".\n");
  return Exit::done;
}

}  // namespace

Command setup_command() {
  return {.name = "setup",
          .help = "Install what a toolkit's games are built and run with",
          .subcommands = {{.name = "wpf",
                           .help = "Install .NET and WPF from conda-forge, and prepare Wine",
                           .options = {{"--from", "DIR",
                                        "Take Microsoft's own archives from this folder instead"}},
                           .run = set_up_wpf}}};
}

}  // namespace cli
