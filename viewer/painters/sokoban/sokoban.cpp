// The four scenes.
#include <fmt/core.h>

#include <array>

#include "sim/core/counted.hpp"
#include "viewer/painters/sokoban/board.hpp"
#include "viewer/painters/widgets.hpp"

namespace viewer::sokoban {
namespace {

// The game's own size is in cells and takes no clicks, so the screen has units of its own.
constexpr Rect screen(0, 0, 1280, 640);
constexpr Rect hint_row(20, 604, 1240, 32);
constexpr Rect menu(30, 92, 470, 496);
constexpr Rect preview(530, 92, 720, 496);
constexpr int levels = 3;
constexpr int places = 3;

// The key that stands for the board's BOOT button.
constexpr std::string_view boot = "Enter";

TextStyle bold(float size, Colour colour, Align align = Align::left, float max_width = 0) {
  return {.size = size,
          .colour = colour,
          .font = Font::bold,
          .align = align,
          .shadow = black.faded(0.45F),
          .max_width = max_width};
}

void draw_backdrop(const Canvas& canvas) {
  canvas.rect(screen, vertical(rgb(0x262F4A), rgb(0x141929)));
  for (int course = 0; course < 16; ++course) {
    for (int place = 0; place < 15; ++place) {
      const Rect brick(96 * place - 48 * (course % 2), 40 * course, 92, 36);
      canvas.rect(brick, white.faded(0.008F + 0.022F * scatter(course, place)));
    }
  }
}

void draw_choice(const Canvas& canvas, Rect area, bool chosen) {
  draw_panel(canvas, area, chosen ? rgb(0x3A4A7D) : night.faded(0.8F));
  if (chosen) canvas.rounded_outline(area, 14, 3, gold);
}

// The keeper pushes a crate to its target, over and over.
void draw_parade(const Canvas& canvas, std::int64_t ms) {
  constexpr float distance = 7;
  const Canvas strip = canvas.translated({235, 222}).scaled(90);
  strip.rounded({-0.3F, -0.12F, distance + 2.6F, 1.24F}, 0.2F, rgb(0xE6DDC8));
  draw_target(strip.translated({distance + 1, 0}));
  const float along = unit(cycle(ms, 5000) * 1.35F);
  const bool arrived = along == 1;
  const Canvas figure = strip.translated({distance * along, 0});
  draw_crate(figure.translated({1, 0}), arrived);
  draw_figure(figure, keeper,
              arrived ? Pose{.arms = Pose::Arms::cheering}
                      : Pose{{1, 0}, wave(ms, 500), Pose::Arms::pushing});
}

void draw_welcome(const Canvas& canvas, const sim::Fields& fields, std::int64_t ms) {
  canvas.text("SOKOBAN", {640, 92}, bold(108, gold, Align::centre));
  canvas.text("Push a box onto every target, in as few moves as you can", {640, 172},
              {.size = 23, .colour = pale, .align = Align::centre});
  draw_parade(canvas, ms);
  const bool rooms = fields.text("set") == "rooms";
  const auto draw_set = [&](float y, std::string_view name, std::string_view about, bool chosen) {
    const Rect area(370, y, 540, 96);
    draw_choice(canvas, area, chosen);
    canvas.text(name, area.at(0.5F, 0.35F), bold(34, chosen ? gold : pale, Align::centre));
    canvas.text(about, area.at(0.5F, 0.74F),
                {.size = 19, .colour = chosen ? white : pale, .align = Align::centre});
  };
  draw_set(362, "Classic", "Three warehouses", !rooms);
  draw_set(474, "Rooms", "Some boxes are rooms that you can walk into", rooms);
  draw_hints(canvas, hint_row, {{"↑ ↓", "choose"}, {boot, "go on"}});
}

void draw_record(const Canvas& canvas, Rect area, const sim::Entity* record) {
  const bool is_new = record && record->attributes.flag("new");
  canvas.rounded(area, 8, is_new ? gold : black.faded(0.3F));
  TextStyle style = bold(22, record ? white : pale.faded(0.4F), Align::centre, area.w - 8);
  style.shadow = {};
  if (is_new) style.colour = night;
  canvas.text(record ? std::to_string(record->attributes.number("moves")) : "–", area.centre(),
              style);
}

// A row for each level, with its fewest moves. Gives the bottom of the last row.
float draw_table(const Canvas& canvas, const sim::Observation& seen) {
  constexpr std::array<std::pair<std::string_view, Colour>, places> medals{
      {{"1st", gold}, {"2nd", rgb(0xD5DBE8)}, {"3rd", rgb(0xE09A62)}}};
  const auto column = [](int place) { return menu.x + 262 + 78.0F * place; };
  canvas.text("FEWEST MOVES", {menu.x + 20, menu.y + 12}, bold(16, pale));
  for (int place = 0; place < places; ++place) {
    canvas.text(medals[place].first, {column(place), menu.y + 12},
                bold(18, medals[place].second, Align::centre));
  }
  const std::vector<const sim::Entity*> records = seen.all("record");
  float bottom = menu.y;
  for (const sim::Entity* level : seen.all("level")) {
    const int index = level->position.y;
    if (index < 0 || index >= levels) continue;
    const Rect row(menu.x, menu.y + 34 + 116 * index, menu.w, 102);
    const bool chosen = level->attributes.flag("selected");
    draw_choice(canvas, row, chosen);
    canvas.text(level->attributes.text("title"), {row.x + 20, row.centre().y},
                bold(28, chosen ? gold : pale, Align::left, 196));
    for (int place = 0; place < places; ++place) {
      const auto record =
          std::ranges::find(records, sim::Vector3{place + 1, index}, &sim::Entity::position);
      draw_record(canvas, Rect::around({column(place), row.centre().y}, 70, 46),
                  record == records.end() ? nullptr : *record);
    }
    bottom = std::max(bottom, row.bottom());
  }
  return bottom;
}

void draw_box_count(const Canvas& canvas, Rect area, const sim::Fields& fields, bool can_change) {
  constexpr int most_drawn = 4;
  if (!reported(fields, "boxes")) return;
  const std::int64_t boxes = fields.number("boxes");
  draw_panel(canvas, area);
  canvas.text(sim::counted(boxes, "box", "boxes"), {area.x + 20, area.centre().y},
              bold(28, white, Align::left, 150));
  const Vec middle(area.x + 320, area.centre().y);
  const int drawn = static_cast<int>(std::clamp<std::int64_t>(boxes, 0, most_drawn));
  for (int box = 0; box < drawn; ++box) {
    draw_crate(canvas.translated(middle + Vec(50 * box - 25 * drawn + 1, -24)).scaled(48), false);
  }
  if (!can_change) return;
  for (const float side : {-1.0F, 1.0F}) {
    const Vec base = middle + Vec(112 * side, 0);
    canvas.polygon({base + Vec(0, -14), base + Vec(18 * side, 0), base + Vec(0, 14)},
                   gold.faded(boxes == (side < 0 ? 1 : most_drawn) ? 0.2F : 1));
  }
}

void draw_preview(const Canvas& canvas, const Board& board) {
  draw_panel(canvas, preview, black.faded(0.3F));
  board.draw(canvas, preview.inset(16));
}

void draw_select(const Canvas& canvas, const sim::Observation& seen, const Board& board) {
  const bool classic = seen.fields.text("set") == "classic";
  canvas.text("Choose a level", {menu.x, 46}, bold(40, white));
  draw_box_count(canvas, {menu.x, draw_table(canvas, seen) + 32, menu.w, 96}, seen.fields, classic);
  draw_preview(canvas, board);
  if (classic) {
    draw_hints(canvas, hint_row, {{"↑ ↓", "level"}, {"← →", "boxes"}, {boot, "start"}});
  } else {
    draw_hints(canvas, hint_row, {{"↑ ↓", "level"}, {boot, "start"}});
  }
}

void draw_scores(const Canvas& canvas, const sim::Observation& seen, const Board& board,
                 std::int64_t ms) {
  const sim::Fields& fields = seen.fields;
  const bool best = std::ranges::any_of(seen.all("record"), [](const sim::Entity* record) {
    return record->position.x == 1 && record->attributes.flag("new");
  });
  draw_preview(canvas, board);
  draw_confetti(canvas, preview, ms);
  canvas.text(best ? "Level solved, with a new record!" : "Level solved!", {menu.x, 46},
              bold(40, success));
  const float top = draw_table(canvas, seen) + 32;
  float left = menu.x;
  for (const auto& [label, name] :
       {std::pair{"MOVES", "moves"}, {"PUSHES", "pushes"}, {"BOXES", "boxes"}}) {
    draw_stat(canvas, {left, top, 150, 96}, label, counter_text(fields, name));
    left += 160;
  }
  draw_hints(canvas, hint_row,
             {{boot, fields.text("set") == "file" ? "play again" : "choose a level"}});
}

void draw_play(const Canvas& canvas, const sim::Fields& fields, const Board& board) {
  const std::int64_t moves = fields.number("moves");
  canvas.text(fields.text("level"), {24, 32}, bold(32, gold, Align::left, 780));
  draw_stat(canvas, {836, 6, 150, 50}, "ON TARGET", share_text(fields, "boxes_on_target", "boxes"),
            success);
  draw_stat(canvas, {996, 6, 125, 50}, "MOVES", counter_text(fields, "moves"));
  draw_stat(canvas, {1131, 6, 125, 50}, "PUSHES", counter_text(fields, "pushes"));
  board.draw(canvas, {24, 62, 1232, 540});
  constexpr Hint move{"← → ↑ ↓", "move"};
  const Hint leave{boot, moves > 0 || fields.text("set") == "file" ? "restart" : "give up"};
  if (fields.text("set") != "rooms") return draw_hints(canvas, hint_row, {move, leave});
  draw_hints(canvas, hint_row,
             {move, leave, {"", "To enter a lettered box, push it when it cannot move"}});
}

}  // namespace

void paint(Canvas& canvas, const sim::Observation& seen, const Context& context) {
  const Canvas view = canvas.fitted({0, 0, context.size.x, context.size.y}, {screen.w, screen.h});
  view.layer("sokoban backdrop", screen, draw_backdrop);
  const std::string_view scene = seen.fields.text("scene");
  if (scene == "welcome") return draw_welcome(view, seen.fields, context.ms);
  const Board board(seen, context.ms);
  if (scene == "select") return draw_select(view, seen, board);
  if (scene == "scores") return draw_scores(view, seen, board, context.ms);
  draw_play(view, seen.fields, board);
}

}  // namespace viewer::sokoban
