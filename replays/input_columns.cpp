#include "replays/input_columns.hpp"

#include "io/bytes.hpp"
#include "replays/limits.hpp"

namespace replays {
namespace {

enum Event : unsigned { click_event = 1, text_event = 2, data_event = 4 };
constexpr int event_bits = 3;
constexpr const char* too_many = "it has more than 1000000 changes of input";

}  // namespace

InputColumns to_columns(const sim::InputLog& log) {
  io::require(log.changes().size() <= limits::input_changes, too_many);
  io::ByteWriter gaps;
  io::ByteWriter keys;
  io::ByteWriter events;
  sim::Tick last_tick = 0;
  for (const auto& [tick, input] : log.changes()) {
    gaps.number(tick - last_tick);
    last_tick = tick;
    std::uint64_t code = std::uint64_t{input.keys} << event_bits;
    if (input.click) {
      code |= click_event;
      events.difference(0, input.click->x);
      events.difference(0, input.click->y);
    }
    if (!input.text.empty()) {
      code |= text_event;
      events.text(input.text);
    }
    if (!input.data.empty()) {
      code |= data_event;
      events.text(input.data);
    }
    keys.number(code);
  }
  return {log.length(), std::move(gaps.bytes), std::move(keys.bytes), std::move(events.bytes)};
}

sim::InputLog from_columns(const InputColumns& columns, std::size_t key_count) {
  io::ByteReader gaps(columns.gaps);
  io::ByteReader keys(columns.keys);
  io::ByteReader events(columns.events);
  sim::InputLog log;
  sim::Input input;
  for (std::size_t count = 0; gaps.left() > 0; ++count) {
    io::require(count < limits::input_changes, too_many);
    const std::uint64_t gap =
        gaps.number_up_to(columns.ticks - log.length(), "an input comes after the end");
    log.append(input, static_cast<sim::Tick>(gap));

    const std::uint64_t code = keys.number();
    io::require(code >> event_bits >> key_count == 0, "an input has a key with no name");
    input = {.keys = static_cast<sim::KeySet>(code >> event_bits)};
    if (code & click_event) {
      const auto x = static_cast<int>(events.difference(0));
      input.click = {x, static_cast<int>(events.difference(0))};
    }
    if (code & text_event) input.text = events.text();
    if (code & data_event) input.data = events.text();
  }
  log.append(input, columns.ticks - log.length());
  return log;
}

}  // namespace replays
