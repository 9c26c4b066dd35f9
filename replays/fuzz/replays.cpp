// Replay files. Chance cannot forge a checksum or a zstd frame, so most inputs stand for what is
// inside those, and are packed here.
#include "io/compression.hpp"
#include "replays/collage.hpp"
#include "replays/difference.hpp"
#include "replays/replay_file.hpp"
#include "replays/script_writer.hpp"
#include "replays/session.hpp"
#include "sim/core/games.hpp"
#include "sim/fuzz/harness/harness.hpp"

namespace fuzz {
namespace {

using namespace replays;

enum Layer { whole_file, message, frames, layers };

constexpr sim::Tick most_ticks = 1000;
constexpr int most_samples = 8;
constexpr int quickest = 1;

void look_through(Playback& playback) {
  ObservationTrack copy;
  std::optional<sim::Tick> tick = 0;
  for (int i = 0; tick && i < most_samples; ++i, tick = playback.next_change(*tick)) {
    const sim::Observation seen = playback.at(*tick);
    check(!first_difference(seen, seen), "nothing differs from itself");
    if (seen.picture && seen.picture->pixels.size() > 20'000) return;
    if (!accepts([&] { copy.append(seen); })) return;
    check(copy.at(*tick) == seen, "what was read can be written and read again");
  }
  const sim::Observation last = playback.at(playback.length());
  if (const auto difference = first_difference(playback.at(0), last)) {
    check_printable(difference->message());
  }
  check(playback.at(playback.length()) == last, "seeking back and forth changes nothing");
}

void play(const Replay& replay) {
  if (replay.is_simulated() && replay.length() > most_ticks) return;
  bool is_sound = false;
  accepts([&] { is_sound = !verify(replay); });
  const bool opens = accepts([&] {
    Playback playback(replay);
    look_through(playback);
  });
  check(opens || !is_sound, "a replay that verifies can be watched");
}

void open(std::string_view bytes) {
  Replay replay;
  if (!accepts([&] { replay = decode_replay(bytes, "file"); })) return;
  check(decode_replay(encode_replay(replay), "copy") == replay, "a copy is the same replay");
  write_script(replay, nullptr);
  for (const Difference& difference : recorded_differences(replay, {})) {
    check_printable(difference.message());
  }
  play(replay);
}

std::string message_of(const Replay& replay) {
  return with_choice(message, io::decompress(unwrap(encode_replay(replay), "seed"), 1 << 20));
}

std::string frames_of(const ObservationTrack& track) {
  return with_choice(frames, io::decompress(track.chunks().front().frames, 1 << 20));
}

ObservationTrack pictures_and_text() {
  ObservationTrack track;
  Collage collage;
  for (int tick = 0; tick < 4; ++tick) {
    sim::Observation seen{.tick = tick, .text = "HP " + std::to_string(tick * 7) + "\n> "};
    if (tick < 2) {
      std::vector<sim::Colour> pixels{1, 1, 1, 0xFF8000, 1, sim::Colour(tick)};
      seen.picture = std::make_shared<sim::Picture>(sim::Picture{3, 2, pixels});
    } else {
      collage.begin({8, 6}, {8, 6}, {tick, 0});
      collage.paste(1, std::array{0xFF0000FFU, 0x80FF0000U}, 2, {3, 1}, {4, 2}, 90);
      collage.finish(seen);
    }
    track.append(seen);
  }
  return track;
}

}  // namespace

std::vector<std::string> seeds() {
  std::vector<std::string> inputs{
      with_choice(whole_file, source_file("sim/games/wheel/tests/golden.replay")),
      frames_of(pictures_and_text()),
      message_of({.game = "nano", .observations = pictures_and_text()})};
  for (const sim::GameInfo* game : sim::all_games()) {
    if (!game->make_bot) continue;
    sim::Setup setup = game->setup();
    if (game->name == "sokoban") setup.level = {"A", "#@ $ .#\n"};
    Session session(*game, setup);
    ObservationTrack track;
    const auto bot = game->make_bot(0);
    while (session.game().tick() < 150) {
      sim::Observation seen = session.observe();
      session.advance(bot->act(seen).value_or(sim::Input()), 1);
      seen.entities.resize(std::min<std::size_t>(seen.entities.size(), 4));
      if (seen.tick % 40 == 0) track.append(seen);
    }
    session.mark("end");
    inputs.push_back(message_of(session.replay()));
    inputs.push_back(frames_of(track));
  }
  return inputs;
}

void run(std::string_view input) {
  const std::size_t layer = take_choice(input, layers);
  if (layer == whole_file) {
    open(input);
  } else if (layer == message) {
    constexpr std::size_t word = 8;
    open(wrap(io::compress(input.substr(0, input.size() / word * word), quickest)));
  } else {
    play({.observations = ObservationTrack({{0, most_ticks, io::compress(input, quickest)}})});
  }
}

}  // namespace fuzz
