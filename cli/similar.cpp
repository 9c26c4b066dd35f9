#include "grading/similar/similar.hpp"

#include <fmt/core.h>

#include "cli/grading_options.hpp"
#include "cli/output.hpp"
#include "cli/table.hpp"
#include "grading/intake/first_few.hpp"
#include "grading/reports/words.hpp"
#include "io/json.hpp"

namespace cli {
namespace {

using grading::similar::Comparison;

constexpr std::size_t most_pairs_shown = 30;

std::string pairs_json(const Comparison& comparison) {
  io::Json pairs = io::Json::array();
  for (const auto& [a, b, percent] : comparison.pairs()) {
    pairs.push(io::Json::object({{"a", a}, {"b", b}, {"percent", percent}}));
  }
  return pairs.dump();
}

std::string pairs_table(const Comparison& comparison) {
  const auto place = [](const grading::similar::Lines& lines) {
    return fmt::format("{}:{}-{}", lines.file, lines.first, lines.last);
  };
  Table table({{"shared", Table::Align::right}, {"a"}, {"b"}, {"longest passage in a"}, {"in b"}});
  for (std::size_t i = 0; i < std::min(comparison.pairs().size(), most_pairs_shown); ++i) {
    const auto& [a, b, percent] = comparison.pairs()[i];
    const std::vector<grading::similar::Match> matches = comparison.matches(a, b);
    table.add({fmt::format("{:.0f}%", percent), a, b, matches.empty() ? "" : place(matches[0].a),
               matches.empty() ? "" : place(matches[0].b)});
  }
  return table.text();
}

Exit find_similar(const Arguments& arguments) {
  const Comparison comparison =
      grading::similar::compare_class(arguments["DIR"], arguments.all("--starter"), cores());
  if (!comparison.without_code().empty()) {
    warn(grading::first_few(comparison.without_code(), 10) +
         ": no source code, or none but the starter's and what most of the class has, so not "
         "compared");
  }
  if (arguments.has("--json")) {
    print(pairs_json(comparison));
  } else if (comparison.compared() < 2) {
    print("Nothing was compared: that takes two submissions with source code of their own.\n");
  } else if (comparison.pairs().empty()) {
    print("No two submissions share code.\n");
  } else {
    print(pairs_table(comparison));
    flush_output();
    report("honest programs share some code too; read a pair before you draw any conclusion");
  }
  return Exit::done;
}

}  // namespace

Command similar_command() {
  return {.name = "similar",
          .help = "Find code that submissions share, even if it is disguised",
          .arguments = {{"DIR", "The results of grade"}},
          .options = {{"--starter", "PATH", "Code that everyone was given, to be left out", true},
                      json_option},
          .run = find_similar};
}

}  // namespace cli
