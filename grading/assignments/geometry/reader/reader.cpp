#include "grading/assignments/geometry/reader/reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "embedded/geometry_words.hpp"
#include "grading/assignments/geometry/reader/learning.hpp"
#include "grading/assignments/geometry/reader/progress.hpp"
#include "grading/assignments/geometry/reader/things.hpp"
#include "sim/core/buttons.hpp"
#include "sim/games/geometry/geometry.hpp"

namespace grading::geometry {
namespace {

using scene::Event;

std::vector<std::string_view> word_files() {
  return {reading::window_words(), embedded::geometry_words};
}

// What all the runs of a program share.
struct Learnt {
  Words words;
  Layout layout;
};

void add_doubts_of(const Scene& scene, Reading& reading) {
  for (const std::string& why : scene.doubts) reading.doubts.push_back({why});
  if (!scene.world->is_whole)
    reading.doubts.push_back({"The scene has too many objects to follow."});
  bool has_any = false;
  for (const auto& [id, body] : scene.world->bodies) {
    if (body->doubt.empty()) continue;
    const char* about = body->has(Body::camera) ? doubted::camera : "";
    if (std::exchange(has_any, true) && !body->has(Body::camera)) continue;
    reading.doubts.push_back(
        {fmt::format("The scene has an object {}. {}", body->name, body->doubt), about});
  }
}

class WorldReader final : public Reader {
 public:
  explicit WorldReader(std::shared_ptr<const Learnt> learnt) : learnt_(std::move(learnt)) {}

  std::unique_ptr<Reader> fork() const override { return std::make_unique<WorldReader>(*this); }

  bool takes(std::string_view setting) const override {
    const auto has_a_quota = [](const Part& part) {
      return !part.quota_variable.value_or("").empty();
    };
    return setting == other_physics ||
           (setting == "pickup_quota" && std::ranges::any_of(layout().parts, has_a_quota));
  }

  void stage(const sim::Settings& settings) override { quota_ = settings["pickup_quota"]; }

  void enter(scene::Stage& stage) const override {
    scene::Events edits;
    for (const Part& part : layout().parts) {
      const std::string variable = part.quota_variable.value_or("");
      if (quota_ && !variable.empty()) edits.push_back(scene::setting_variable(variable, *quota_));
    }
    layout().begin(stage, edits);
  }

  scene::Events act(const sim::Input& input, bool /*begins_frame*/) override {
    scene::Events events;
    if (const auto held = std::exchange(mouse_, input.click))
      events.push_back(Event::mouse(*held, false));
    const std::vector<std::string_view>& names = sim::geometry::info().keys;
    for (std::size_t bit = 0; bit < names.size(); ++bit) {
      if (((keys_ ^ input.keys) >> bit & 1) == 0) continue;
      events.push_back(Event::key(std::string(names[bit]), (input.keys >> bit & 1) != 0));
    }
    if ((input.keys & ~keys_ & (key::q | key::escape)) != 0) progress_.note_quit_key();
    keys_ = input.keys;
    if (!input.click) return events;
    events.push_back(Event::mouse(*input.click, true));
    for (const auto& [area, number] : part_buttons_) {
      if (area.clicked(input)) chosen_ = number;
    }
    return events;
  }

  Reading read(const Scene& scene, const scene::Step& cause) override {
    if (scene.end) return read_end(*scene.end);
    progress_.let_pass(cause.ms);
    Reading reading;
    const bool is_menu = layout().menu.is_shown(scene);
    const bool is_reloaded = std::exchange(loads_, scene.world->loads) != scene.world->loads;
    const bool leaves = is_in_part_ && (is_menu || is_reloaded);
    is_in_part_ &= !leaves;
    // A round that another follows at once is still seen to end.
    if (const Part* next = is_in_part_ || is_menu || leaves ? nullptr : part_in(*scene.world))
      begin(*next);
    reading.seen.fields.set("scene", std::string(is_menu       ? "menu"
                                                 : is_in_part_ ? "play"
                                                               : "other"));
    reading.seen.fields.set("part", part_ ? part_->number : 0);
    if (is_in_part_) things_.read(*part_, *scene.world, learnt_->words, reading);
    if (part_) progress_.read(*part_, layout().menu, scene, leaves, learnt_->words, reading);
    if (is_in_part_) add_what_was_learnt(*part_, *scene.world, reading);
    // An ending that was not read is missing from the rounds of both parts.
    for (const Part& part : layout().parts) {
      std::ranges::copy_if(part.doubts, std::back_inserter(reading.doubts), [&](const Doubt& one) {
        return one.about == doubted::endings || (is_in_part_ && &part == part_);
      });
    }
    part_buttons_.clear();
    if (is_menu) add_buttons(scene, reading.seen);
    add_looks(scene, reading.seen);
    add_doubts_of(scene, reading);
    reading.seen.fields.set("level", scene.world->level);
    if (!scene.world->error.empty()) reading.seen.fields.set("script_error", scene.world->error);
    last_status_ = reading.seen.status;
    return reading;
  }

 private:
  const Layout& layout() const { return learnt_->layout; }

  // The one that was chosen, if one level serves for both.
  const Part* part_in(const World& world) const {
    const Part* found = nullptr;
    for (const Part& part : layout().parts) {
      if (part.level != world.level || !part.player.find_in(world)) continue;
      if (!found || part.number == chosen_) found = &part;
    }
    return found;
  }

  void begin(const Part& part) {
    part_ = &part;
    is_in_part_ = true;
    things_ = {};
    progress_ = {};
  }

  static void add_what_was_learnt(const Part& part, const World& world, Reading& reading) {
    reading.seen.fields.set(shows_explosions, true);
    if (!part.quota_variable) return;
    reading.seen.fields.set(quota_variable_field, *part.quota_variable);
    const auto quota = world.variables->find(*part.quota_variable);
    if (quota != world.variables->end()) reading.seen.fields.set("pickup_quota", quota->second);
  }

  void add_buttons(const Scene& scene, sim::Observation& seen) {
    const Menu& menu = layout().menu;
    int id = 4 << 27;
    for (const ScreenButton& button : buttons_on(scene)) {
      const sim::Area area{{button.face->x, button.face->y},
                           {button.face->width, button.face->height}};
      auto [name, end] = menu.buttons.equal_range(button.key);
      if (name == end) sim::Button{id++, "other", area}.add_to(seen, button.label);
      for (; name != end; ++name) sim::Button{id++, name->second, area}.add_to(seen, button.label);
      if (menu.parts.contains(button.key))
        part_buttons_.emplace_back(area, menu.parts.at(button.key));
    }
  }

  // To end the program is the Quit button's job, and a slip of the keys that should leave a part.
  Reading read_end(const Fault& end) const {
    Reading reading;
    reading.seen.status = last_status_ == Status::playing ? Status::quit : last_status_;
    reading.seen.fields.set("scene", std::string("exited"));
    reading.seen.fields.set("part", part_ ? part_->number : 0);
    reading.seen.fields.set("message", std::string());
    if (end.kind != Fault::Kind::exit) reading.fault = end;
    return reading;
  }

  std::shared_ptr<const Learnt> learnt_;
  std::optional<int> quota_;
  KeySet keys_ = 0;
  std::optional<sim::Point> mouse_;  // Where it is held down.
  std::vector<std::pair<sim::Area, int>> part_buttons_;
  int chosen_ = 0;
  int loads_ = 0;
  const Part* part_ = nullptr;  // That is being played, or was last.
  bool is_in_part_ = false;
  Status last_status_ = Status::playing;
  Things things_;
  Progress progress_;
};

std::unique_ptr<Reader> make_reader(const scene::Launch& launch, const sim::Fields& hints) {
  Words words(word_files(), hints);
  Layout layout = learn_layout(launch, hints, words);
  return std::make_unique<WorldReader>(
      std::make_shared<Learnt>(Learnt{std::move(words), std::move(layout)}));
}

}  // namespace

ReaderSpec reader_spec() {
  return {.medium = scene::Medium::world,
          .make = make_reader,
          .hints = {{"scene"}, reading::words_hint(word_files())}};
}

}  // namespace grading::geometry
