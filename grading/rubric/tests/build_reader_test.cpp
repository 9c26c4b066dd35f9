#include "grading/rubric/build_reader.hpp"

#include <gmock/gmock.h>

#include <filesystem>

#include "io/tests/temporary_folder.hpp"

namespace grading {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(BuildReader, ReadsCommandsPathsAndBothLimits) {
  const io::TemporaryFolder folder;
  folder.write("sdk/a.h", "");
  const BuildSettings settings = read_build_settings(
      parse_toml("[limits]\ncpu_seconds = 1.5\nmemory_mib = 2\n[build]\ncommand = 'make'\n"
                 "read_only = 'sdk'\nenvironment.A = 'b c'\nlimits.processes = 7\n",
                 folder / "r.toml"));
  EXPECT_EQ(settings.command, "make");
  EXPECT_THAT(settings.read_only, ElementsAre(std::filesystem::canonical(folder / "sdk")));
  EXPECT_THAT(settings.environment, ElementsAre("A=b c"));
  EXPECT_EQ(settings.run_limits.cpu_ms, 1500);
  EXPECT_EQ(settings.run_limits.memory_bytes, 2 << 20);
  EXPECT_EQ(settings.run_limits.processes, Limits().processes);
  EXPECT_EQ(settings.build_limits.processes, 7);
}

TEST(BuildReader, NamesTheLineAndTheCauseOfAMistake) {
  for (const auto& mistake :
       {std::pair{"[build]\ncomand = 'x'", "2: unknown key 'comand' (did you mean command?)"},
        {"[limits]\ncpu_seconds = 0", "2: cpu_seconds must be more than 0"},
        {"[build]\nrun = \"a\\u0000\"", "2: run must be at most 32 KiB, with no zero byte"},
        {"[build]\nread_only = 'nowhere'", "2: 'nowhere': cannot read"},
        {"[build]\nread_only = '.'", "2: '.' would show the rubric"},
        {"[build]\nread_only = '/'", "2: '/' would show the rubric"}}) {
    EXPECT_THAT([&] { read_build_settings(parse_toml(mistake.first, "r.toml")); },
                ThrowsMessage<sim::InputError>(HasSubstr(mistake.second)));
  }
}

TEST(BuildReader, AStudentsHintsComeBeforeTheRubric) {
  Hints hints{.file = "ann.toml"};
  hints.values.set("build.run", std::string("./b"));
  const Hints merged = with_build_settings(hints, {.command = "make", .run = "./a"});
  EXPECT_EQ(merged.build.command, "make");
  EXPECT_EQ(merged.build.run, "./b");
  HintSchema schema;
  add_build_hints(schema);
  EXPECT_NO_THROW(check_hints(hints, schema));
  hints.values.set("build.rnu", true);
  EXPECT_THROW(check_hints(hints, schema), sim::InputError);
}

}  // namespace
}  // namespace grading
