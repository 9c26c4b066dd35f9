#include "grading/own/any_game.hpp"

#include <utility>

#include "grading/reading/terminal_reader.hpp"
#include "grading/reading/window_reader.hpp"
#include "grading/screen/world_map.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using scene::Event;

// As many as a KeySet has bits. Any other key comes as typed text.
std::vector<std::string_view> keyboard_keys() {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
  std::vector<std::string_view> keys{"left", "right", "up", "down", "space", "enter"};
  for (std::size_t at = 0; at < letters.size(); ++at) keys.push_back(letters.substr(at, 1));
  return keys;
}

void add_typed(scene::Events& events, std::string_view character) {
  const auto named = sim::index_of({" ", "\n", "\x1b", "\t", "\b"}, character);
  if (!named) return events.push_back(Event::typing(std::string(character)));
  const char* key = std::array{"space", "enter", "escape", "tab", "backspace"}.at(*named);
  for (const bool is_down : {true, false}) events.push_back(Event::key(key, is_down));
}

// Of the keys that are held, the one that was pressed last repeats, as on a real keyboard. Many
// games act only on presses.
class Keyboard {
 public:
  scene::Events events(const sim::Input& input, bool begins_frame) {
    constexpr int frames_before_repeat = 6;
    const std::vector<std::string_view>& keys = any_game(scene::Medium::window).keys;
    const sim::KeySet before = std::exchange(held_, input.keys);
    frames_held_ = before == held_ ? frames_held_ + (begins_frame ? 1 : 0) : 0;
    scene::Events events;
    for (int key = 0; key < std::ssize(keys); ++key) {
      const bool is_down = (held_ & sim::key_bit(key)) != 0;
      if (((before ^ held_) & sim::key_bit(key)) != 0) {
        events.push_back(Event::key(std::string(keys[key]), is_down));
        std::erase(in_order_pressed_, key);
        if (is_down) in_order_pressed_.push_back(key);
      }
    }
    if (!in_order_pressed_.empty() && begins_frame && frames_held_ >= frames_before_repeat) {
      events.push_back({Event::Kind::key_repeat, std::string(keys[in_order_pressed_.back()])});
    }
    for (std::string_view left = input.text; !left.empty();) {
      add_typed(events, sim::take_character(left));
    }
    return events;
  }

 private:
  sim::KeySet held_ = 0;
  std::vector<int> in_order_pressed_;
  int frames_held_ = 0;
};

class AnyWindowReader final : public reading::WindowReader {
 public:
  AnyWindowReader() : WindowReader(any_game(scene::Medium::window).size, {}) {}

  std::unique_ptr<Reader> fork() const override { return std::make_unique<AnyWindowReader>(*this); }

  scene::Events act(const sim::Input& input, bool begins_frame) override {
    scene::Events events = WindowReader::act({.click = input.click}, begins_frame);
    for (Event& event : keyboard_.events(input, begins_frame)) events.push_back(std::move(event));
    return events;
  }

 private:
  Reading read_window(const scene::Scene& scene, int /*ms*/) override {
    fit(scene.size);
    Reading now;
    now.seen.fields.set("ended", false);
    return now;
  }

  bool accepts_end(Reading& last) override {
    last.seen.fields.set("ended", true);
    last.seen.status = sim::Status::quit;
    return true;
  }

  Keyboard keyboard_;
};

// A 3D game is a window whose picture is a map.
class AnyWorldReader final : public Reader {
 public:
  std::unique_ptr<Reader> fork() const override { return std::make_unique<AnyWorldReader>(*this); }

  // Its first level is loaded, and its scripts start, only as time passes.
  void enter(scene::Stage& stage) const override { stage.step({}, 40); }

  scene::Events act(const sim::Input& input, bool begins_frame) override {
    return window_.act(input, begins_frame);
  }

  Reading read(const scene::Scene& scene, const scene::Step& cause) override {
    Reading now = window_.read(map_.drawn_under(scene), cause);
    if (!scene.world) return now;
    if (!scene.world->is_whole) now.doubts.push_back({"The scene has too many objects to follow."});
    for (const auto& [id, body] : scene.world->bodies) {
      if (!body->doubt.empty()) now.doubts.push_back({body->name + ": " + body->doubt});
    }
    return now;
  }

  sim::Point aim(sim::Point in_scene) const override { return window_.aim(in_scene); }

 private:
  AnyWindowReader window_;
  screen::WorldMap map_;
};

class AnyTerminalReader final : public reading::TerminalReader {
 public:
  AnyTerminalReader() : TerminalReader(0) {}

  std::unique_ptr<Reader> fork() const override {
    return std::make_unique<AnyTerminalReader>(*this);
  }

  bool keeps_time() const override { return true; }

  // Each key goes at once to a program that reads single keys, and otherwise into a line.
  scene::Events act(const sim::Input& input, bool begins_frame) override {
    scene::Events events;
    sim::Input typed{.data = input.data};
    for (Event& event : keyboard_.events(input, begins_frame)) {
      if (event.kind == Event::Kind::key_up) continue;
      if (takes_keys_) {
        events.push_back(Event::key(std::move(event.text), true));
      } else if (event.text == "enter" || event.text == "space") {
        typed.text += event.text == "enter" ? '\n' : ' ';
      } else if (!sim::index_of(scene::named_keys, event.text)) {
        typed.text += event.text;
      }
    }
    for (Event& event : TerminalReader::act(typed, begins_frame))
      events.push_back(std::move(event));
    return events;
  }

  Reading read(const scene::Scene& page, const scene::Step& cause) override {
    takes_keys_ = page.takes_keys;
    const bool is_first = cause.has(Event::Kind::start);
    // Whatever a check gives it, keys and time too, is input that the program should bear.
    Reading now = TerminalReader::read(page, {{{Event::Kind::line}}});
    // A program that prints what it has to say and exits has started all the same.
    if (is_first && now.fault && now.fault->kind == Fault::Kind::exit) now.fault.reset();
    return now;
  }

 private:
  Reading read_page(const scene::Scene& page, const Event& /*cause*/) override {
    Reading now;
    now.seen.fields.set("ended", page.end.has_value());
    if (page.end) now.seen.status = sim::Status::quit;
    return now;
  }

  bool invites(std::string_view /*line*/) const override { return true; }

  Keyboard keyboard_;
  bool takes_keys_ = false;
};

}  // namespace

const sim::GameInfo& any_game(scene::Medium medium) {
  static const sim::GameInfo window{.name = "window",
                                    .title = "A game in a window",
                                    .size = {800, 600},
                                    .keys = keyboard_keys(),
                                    .takes_clicks = true,
                                    .takes_text = true,
                                    .settings = sim::with_tap_settings({}, 50, 100),
                                    .fields = {"ended"}};
  static const sim::GameInfo terminal{.name = "terminal",
                                      .title = "A game in a terminal",
                                      .size = {800, 600},
                                      .keys = keyboard_keys(),
                                      .takes_text = true,
                                      .settings = sim::with_tap_settings({}, 10, 50),
                                      .fields = {"ended", "reply"}};
  return medium == scene::Medium::terminal ? terminal : window;
}

std::unique_ptr<Reader> any_game_reader(scene::Medium medium) {
  if (medium == scene::Medium::window) return std::make_unique<AnyWindowReader>();
  if (medium == scene::Medium::world) return std::make_unique<AnyWorldReader>();
  return std::make_unique<AnyTerminalReader>();
}

}  // namespace grading
