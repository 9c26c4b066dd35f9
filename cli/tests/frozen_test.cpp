// Files that earlier versions wrote must open whole. When one does not, mend the reader: the
// folders in frozen/ are never changed. docs/developers/architecture.md says how to add one.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "cli/tests/playgrade.hpp"
#include "replays/playback.hpp"
#include "replays/replay_file.hpp"
#include "replays/scoreboard.hpp"
#include "sim/core/games.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

// Objects may have gained keys since.
void expect_all_of(const json& then, const json& now, const std::string& where) {
  if (then.is_object() && now.is_object()) {
    for (const auto& [key, value] : then.items()) {
      const std::string place = fmt::format("{}.{}", where, key);
      ASSERT_TRUE(now.contains(key)) << place;
      expect_all_of(value, now[key], place);
    }
  } else if (then.is_array() && now.is_array() && then.size() == now.size()) {
    for (std::size_t i = 0; i < then.size(); ++i) {
      expect_all_of(then[i], now[i], fmt::format("{}[{}]", where, i));
    }
  } else {
    EXPECT_EQ(now, then) << where;
  }
}

std::string text_of(const sim::Fields& fields) {
  std::string text;
  for (const auto& [name, value] : fields) {
    text += fmt::format("{}={}:{};", name, value.index(), sim::to_text(value));
  }
  return text;
}

// A run of one colour is spelt once, as spelling each pixel took most of this suite's time.
std::string text_of(const sim::Picture& picture) {
  std::string text = fmt::format("|{}x{}", picture.width, picture.height);
  const sim::Colour* const end = picture.pixels.data() + picture.pixels.size();
  for (const sim::Colour* pixel = picture.pixels.data(); pixel != end;) {
    const sim::Colour colour = *pixel;
    const std::string word = ' ' + std::to_string(colour);
    for (; pixel != end && *pixel == colour; ++pixel) text += word;
  }
  return text;
}

std::string text_of(const sim::Observation& seen) {
  std::string text =
      fmt::format("{} {} {} {}", seen.tick, to_text(seen.status), text_of(seen.fields), seen.text);
  for (const sim::Entity& entity : seen.entities) {
    text += fmt::format("|{} {} {}", entity.id, entity.kind, text_of(entity.attributes));
    for (const auto& [x, y, z] : {entity.position, entity.size}) {
      text += fmt::format(" {},{},{}", x, y, z);
    }
  }
  return seen.picture ? text + text_of(*seen.picture) : text;
}

// Of every sample, as a viewer is given it. A simulated replay needs none, as it carries its own
// hashes.
std::string digest_of(replays::Replay replay) {
  replays::Playback playback(std::move(replay));
  std::string digest;
  for (std::optional<sim::Tick> tick = 0; tick; tick = playback.next_change(*tick)) {
    digest = sim::hash_text(sim::hash_bytes(digest.append(text_of(playback.at(*tick)))));
  }
  return digest;
}

std::vector<std::string> versions() {
  std::vector<std::string> names;
  for (const fs::path& path : fs::directory_iterator(PLAYGRADE_SOURCE_DIR "/cli/tests/frozen")) {
    names.push_back(path.filename());
  }
  return names;
}

// On a copy, as opening a database may migrate it.
class Frozen : public testing::TestWithParam<std::string> {
 protected:
  Frozen() {
    fs::copy(PLAYGRADE_SOURCE_DIR "/cli/tests/frozen/" + GetParam(), folder.path(),
             fs::copy_options::recursive);
  }

  Playgrade playgrade;
  const io::TemporaryFolder& folder = playgrade.folder;
};

TEST_P(Frozen, EveryCommandStillPrintsAllThatItDid) {
  const std::string transcript = folder.read("transcript.jsonl");
  ASSERT_NE(transcript, "");
  for (const std::string_view line : sim::split_lines(transcript)) {
    const json entry = json::parse(line);
    const Outcome outcome = playgrade(entry["command"].get<std::vector<std::string>>());
    ASSERT_EQ(outcome.status, 0) << entry["command"] << outcome;
    expect_all_of(entry["prints"], json::parse(outcome.out), entry["command"].dump());
  }
}

TEST_P(Frozen, EveryReplayPlaysAsItWasRecorded) {
  const Outcome outcome =
      playgrade.shell("playgrade replay verify */*.replay results/replays/*/*.replay");
  EXPECT_EQ(outcome.status, 0) << outcome;
  std::set<std::string> lines;
  for (const fs::path& path : fs::directory_iterator(folder / "observed")) {
    lines.insert(
        fmt::format("{} {}\n", path.filename().string(), digest_of(replays::read_replay(path))));
  }
  EXPECT_EQ(sim::joined({lines.begin(), lines.end()}, ""), folder.read("observed.digests"));
}

TEST_P(Frozen, TheScoreboardsRunsAndSavesAreWhole) {
  int count = 0;
  replays::Scoreboard scoreboard(folder / "scores.db");
  for (const sim::GameInfo* game : sim::all_games()) {
    for (const replays::StoredRun& run : scoreboard.runs(*game)) {
      const std::string bytes = scoreboard.replay_bytes(*game, run.id);
      EXPECT_EQ(replays::verify(replays::decode_replay(bytes, game->name)), std::nullopt);
      ++count;
    }
  }
  EXPECT_GE(count, 8);
  const Outcome outcome = playgrade.shell(
      "playgrade saves import character.save --db new.db >&2 && "
      "playgrade saves export Merla --db new.db");
  EXPECT_THAT(outcome.out, HasSubstr("Merla")) << outcome;
  EXPECT_EQ(playgrade({"saves", "export", "Merla", "--db", "scores.db"}).out, outcome.out);
}

TEST_P(Frozen, TheGradebookStillTakesMarksAndMakesItsReport) {
  const Outcome outcome = playgrade({"mark", "results", "s1", "style", "pass"});
  EXPECT_THAT(outcome.out, HasSubstr("100/100")) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("it replaces ta's mark of 7.5"));
  EXPECT_THAT(folder.read("results/report/students/s2/index.html"),
              testing::AllOf(HasSubstr("short.replay"), HasSubstr("a penalty of 2%")));
}

INSTANTIATE_TEST_SUITE_P(Version, Frozen, testing::ValuesIn(versions()));

}  // namespace
}  // namespace cli
