// The screen, from the top: the scene with the fighters' bars, the log, the prompt and the menu.
#include <fmt/core.h>

#include "viewer/painters/rpg/art.hpp"
#include "viewer/painters/widgets.hpp"

namespace viewer::rpg {
namespace {

constexpr Rect scene_area(0, 0, 960, 274);
constexpr Rect log_area(16, 279, 928, 66);
constexpr float prompt_y = 360;
constexpr Colour highlight = rgb(0x3D6FD0);
constexpr std::string_view welcome =
    "Welcome. Fight one opponent after another, turn by turn, and win to gain levels and moves.";

TextStyle plain(float size, Colour colour, float max_width, Align align = Align::left) {
  return {.size = size, .colour = colour, .align = align, .max_width = max_width};
}

TextStyle bold(float size, Colour colour, float max_width, Align align = Align::left) {
  TextStyle style = plain(size, colour, max_width, align);
  style.font = Font::bold;
  style.shadow = black.faded(0.5F);
  return style;
}

void draw_gauge(const Canvas& canvas, Rect row, std::string_view label,
                std::optional<std::int64_t> now, std::optional<std::int64_t> most, Colour colour) {
  if (!now) return;
  canvas.text(label, row.at(0, 0.5F), plain(11, pale, 50));
  if (most) {
    draw_bar(canvas, {row.x + 54, row.y, row.w - 116, row.h},
             static_cast<float>(*now) / std::max(1.0F, static_cast<float>(*most)), colour);
  }
  canvas.text(most ? fmt::format("{}/{}", *now, *most) : std::to_string(*now), row.at(1, 0.5F),
              bold(12, white, 58, Align::right));
}

// A student's game may give only the fields, and no fighter's entity.
void draw_fighter_panel(const Canvas& canvas, const sim::Observation& seen, bool is_opponent) {
  const std::string prefix = is_opponent ? "opponent_" : "";
  const auto number = [&](const char* name) { return reported(seen.fields, prefix + name); };
  const std::string_view name = seen.fields.text(prefix + "name");
  if (name.empty()) return;
  const sim::Entity* entity = seen.first(is_opponent ? "opponent" : "player");
  const sim::Fields shown = entity ? entity->attributes : sim::Fields{};
  const Rect panel(is_opponent ? 622 : 8, 6, 330, 74);
  const float left = panel.x + 10;
  draw_panel(canvas, panel);
  canvas.text(name, {left, 20}, bold(15, white, 190));
  canvas.text(counter_text(seen.fields, prefix + "level", "level ", " ")
                  .append(seen.fields.text(prefix + "type")),
              {panel.right() - 10, 20}, plain(12, gold, 112, Align::right));
  const bool low = number("health").value_or(0) <= number("max_health").value_or(0) / 4;
  draw_gauge(canvas, {left, 31, 310, 13}, "health", number("health"), number("max_health"),
             low ? danger : success);
  draw_gauge(canvas, {left, 47, 310, 11}, shown.text("energy_name", "energy"), number("energy"),
             number("max_energy"), rgb(0x5AB4FF));

  std::string notes(shown.text("trait"));
  const auto note = [&](std::string_view text) {
    notes += fmt::format("{}{}", notes.empty() ? "" : "  ·  ", text);
  };
  if (reported(shown, "potions")) note(fmt::format("potions {}", shown.number("potions")));
  if (shown.flag("guarding")) note("guarding");
  if (shown.text("ailment", "none") != "none") note(shown.text("ailment"));
  canvas.text(notes, {left, 68}, plain(11, pale, 310));
}

void draw_record(const Canvas& canvas, const sim::Observation& seen) {
  const sim::Entity* player = seen.first("player");
  if (!player) return;
  const sim::Fields& shown = player->attributes;
  draw_panel(canvas, {622, 6, 330, 74});
  canvas.text(in_a_row({counter_text(seen.fields, "wins", "", " won"),
                        counter_text(seen.fields, "losses", "", " lost"),
                        counter_text(seen.fields, "streak", "streak ")},
                       "  ·  "),
              {632, 20}, bold(14, white, 310));
  if (const std::int64_t needed = shown.number("xp_needed"); needed > 0) {
    draw_gauge(canvas, {632, 36, 310, 13}, "xp", reported(seen.fields, "xp"), needed, gold);
  }
  canvas.text(in_a_row({counter_text(shown, "strength", "strength "),
                        counter_text(shown, "defence", "defence "),
                        counter_text(shown, "agility", "agility ")},
                       "  ·  "),
              {632, 66}, plain(12, pale, 310));
}

void draw_intent(const Canvas& canvas, const sim::Observation& seen) {
  const std::string_view intent = seen.fields.text("intent");
  if (intent.empty()) return;
  const sim::Entity* opponent = seen.first("opponent");
  const std::int64_t power = opponent ? opponent->attributes.number("intent_power") : 0;
  draw_stat(canvas, {380, 6, 200, 46}, "OPPONENT'S NEXT MOVE",
            power > 0 ? fmt::format("{}, power {}", intent, power) : std::string(intent),
            power > 0 ? danger : white);
}

void draw_result(const Canvas& canvas, const sim::Observation& seen, const Context& context) {
  const std::string_view outcome = seen.fields.text("outcome");
  Banner banner{"Defeat", danger};
  if (outcome == "won") banner = {"Victory!", gold};
  if (outcome == "draw") banner = {"Both fall", danger};
  if (outcome == "fled") banner = {"Fled", pale};
  if (outcome == "won") draw_confetti(canvas, scene_area, context.ms);
  draw_banner(canvas, {354, 6, 252, 74}, banner);
}

// All three types in a row, with the marked one lit.
void draw_line_up(const Canvas& canvas, const sim::Observation& seen, float seconds) {
  std::string_view marked;
  for (const sim::Entity* button : seen.all("button")) {
    if (button->attributes.flag("selected")) marked = button->attributes.text("name");
  }
  canvas.text("RPG DUEL", {480, 36}, bold(42, gold, 600, Align::centre));
  Rect box(180, 90, 140, 170);
  for (const std::string_view type : {"warrior", "wizard", "rogue"}) {
    draw_fighter(canvas, box, {.type = type, .tint = night.faded(type == marked ? 0 : 0.45F)},
                 seconds + box.x);
    box.x += 230;
  }
}

void draw_scene(const Canvas& canvas, const sim::Observation& seen, const Context& context) {
  const std::string_view scene = seen.fields.text("scene");
  const std::string_view recruit = seen.fields.text("new_type");
  const bool fighting = scene == "duel" || scene == "result";
  const bool choosing = !fighting && (scene == "title" || seen.fields.text("name").empty());
  const Backdrop peaceful = choosing || !recruit.empty() ? Backdrop::hall : Backdrop::camp;
  draw_backdrop(canvas, scene_area, fighting ? Backdrop::arena : peaceful, context.seconds());
  if (!recruit.empty()) {
    canvas.text(fmt::format("A new {}", recruit), {480, 36}, bold(34, gold, 600, Align::centre));
    return draw_fighter(canvas, {410, 90, 140, 170}, {.type = recruit}, context.seconds());
  }
  if (choosing) return draw_line_up(canvas, seen, context.seconds());
  draw_duel(canvas, seen, context.seconds());
  if (scene == "result") draw_result(canvas, seen, context);
  draw_fighter_panel(canvas, seen, false);
  if (!fighting) return draw_record(canvas, seen);
  draw_fighter_panel(canvas, seen, true);
  draw_intent(canvas, seen);
}

// What is new is bright. It runs together if it would not fit a message to a row.
void draw_log(const Canvas& canvas, const sim::Observation& seen) {
  constexpr std::size_t rows = 4;
  constexpr float size = 13;
  const float width = log_area.w - 20;
  std::vector<std::pair<std::string, bool>> lines;
  for (const sim::Entity* message : seen.all("message")) {
    lines.emplace_back(message->attributes.text("text"), message->attributes.flag("new"));
  }
  if (lines.empty()) {
    const std::string_view message = seen.fields.text("message");
    lines.emplace_back(message.empty() ? welcome : message, true);
  }
  constexpr std::ptrdiff_t most_messages = 16;
  lines.erase(lines.begin(), lines.end() - std::min(std::ssize(lines), most_messages));
  while (lines.size() > rows && !lines.front().second) lines.erase(lines.begin());
  while (lines.size() > rows) {
    const auto length = [&](std::size_t at) {
      return lines[at].first.size() + lines[at + 1].first.size();
    };
    std::size_t shortest = 0;
    for (std::size_t at = 1; at + 1 < lines.size(); ++at) {
      if (length(at) < length(shortest)) shortest = at;
    }
    lines[shortest].first += "  " + lines[shortest + 1].first;
    lines.erase(lines.begin() + shortest + 1);
  }
  draw_panel(canvas, log_area, black.faded(0.35F));
  float y = log_area.y + 10.5F;
  for (const auto& [text, is_new] : lines) {
    canvas.text(text, {log_area.x + 10, y}, plain(size, is_new ? white : rgb(0x7F89A6), width));
    y += 15;
  }
}

void draw_prompt(const Canvas& canvas, const sim::Fields& fields, const Context& context) {
  const TextStyle question = bold(15, gold, 330);
  const std::string_view prompt = fields.text("prompt");
  canvas.text(prompt, {18, prompt_y}, question);
  const bool naming = fields.text("scene") == "name";
  const std::string_view typed = fields.text("typed");
  if (naming || !typed.empty()) {
    const float left = 30 + std::min(text_width(prompt, question), question.max_width);
    const Rect field(left, prompt_y - 12, 640 - left, 24);
    const TextStyle entry = plain(15, night, field.w - 20);
    canvas.rounded(field, 5, rgb(0xE9EDF7));
    canvas.text(typed, {field.x + 8, prompt_y}, entry);
    const float caret = field.x + 9 + std::min(text_width(typed, entry), entry.max_width);
    if (cycle(context.ms, 1000) < 0.6F) canvas.rect({caret, prompt_y - 8, 2, 16}, night);
  }
  const Rect keys(650, prompt_y - 12, 294, 24);
  if (naming) return draw_hints(canvas, keys, {{"", "Type a name"}, {"Enter", "accept"}});
  draw_hints(canvas, keys, {{"↑ ↓", "or a number"}, {"Enter", "choose"}});
}

// A row of the menu, which unlike a plain button has a number and a hint.
void draw_choice(const Canvas& canvas, const sim::Entity& button, bool numbered) {
  const Rect area = Rect::of(button);
  const sim::Fields& shown = button.attributes;
  const bool enabled = shown.flag("enabled", true);
  const bool selected = shown.flag("selected");
  const Colour face = !enabled ? rgb(0x1E2333) : selected ? highlight : rgb(0x303A58);
  canvas.rounded(area, 7, vertical(face.lit(1.12F), face.lit(0.88F)));
  if (selected) canvas.rounded_outline(area, 7, 1.5F, enabled ? gold : pale);
  const Colour faint = enabled ? (selected ? white : pale) : rgb(0x7F89A6);
  if (numbered && shown.find("number")) {
    canvas.text(std::to_string(shown.number("number")), area.at(0.04F, 0.5F),
                bold(13, enabled ? gold : faint, 22, Align::centre));
  }
  const std::string_view label = shown.text("label", shown.text("name"));
  const TextStyle title = bold(15, enabled ? white : faint, area.w * 0.5F);
  canvas.text(label, area.at(0.08F, 0.5F), title);
  const float room = area.w * 0.86F - std::min(text_width(label, title), title.max_width);
  canvas.text(shown.text("hint"), area.at(0.975F, 0.5F), plain(12, faint, room, Align::right));
}

}  // namespace

void paint(Canvas& canvas, const sim::Observation& seen, const Context& context) {
  canvas.rect({0, scene_area.h, context.size.x, context.size.y - scene_area.h},
              vertical(rgb(0x1D2438), night));
  draw_scene(canvas.clipped(scene_area), seen, context);
  canvas.rect({0, scene_area.h - 1, context.size.x, 2}, gold.lit(0.7F));
  draw_log(canvas, seen);
  const std::string_view scene = seen.fields.text("scene");
  if (scene == "exited") {
    return draw_banner(canvas, {285, 376, 390, 130}, {"Farewell", pale, "The game has ended."});
  }
  draw_prompt(canvas, seen.fields, context);
  std::vector<const sim::Entity*> buttons = seen.all("button");
  buttons.resize(std::min<std::size_t>(buttons.size(), 16));
  // While a name is typed, a digit is a part of it.
  for (const sim::Entity* button : buttons) draw_choice(canvas, *button, scene != "name");
}

}  // namespace viewer::rpg
