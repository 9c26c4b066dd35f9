#include "grading/screen/optics.hpp"

#include "grading/checks/runs.hpp"
#include "grading/screen/lcd.hpp"
#include "grading/screen/scenes.hpp"
#include "sim/core/text.hpp"
#include "sim/nano/nano.hpp"

namespace grading::screen {
namespace {

bool is_a_role(std::string_view kind) {
  return sim::index_of({"text", "button", "picture", "shape", "input"}, kind).has_value();
}

// A program that speaks the protocol shows Playgrade only what it chooses to.
Screen screen_of_report(const sim::GameInfo& game, const sim::Observation& seen) {
  Screen shown{.size = game.size};
  for (const sim::Entity& entity : seen.entities) shown.things.push_back(thing_of(entity));
  shown.reply = shown.text = seen.text;
  if (!seen.text.empty()) return shown;
  shown.text = text_of(shown.things);
  if (const std::string_view message = seen.fields.text("message"); !message.empty()) {
    shown.text += '\n' + std::string(message);
  }
  shown.why_unreadable = "The program reports its state, and Playgrade does not see its window.";
  return shown;
}

Screen screen_in_a_host(const Subject& subject, const sim::Observation& now) {
  const scene::Scene& scene = *subject.scene();
  Screen shown = scene.is_terminal ? screen_of_terminal(scene) : screen_of_window(scene);
  // A reader knows what a button is for, whatever it says.
  for (Thing& thing : shown.things) {
    if (thing.kind != "button") continue;
    if (const sim::Entity* button = entity_under(now, aim_at(subject, thing), "button")) {
      thing.attributes.set("name", std::string(button->attributes.text("name")));
    }
  }
  for (const sim::Entity& entity : now.entities) {
    if (is_a_role(entity.kind)) continue;
    // Its text is on the screen already, and would be read twice.
    shown.things.push_back(thing_of(entity));
    shown.things.back().text.clear();
  }
  return shown;
}

}  // namespace

Fonts fonts_for(std::string_view firmware, const Fonts& named) {
  // A submission's checks follow each other on one thread.
  thread_local std::string last_firmware;
  thread_local std::vector<Font> last_fonts;
  if (firmware != last_firmware) {
    last_fonts =
        firmware.empty() ? std::vector<Font>() : find_fonts(sim::nano::flash_contents(firmware));
    last_firmware = firmware;
  }
  std::vector<Font> fonts = named ? *named : std::vector<Font>();
  fonts.insert(fonts.end(), last_fonts.begin(), last_fonts.end());
  return std::make_shared<const std::vector<Font>>(std::move(fonts));
}

Screen Optics::read(const Subject& subject, const sim::Observation& now, sim::KeySet held) const {
  if (subject.scene()) return screen_in_a_host(subject, now);
  if (!game->takes_firmware || !now.picture) return screen_of_report(*game, now);
  const auto picture = settled_picture(subject, now, held);
  const int turns = subject.quarter_turns();
  Screen shown = screen_of_lcd(upright(picture, turns), *fonts);
  if (!reader.read) return shown;
  // The reader goes by the panel, whichever way up the firmware draws.
  for (const sim::Entity& entity : reader.read(*picture)) {
    shown.things.push_back(upright(thing_of(entity), {picture->width, picture->height}, turns));
  }
  return shown;
}

sim::Point aim_at(const Subject& subject, const Thing& thing) {
  return is_a_role(thing.kind) ? subject.aim(thing.middle()) : thing.middle();
}

std::shared_ptr<const sim::Picture> picture_of(const Subject& subject, const Screen& screen) {
  const scene::Scene* scene = subject.scene();
  return scene && !screen.is_terminal ? picture_of_window(*scene) : screen.picture;
}

sim::Observation annotated(const Subject& subject, sim::Observation now, const Screen& screen) {
  if (!subject.scene() && !screen.picture) return now;
  if (screen.picture) now.picture = upright(screen.picture, (4 - subject.quarter_turns()) % 4);
  if (!screen.is_terminal) now.fields.set("text", screen.text);
  // A built-in game's painter would not know what to make of these.
  if (now.entities.empty()) now.entities = entities_of(screen);
  return now;
}

}  // namespace grading::screen
