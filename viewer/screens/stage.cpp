#include "viewer/screens/stage.hpp"

#include <map>

#include "replays/collage.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"
#include "viewer/draw/shrink.hpp"
#include "viewer/painters/plain.hpp"
#include "viewer/screens/ui.hpp"

namespace viewer {
namespace {

void draw_picture(const Canvas& canvas, Rect area, const sim::Picture& picture) {
  const Rect place = area.fit({picture.width, picture.height});
  const auto width = static_cast<int>(std::lround(place.w * canvas.pixels_per_unit()));
  const auto height = static_cast<int>(std::lround(place.h * canvas.pixels_per_unit()));
  if (width >= picture.width) return canvas.picture(picture, place);
  if (width > 0 && height > 0) canvas.picture(shrunk(picture, width, height), place);
}

// A terminal's row, with an empty cell after each wide character.
std::vector<std::string_view> cells_of(std::string_view line) {
  constexpr std::size_t most_columns = 200;
  constexpr std::size_t tab_columns = 8;
  std::vector<std::string_view> cells;
  while (!line.empty() && cells.size() < most_columns) {
    const sim::Character character = sim::first_character(line);
    std::size_t length = character.length;
    if (line.starts_with("\x1b[")) {
      length = std::min(line.find_first_not_of("0123456789;?", 2), line.size() - 1) + 1;
    } else if (line[0] == '\t') {
      cells.resize((cells.size() / tab_columns + 1) * tab_columns, " ");
    } else if (!character.valid || character.code >= ' ') {
      cells.push_back(line.substr(0, length));
      if (character.valid && advance(Font::mono, character.code) > 0.9F) cells.emplace_back();
    }
    line.remove_prefix(length);
  }
  return cells;
}

// What Playgrade made of each row of a console game's text, by the row's number.
std::map<std::int64_t, std::string> readings_of(const sim::Observation& seen) {
  constexpr std::size_t most_bytes = 200;
  std::map<std::int64_t, std::string> readings;
  for (const sim::Entity& entity : seen.entities) {
    if (!entity.attributes.find("read_as")) continue;
    std::string& reading = readings[entity.attributes.number("row")];
    if (reading.size() > most_bytes) continue;
    reading += reading.empty() ? "" : ", ";
    reading += entity.attributes.text("read_as");
  }
  return readings;
}

void draw_terminal(const Canvas& canvas, Rect area, const sim::Observation& seen) {
  constexpr Vec cell(0.602F, 1.2F);
  constexpr Colour marker = rgb(0xFFCE45);
  const std::vector<TerminalRow> rows = terminal_rows(seen);
  std::size_t columns = 80;
  for (const TerminalRow& row : rows) columns = std::max(columns, row.cells.size());
  const float margin = seen.fields.flag("read_from_text") ? 26 * cell.x : 0;
  const Vec size((columns + 2) * cell.x + margin,
                 (std::max<std::size_t>(rows.size(), 24) + 1) * cell.y);
  const Canvas screen = canvas.fitted(area, size);
  screen.clear(rgb(0x05070A));
  float y = 0;
  for (const auto& [cells, reading] : rows) {
    y += cell.y;
    if (!reading.empty()) {
      screen.rect({0, y - cell.y / 2, size.x, cell.y}, marker.faded(0.13F));
      screen.text(reading, {size.x - cell.x, y},
                  {.size = 0.9F, .colour = marker, .align = Align::right, .max_width = 2 * margin});
    }
    for (std::size_t x = 0; x < cells.size(); ++x) {
      screen.text(cells[x], {(x + 1) * cell.x, y},
                  {.size = 1, .colour = rgb(0xD8DEE6), .font = Font::mono});
    }
  }
}

// Below the game where there is room, and else over its last rows.
void draw_own_drawing_label(const Canvas& canvas, Rect area, Vec game_size) {
  const Rect game = area.fit(game_size);
  const float height = std::max(game.h / 25, least_label_pixels / canvas.pixels_per_unit());
  const Rect strip(game.x, std::min(game.bottom(), area.bottom() - height), game.w, height);
  canvas.rect(strip, black);
  canvas.text("Drawn by Playgrade. This is not the student's screen.", strip.centre(),
              {.size = height * 0.625F,
               .colour = rgb(0xFFCE45),
               .align = Align::centre,
               .max_width = game.w * 0.98F});
}

void draw_click(const Canvas& game, const Frame::Click& click, Vec size) {
  const float radius = size.y * (0.015F + 0.025F * click.age);
  const Canvas fading = game.faded(1 - click.age);
  fading.ring(click.at, radius * 1.08F, radius * 0.4F, black.faded(0.6F));
  fading.ring(click.at, radius, radius * 0.24F, white);
}

}  // namespace

std::vector<TerminalRow> terminal_rows(const sim::Observation& seen) {
  constexpr std::size_t most_rows = 40;
  constexpr std::size_t most_bytes = 1 << 17;
  std::string_view text = seen.text;
  if (text.size() > most_bytes) text.remove_prefix(text.size() - most_bytes);
  const std::vector<std::string_view> lines = sim::split_lines(text);
  std::map<std::int64_t, std::string> readings = readings_of(seen);
  std::vector<TerminalRow> rows;
  for (std::size_t i = lines.size() - std::min(lines.size(), most_rows); i < lines.size(); ++i) {
    rows.push_back({cells_of(lines[i]), readings[static_cast<std::int64_t>(i)]});
  }
  return rows;
}

std::vector<Look> looks_of(const Frame& frame) {
  const auto& picture = frame.seen.picture;
  std::vector<Look> looks;
  if (picture && !picture->pixels.empty()) {
    if (frame.is_students_program && frame.seen.fields.find("camera_x"))
      looks.push_back(Look::overlaid);
    looks.push_back(Look::picture);
  }
  if (!frame.seen.text.empty()) looks.push_back(Look::text);
  looks.insert(frame.is_students_program ? looks.end() : looks.begin(), Look::painted);
  return looks;
}

void draw_frame(const Canvas& canvas, Rect area, const Frame& frame, std::optional<Look> look) {
  const std::vector<Look> looks = looks_of(frame);
  if (!look || std::ranges::count(looks, *look) == 0) look = looks.front();
  if (look == Look::text) return draw_terminal(canvas, area, frame.seen);
  Canvas game = canvas.fitted(area, frame.context.size);
  if (look == Look::picture || look == Look::overlaid) {
    sim::Observation seen = frame.seen;
    replays::develop(seen);
    draw_picture(canvas, area, *seen.picture);
    if (look == Look::overlaid) paint_overlay(game, seen, frame.context);
  } else {
    painter_of(frame.game)(game, frame.seen, frame.context);
    if (frame.is_students_program) draw_own_drawing_label(canvas, area, frame.context.size);
  }
  if (frame.click) {
    draw_click(canvas.fitted(area, frame.context.size), *frame.click, frame.context.size);
  }
}

std::vector<Rect> share_stage(Rect area, std::size_t count, Vec frame_size) {
  constexpr float gap = 8;
  const auto parts = static_cast<float>(count);
  const float width = (area.w - gap * (parts - 1)) / parts;
  const float height = (area.h - gap * (parts - 1)) / parts;
  const bool stacks = Rect(0, 0, area.w, height).fit(frame_size).w >
                      1.2F * Rect(0, 0, width, area.h).fit(frame_size).w;
  std::vector<Rect> places;
  while (places.size() < count) {
    places.push_back(stacks ? cut_top(area, height) : cut_left(area, width));
    stacks ? cut_top(area, gap) : cut_left(area, gap);
  }
  return places;
}

}  // namespace viewer
