#include "grading/assignments/mario/reader/reader.hpp"

#include <array>
#include <set>

#include "grading/assignments/mario/player/pilot.hpp"
#include "grading/assignments/mario/reader/composer.hpp"
#include "grading/assignments/mario/reader/level_reader.hpp"
#include "grading/reading/window_reader.hpp"
#include "sim/games/mario/mario.hpp"

namespace grading::mario {
namespace {

// Not one whose start is kept, so that each run of it is a new process.
constexpr std::uint64_t sample_seed = 3;

class MarioReader final : public WindowReader {
 public:
  explicit MarioReader(std::shared_ptr<const Knowledge> known)
      : WindowReader(sim::mario::info().size, known->way_in),
        known_(std::move(known)),
        level_(*known_) {}

  std::unique_ptr<Reader> fork() const override { return std::make_unique<MarioReader>(*this); }

 private:
  scene::Events press(sim::KeySet keys, bool begins_frame) override {
    const auto& [left, right, jump, by_repeats] = known_->controls;
    const bool is_mapped = known_->obstacle.empty();
    // In the order of the reference game's keys.
    const std::array<std::string, 7> names{left,
                                           right,
                                           jump,
                                           is_mapped ? left : "left",
                                           is_mapped ? right : "right",
                                           is_mapped ? jump : "up",
                                           "r"};
    std::set<std::string> down;
    for (int index = 0; index < std::ssize(names); ++index) {
      if ((keys & sim::key_bit(index)) != 0) down.insert(names[index]);
    }
    // It stands for every key that may start a new game.
    if ((keys & sim::mario::info().key("r")) != 0) {
      for (const Opening& opening : way_in()) {
        if (!opening.key.empty()) down.insert(opening.key);
      }
      if (!level_.is_playing()) down.insert({"enter", "space"});
    }
    scene::Events events;
    for (const std::string& key : down_) {
      if (!down.contains(key)) events.push_back(scene::Event::key(key, false));
    }
    for (const std::string& key : down) {
      if (!down_.contains(key)) {
        events.push_back(scene::Event::key(key, true));
      } else if ((key == left || key == right) && by_repeats && begins_frame) {
        events.push_back({scene::Event::Kind::key_repeat, key});
      }
    }
    down_ = std::move(down);
    return events;
  }

  Reading read_window(const scene::Scene& screen, int ms) override {
    Reading now = level_.read(composer_.compose(screen), ms, given_click().has_value());
    if (!has_begun_ && now.seen.first("player")) {
      has_begun_ = true;
      fit(screen.size);
    }
    sim::Fields& fields = now.seen.fields;
    for (const char* field : {"camera_x", "camera_y", "view_width"}) {
      fields.set(field, to_view(static_cast<int>(fields.number(field))));
    }
    const auto& [left, right, jump, by_repeats] = known_->controls;
    if (left != "a" || right != "d") fields.set("walk_keys", left + " and " + right);
    if (jump != "w") fields.set("jump_key", jump);
    return now;
  }

  sim::Point corner() const override { return level_.corner(); }
  bool accepts_end(Reading& last) override { return level_.accept_exit(last.seen); }

  std::shared_ptr<const Knowledge> known_;
  Composer composer_;
  LevelReader level_;
  std::set<std::string> down_;
  bool has_begun_ = false;
};

std::unique_ptr<Reader> make_reader(const scene::Launch& launch, const sim::Fields& hints) {
  return reader_with(discover(launch, hints));
}

Recordings run_and_jump(Lab& lab) {
  Play play = lab.start(sample_seed);
  for (int jumps = 0; jumps < 4 && play.now().status == sim::Status::playing; ++jumps) {
    play.hold("d", 420);
    play.advance({.keys = lab.game().key("d") | lab.game().key("w")}, 30);
  }
  return {play};
}

}  // namespace

std::unique_ptr<Reader> reader_with(Knowledge known) {
  return std::make_unique<MarioReader>(std::make_shared<const Knowledge>(std::move(known)));
}

ReaderSpec reader_spec() {
  return {.make = make_reader, .hints = reader_hints(), .sample = run_and_jump};
}

}  // namespace grading::mario
