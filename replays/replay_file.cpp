#include "replays/replay_file.hpp"

#include <capnp/message.h>
#include <capnp/serialize.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "io/bytes.hpp"
#include "io/compression.hpp"
#include "io/files.hpp"
#include "replay.capnp.h"
#include "replays/input_columns.hpp"
#include "replays/limits.hpp"

namespace replays {
namespace {

using Chunks = std::vector<ObservationTrack::Chunk>;

capnp::Text::Reader as_text(const std::string& text) {
  return {text.c_str(), text.size()};
}

capnp::Data::Reader as_data(std::string_view bytes) {
  return {reinterpret_cast<const kj::byte*>(bytes.data()), bytes.size()};
}

template <class Blob>
std::string as_string(const Blob& blob) {
  return {reinterpret_cast<const char*>(blob.begin()), blob.size()};
}

sim::Tick as_tick(std::uint64_t value) {
  io::require(value <= limits::ticks, "it lasts more than 100000000 ticks");
  return static_cast<sim::Tick>(value);
}

// Calls put(builder, item) for each item, with that item's place in `list`.
template <class List, class Items, class Put>
void put_each(List list, const Items& items, Put put) {
  unsigned index = 0;
  for (const auto& item : items) put(list[index++], item);
}

void put_setting(schema::Setting::Builder out, const sim::Field& setting) {
  out.setName(as_text(setting.name));
  if (const auto* number = std::get_if<std::int64_t>(&setting.value)) {
    out.setNumber(*number);
  } else if (const auto* flag = std::get_if<bool>(&setting.value)) {
    out.setFlag(*flag);
  } else {
    out.setText(as_text(std::get<std::string>(setting.value)));
  }
}

sim::Value get_value(schema::Setting::Reader in) {
  if (in.isNumber()) return in.getNumber();
  if (in.isFlag()) return in.getFlag();
  io::require(in.isText(), "a setting is of an unknown type");
  return as_string(in.getText());
}

void put_setup(schema::Replay::Builder out, const Replay& replay) {
  out.setGame(as_text(replay.game));
  out.setRulesVersion(replay.rules_version);
  out.setTickMs(replay.tick_ms);
  auto keys = out.initKeys(replay.keys.size());
  for (unsigned i = 0; i < keys.size(); ++i) keys.set(i, as_text(replay.keys[i]));
  out.setSeed(replay.seed);
  put_each(out.initSettings(replay.settings.size()), replay.settings, put_setting);
  if (replay.level) {
    auto level = out.initLevel();
    level.setTitle(as_text(replay.level->title));
    level.setText(as_text(replay.level->text));
  }
}

void get_setup(schema::Replay::Reader in, Replay& replay) {
  replay.game = as_string(in.getGame());
  replay.rules_version = static_cast<int>(in.getRulesVersion());
  io::require(replay.rules_version >= 1, "it has no rules version");
  replay.tick_ms = static_cast<int>(in.getTickMs());
  io::require(replay.tick_ms >= 1 && replay.tick_ms <= 60'000, "its tick is out of range");
  const auto keys = in.getKeys();
  io::require(keys.size() <= 32, "it has more than 32 keys");
  for (const auto key : keys) replay.keys.push_back(as_string(key));
  replay.seed = in.getSeed();
  const auto settings = in.getSettings();
  io::require(settings.size() <= limits::fields, "it has more than 256 settings");
  for (const auto setting : settings) {
    replay.settings.set(as_string(setting.getName()), get_value(setting));
  }
  if (in.hasLevel()) {
    const auto level = in.getLevel();
    replay.level = {as_string(level.getTitle()), as_string(level.getText())};
  }
}

void put_run(schema::Replay::Builder out, const Replay& replay) {
  const InputColumns columns = to_columns(replay.inputs);
  auto inputs = out.initInputs();
  inputs.setTicks(columns.ticks);
  inputs.setGaps(as_data(columns.gaps));
  inputs.setKeys(as_data(columns.keys));
  inputs.setEvents(as_data(columns.events));
  put_each(out.initMarkers(replay.markers.size()), replay.markers,
           [](auto place, const sim::Marker& marker) {
             place.setTick(marker.tick);
             place.setText(as_text(marker.text));
           });
  out.setStatus(static_cast<schema::Status>(replay.status));
}

void get_run(schema::Replay::Reader in, Replay& replay) {
  const auto inputs = in.getInputs();
  replay.inputs = from_columns({as_tick(inputs.getTicks()), as_string(inputs.getGaps()),
                                as_string(inputs.getKeys()), as_string(inputs.getEvents())},
                               replay.keys.size());
  const auto markers = in.getMarkers();
  io::require(markers.size() <= limits::markers, "it has more than 100000 markers");
  for (const auto marker : markers) {
    replay.markers.push_back({as_tick(marker.getTick()), as_string(marker.getText())});
  }
  io::require(in.getStatus() <= schema::Status::QUIT, "its status is unknown");
  replay.status = static_cast<sim::Status>(in.getStatus());
}

void put_hashes(schema::StateHashes::Builder out, const StateHashes& hashes) {
  out.setInterval(hashes.interval);
  out.setCheckpoints(kj::arrayPtr(hashes.checkpoints.data(), hashes.checkpoints.size()));
  out.setLast(hashes.last);
}

StateHashes get_hashes(schema::StateHashes::Reader in, sim::Tick length) {
  StateHashes hashes{.interval = in.getInterval(), .last = in.getLast()};
  const auto checkpoints = in.getCheckpoints();
  io::require(hashes.interval > 0 && checkpoints.size() == length / hashes.interval + 1,
              "its hashes do not match its length");
  for (const std::uint16_t checkpoint : checkpoints) hashes.checkpoints.push_back(checkpoint);
  return hashes;
}

void put_chunk(schema::Chunk::Builder out, const ObservationTrack::Chunk& chunk) {
  out.setFirstTick(chunk.first_tick);
  out.setLastTick(chunk.last_tick);
  out.setFrames(as_data(chunk.frames));
}

Chunks get_chunks(capnp::List<schema::Chunk>::Reader in) {
  Chunks chunks;
  std::uint64_t room = limits::unpacked_observation_bytes;
  for (const auto stored : in) {
    const sim::Tick earliest = chunks.empty() ? 0 : chunks.back().last_tick;
    const auto& chunk = chunks.emplace_back(ObservationTrack::Chunk{as_tick(stored.getFirstTick()),
                                                                    as_tick(stored.getLastTick()),
                                                                    as_string(stored.getFrames())});
    io::require(earliest <= chunk.first_tick && chunk.first_tick <= chunk.last_tick &&
                    !chunk.frames.empty(),
                "its observations are out of order");
    const std::uint64_t size = io::claimed_size(chunk.frames).value_or(0);
    io::require(size <= room, "its observations unpack to more than 4 GiB");
    room -= size;
  }
  return chunks;
}

std::string to_body(const Replay& replay) {
  capnp::MallocMessageBuilder message;
  auto out = message.initRoot<schema::Replay>();
  out.setFormatVersion(format_version);
  put_setup(out, replay);
  put_run(out, replay);
  if (replay.hashes) {
    put_hashes(out.initSimulated(), *replay.hashes);
  } else {
    const Chunks chunks = replay.observations.chunks();
    put_each(out.initObserved(chunks.size()), chunks, put_chunk);
  }
  const auto words = capnp::messageToFlatArray(message);
  const auto bytes = words.asChars();
  // The slowest level gives each column a code of its own, and is quick on a small message.
  return io::compress({bytes.begin(), bytes.size()}, bytes.size() < 64 << 10 ? 19 : 3);
}

kj::Array<capnp::word> unpacked_words(std::string_view body) {
  const std::string bytes = io::decompress(body, limits::unpacked_bytes + body.size());
  io::require(!bytes.empty() && bytes.size() % sizeof(capnp::word) == 0,
              "its message is incomplete");
  auto words = kj::heapArray<capnp::word>(bytes.size() / sizeof(capnp::word));
  std::memcpy(words.asBytes().begin(), bytes.data(), bytes.size());
  return words;
}

Replay from_body(std::string_view body) {
  const kj::Array<capnp::word> words = unpacked_words(body);
  // Each part is read once, so a message that needs much more points at the same data many times.
  capnp::FlatArrayMessageReader message(words, {.traversalLimitInWords = 2 * words.size()});

  const auto in = message.getRoot<schema::Replay>();
  io::require(in.getFormatVersion() >= 1 && in.getFormatVersion() <= format_version,
              "its format version is unknown");
  Replay replay;
  get_setup(in, replay);
  get_run(in, replay);
  if (in.isSimulated()) {
    replay.hashes = get_hashes(in.getSimulated(), replay.length());
  } else {
    io::require(in.isObserved(), "it is of an unknown kind");
    replay.observations = ObservationTrack(get_chunks(in.getObserved()));
  }
  return replay;
}

}  // namespace

std::string encode_replay(const Replay& replay) {
  try {
    const std::string body = to_body(replay);
    from_body(body);  // The reader holds the limits, and nothing may be written that it refuses.
    std::string bytes = wrap(body);
    io::require(bytes.size() <= limits::file_bytes, "it is larger than 128 MiB");
    return bytes;
  } catch (const io::Malformed& error) {
    throw sim::InputError(fmt::format("the run cannot be saved as a replay: {}", error.what()));
  }
}

Replay decode_replay(std::string_view bytes, std::string_view file) {
  const std::string_view body = unwrap(bytes, file);
  try {
    return from_body(body);
  } catch (const io::Malformed& error) {
    throw DamagedReplay(fmt::format("{}: the replay is malformed: {}", file, error.what()));
  } catch (const kj::Exception&) {
    // Its text holds stack addresses, and says nothing that a person could act on.
    throw DamagedReplay(fmt::format("{}: the replay is malformed: its message is invalid", file));
  }
}

void write_replay(const std::string& path, const Replay& replay) {
  io::write_file_atomically(path, encode_replay(replay));
}

Replay read_replay(const std::string& path) {
  return decode_replay(io::read_file(path, limits::file_bytes), path);
}

}  // namespace replays
