#pragma once

#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "cli/tests/playgrade.hpp"
#include "sim/core/text.hpp"

namespace cli {

// A class that solves one corridor, through the real program.
class Term : public testing::Test {
 protected:
  using Grades = std::map<std::string, double>;

  static constexpr std::string_view shortest = "rRR\n";      // 100
  static constexpr std::string_view roundabout = "rlrRR\n";  // 60
  static constexpr std::string_view unsolved = "r\n";        // 0
  static constexpr std::string_view deadline =
      "[late]\ndue = '2025-03-09 23:59'\nzone = 'UTC'\neach_further_day = 10\n";

  Term() {
    put("level.xsb", "#######\n#@ $ .#\n#######\n");
    set_rubric();
  }

  void put(const std::string& name, std::string_view text) const { folder.write(name, text); }

  void set_rubric(std::string_view more = "", std::string_view last = "") const {
    put("r.toml",
        "assignment = 'puzzle'\ngame = 'sokoban'\nlevel = 'level.xsb'\n[checks]\n"
        "solved = { win = true, points = 60 }\nshort = { within_moves = 3, points = 40 }\n" +
            std::string(more) + std::string(last));
  }

  Outcome run(const std::string& line) const {
    Outcome outcome = playgrade.shell(line);
    EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome;
    return outcome;
  }

  Outcome grade(const std::string& more = "") const {
    return run("playgrade grade r.toml in " + more);
  }

  // Of every student whom an export gives one.
  Grades grades() const {
    const Outcome outcome = run("playgrade export results --to json");
    Grades found;
    if (outcome.status != 0) return found;
    const nlohmann::json results = nlohmann::json::parse(outcome.out);
    for (const nlohmann::json& row : results["submissions"]) {
      if (row["pending"] > 0) continue;
      if (row["members"].empty()) found[row["id"]] = row["score"];
      for (const nlohmann::json& member : row["members"]) found[member["id"]] = row["score"];
    }
    return found;
  }

  // Expects export to refuse in these words. Gives the first command that it names after them.
  std::string held_by(const std::string& words) const {
    const Outcome outcome = playgrade.shell("playgrade export results --to csv");
    EXPECT_EQ(outcome.status, 2) << outcome;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, testing::HasSubstr(words));
    const std::size_t start = outcome.err.find(": playgrade ", outcome.err.find(words));
    if (start == std::string::npos) return "false";
    return outcome.err.substr(start + 2, outcome.err.find('\n', start) - start - 2);
  }

  Outcome fill(const std::string& lms, std::string_view sheet, const std::string& more = "") const {
    put("template.csv", sheet);
    return playgrade.shell("playgrade export results --template template.csv --to " + lms + ' ' +
                           more);
  }

  Playgrade playgrade;
  const io::TemporaryFolder& folder = playgrade.folder;
};

}  // namespace cli
