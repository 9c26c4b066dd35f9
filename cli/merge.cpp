#include "grading/batch/merge.hpp"

#include "cli/grading_options.hpp"
#include "cli/html_report.hpp"
#include "cli/progress.hpp"

namespace cli {
namespace {

Exit merge(const Arguments& arguments) {
  if (!arguments.has("-o")) throw sim::InputError("merge needs -o DIR, the folder to merge into");
  const std::string folder = results_folder(arguments);
  Progress progress;
  const grading::Results results = merge_results(arguments.all("DIR"), folder, progress);
  const Exit exit = progress.conclude(results, folder, arguments);
  offer_report(folder, cores());
  return exit;
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .help = "Join the results of shards, or of several TAs, in one folder",
          .arguments = {{"DIR", "A folder of results", Argument::Count::one_or_more}},
          .options = {{"-o,--output", "DIR", "Where they go; what it holds already is added to"},
                      table_option,
                      json_option},
          .run = merge};
}

}  // namespace cli
