#include "viewer/screens/picker_screen.hpp"

#include "sim/core/games.hpp"
#include "sim/core/text.hpp"
#include "viewer/screens/live_screen.hpp"
#include "viewer/screens/stage.hpp"

namespace viewer {
namespace {

constexpr int picker_columns = 4;
constexpr int preview_ms = 5000;

// The game as its bot has it some seconds in, or just before its first round ends.
Frame preview_of(const sim::GameInfo& info) {
  constexpr std::uint64_t seed = 1;
  sim::Game game = info.make(info.setup(seed));
  sim::Observation seen = game.observe();
  const auto bot = info.make_bot ? info.make_bot(seed) : nullptr;
  while (bot && game.tick() < info.ticks_in(preview_ms)) {
    const auto input = bot->act(seen);
    if (!input) break;
    game.step(*input);
    if (game.progress().rounds > 0) break;
    seen = game.observe();
  }
  if (info.takes_text) {  // A bot types too fast to leave a word on the screen.
    game.advance({}, info.ticks_in(preview_ms));
    seen = game.observe();
  }
  return {.game = info.name, .seen = std::move(seen), .context = context_of(info, game.tick())};
}

}  // namespace

PickerScreen::PickerScreen(App& app) : app_(app) {
  for (const sim::GameInfo* game : sim::all_games()) {
    if (!game->takes_firmware) tiles_.push_back({game, preview_of(*game)});
  }
}

void PickerScreen::handle(const Event& event) {
  if (!event.is_keystroke()) return;
  const std::string& key = event.text;
  const int count = static_cast<int>(tiles_.size());
  const int step =
      (key == "right") - (key == "left") + picker_columns * ((key == "down") - (key == "up"));
  chosen_ = (chosen_ + step + count) % count;
  if (event.kind != Event::Kind::press) return;
  const std::int64_t number = sim::parse_integer(key).value_or(0);
  const bool names_a_game = number >= 1 && number <= count;
  if (names_a_game) chosen_ = static_cast<int>(number - 1);
  if (names_a_game || key == "enter" || key == "space") {
    app_.open<LiveScreen>(app_.host().start(*tiles_[chosen_].game));
  }
  if (key == "escape") close();
}

void PickerScreen::draw(Ui& ui) {
  Rect rest = ui.area.inset(28);
  const Rect top = cut_top(rest, 90).inset(10);
  ui.label("Playgrade", {top.x, top.y, top.w, 36}, {.size = 30, .font = Font::bold});
  ui.label("Choose a game with the mouse, the arrows or its number. Every game is recorded.",
           {top.x, top.y + 42, top.w, 22}, coloured(theme::body, theme::dim));
  ui.label(
      "Drop a replay here to watch it.      For firmware: playgrade play nano --firmware IMAGE",
      cut_bottom(rest, 34).inset(10), theme::aside);

  const std::size_t rows = (tiles_.size() + picker_columns - 1) / picker_columns;
  const Vec cell(rest.w / picker_columns, std::min(rest.h / rows, rest.w / picker_columns * 0.86F));
  for (int i = 0; i < std::ssize(tiles_); ++i) {
    const Tile& tile = tiles_[i];
    const int row = i / picker_columns;
    const Rect box =
        Rect(rest.x + cell.x * (i % picker_columns), rest.y + cell.y * row, cell.x, cell.y)
            .inset(10);
    ui.canvas.rounded(box, 10, box.contains(ui.mouse) ? theme::raised : theme::panel);
    if (i == chosen_) ui.canvas.rounded_outline(box, 10, 2.5F, theme::accent);
    Rect picture = box.inset(10);
    Rect caption = cut_bottom(picture, 34).moved({0, 4});
    ui.canvas.layer("preview of " + std::string(tile.game->name), picture,
                    [&](Canvas& layer) { draw_frame(layer, picture, tile.preview); });
    const std::string number = std::to_string(i + 1);
    ui.chip(caption, number, theme::raised.lit(1.3F), theme::ink);
    ui.label(tile.game->title, caption, theme::heading);
    ui.hotspots.push_back({box, number});
  }
}

std::vector<KeyHelp> PickerScreen::keys() const {
  return {{"Arrows", "Mark a game"}, {"Enter", "Play it"}, {"Number", "Play that game"}};
}

}  // namespace viewer
