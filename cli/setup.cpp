#include "cli/command.hpp"
#include "cli/output.hpp"
#include "grading/builds/unity.hpp"
#include "grading/builds/wpf.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using SetUp = void (*)(const std::string& from, const grading::builds::Announce& announce);

template <SetUp SetUpToolkit>
Exit set_up(const Arguments& arguments) {
  SetUpToolkit(arguments.find("--from").value_or(""), [](std::string_view line) {
    print(std::string(line) + " ...\n");
    flush_output();
  });
  print("It is set up, in " + sim::printable(grading::builds::tools_folder()) + ".\n");
  return Exit::done;
}

}  // namespace

Command setup_command() {
  const char* from = "Take Microsoft's own archives from this folder instead";
  return {.name = "setup",
          .help = "Install what a toolkit's games are built and run with",
          .subcommands = {{.name = "wpf",
                           .help = "Install .NET and WPF from conda-forge, and prepare Wine",
                           .options = {{"--from", "DIR", from}},
                           .run = set_up<grading::builds::set_up_wpf>},
                          {.name = "unity",
                           .help = "Install .NET from conda-forge, for Unity projects",
                           .options = {{"--from", "DIR", from}},
                           .run = set_up<grading::builds::set_up_unity>}}};
}

}  // namespace cli
