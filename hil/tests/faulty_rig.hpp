#pragma once

#include <functional>

#include "hil/emulated/emulated_rig.hpp"
#include "io/files.hpp"
#include "sim/nano/nano.hpp"

namespace hil {

// From the build folder.
inline std::string image_path(std::string_view name) {
  return std::string(PLAYGRADE_BUILD_DIR "/") + std::string(name);
}

inline std::string flash_of(std::string_view name) {
  return sim::nano::flash_contents(io::read_file(image_path(name), 1 << 24));
}

constexpr std::string_view reference = "firmware/sokoban.elf";
constexpr PinSet pa0 = 1, pa2 = 4;  // Left and right, on the handout's board.

// The emulated rig, with things that a test can make go wrong.
class FaultyRig final : public Lines, public Flasher {
 public:
  // What reaches the board of the pins that are pressed.
  std::function<PinSet(PinSet)> wires = [](PinSet pins) { return pins; };
  std::function<Time()> press_takes = [] { return Time(); };
  std::function<void(Edges&)> on_edges = [](Edges&) {};
  // What the board runs in place of what it is given, though the flash reads back right.
  std::function<std::string(const std::string&)> runs = [](const std::string& own) { return own; };
  std::function<void(std::string&)> on_read = [](std::string&) {};
  Time unplugged_at = Time::max();
  PinSet driven = 0;

  explicit FaultyRig(bool with_analyser = false) : sound_(emulated_rig(with_analyser)) {}

  // This must outlive it.
  Rig rig() {
    Rig faulty = sound_;
    faulty.lines = {std::shared_ptr<void>(), this};
    faulty.flasher = {std::shared_ptr<void>(), this};
    return faulty;
  }

  void stall(Time time) { sound_.clock->sleep_until(sound_.clock->now() + time); }

 private:
  bool is_unplugged() const { return sound_.clock->now() >= unplugged_at; }

  void press(PinSet pins) override {
    stall(press_takes());
    if (is_unplugged()) sound_.lines->hold_reset(true);
    sound_.lines->press(wires(driven = pins));
  }
  void hold_reset(bool held) override {
    sound_.lines->press(wires(driven));
    sound_.lines->hold_reset(held || is_unplugged());
  }
  void watch_dc(bool watched) override { sound_.lines->watch_dc(watched); }
  Edges read_edges() override {
    Edges edges = sound_.lines->read_edges();
    on_edges(edges);
    return edges;
  }

  void write(const std::string& bytes) override {
    if (is_unplugged()) throw RigError("the flasher finds no board");
    sound_.flasher->write(runs(written_ = bytes));
  }
  std::string read(std::size_t size) override {
    if (is_unplugged()) throw RigError("the flasher finds no board");
    std::string bytes = written_.substr(0, size);
    on_read(bytes);
    return bytes;
  }

  Rig sound_;
  std::string written_;
};

}  // namespace hil
