#include "viewer/painters/sokoban/board.hpp"

#include <array>

#include "sim/core/hasher.hpp"
#include "viewer/painters/widgets.hpp"

namespace viewer::sokoban {
namespace {

constexpr int longest_side = 100;
constexpr Colour target_colour = rgb(0xE0447A);
constexpr Colour stone = rgb(0x66759B);
constexpr Colour wood = rgb(0xD18F43);
constexpr std::array room_colours{rgb(0x4FA8FF), rgb(0xB57BFF), rgb(0xFF8F5A), rgb(0x3FD0C9)};

// The ground is kept in square layers of this many cells, so that a huge board can scroll.
constexpr int chunk = 16;
// A student's program may send any number of rooms inside each other.
constexpr int most_miniatures = 24;

}  // namespace

void draw_crate(const Canvas& cell, bool on_target) {
  cell.layer(on_target ? "sokoban placed crate" : "sokoban crate", square, [&](Canvas& view) {
    const Colour colour = on_target ? rgb(0x55C874) : wood;
    const Rect face(0.07F, 0.05F, 0.86F, 0.82F);
    view.rounded({0.06F, 0.14F, 0.94F, 0.86F}, 0.1F, black.faded(0.22F));
    view.rounded({0.04F, 0.02F, 0.92F, 0.93F}, 0.09F, colour.lit(0.45F));
    view.rounded(face, 0.06F, vertical(colour.lit(1.15F), colour));
    const Rect boards = face.inset(0.12F);
    view.rect(boards, colour.lit(0.72F));
    for (const float across : {0.32F, 0.66F}) {
      view.line(boards.at(across, 0.02F), boards.at(across, 0.98F), 0.02F, colour.lit(0.5F));
    }
    view.line(boards.at(0, 1), boards.at(1, 0), 0.13F, colour.lit(1.08F));
    for (const Vec corner : {Vec(0, 0), Vec(1, 0), Vec(0, 1), Vec(1, 1)}) {
      view.circle(face.inset(0.065F).at(corner.x, corner.y), 0.024F, colour.lit(0.45F));
    }
    if (on_target) draw_check_mark(view, face.centre(), 0.21F);
  });
}

void draw_target(const Canvas& cell) {
  cell.rounded(square.inset(0.06F), 0.14F, target_colour.faded(0.18F));
  cell.ring(square.centre(), 0.3F, 0.08F, target_colour);
  cell.circle(square.centre(), 0.12F, target_colour);
}

Board::Board(const sim::Observation& seen, std::int64_t ms)
    : width_(grid_side(seen.fields, "width", 20, longest_side)),
      height_(grid_side(seen.fields, "height", 10, longest_side)),
      cells_(width_ * height_) {
  std::vector<sim::Point> stood_on;
  for (const sim::Entity& entity : seen.entities) {
    const auto [x, y, z] = entity.position;
    if (!contains(x, y)) continue;
    const std::string_view kind = entity.kind;
    if (kind == "wall") cells_[y * width_ + x].ground = Ground::wall;
    if (kind == "target") cells_[y * width_ + x].target = true;
    if (kind == "box") boxes_.push_back(&entity);
    if (kind == "player") player_ = &entity;
    if (kind == "target" || kind == "box" || kind == "player") stood_on.push_back({x, y});
  }
  lay_rooms(seen);
  if (rooms_.empty()) spread_floor(std::move(stood_on));
  sim::Hasher hasher;
  hasher.add(width_, height_);
  for (const Cell& cell : cells_) hasher.add(cell.ground, cell.target, cell.room);
  ground_key_ = "sokoban " + sim::hash_text(hasher.value());
  if (seen.fields.text("scene") == "scores") {
    pose_.arms = Pose::Arms::cheering;
  } else if (player_) {
    follow_step(progress(seen.fields.number("step_age_ms", 1000), 110));
    pose_.eyes_shut = blinks(ms);
  }
}

// A step starts past half way, so that any one frame shows pieces nearest to their true cells.
void Board::follow_step(float step) {
  const bool moved = player_->attributes.flag("moved");
  const bool pushed = std::ranges::any_of(
      boxes_, [](const sim::Entity* box) { return box->attributes.flag("moved"); });
  pose_ = {.facing = facing_of(*player_),
           .stride = moved ? leading_foot(*player_) * (1 - step) : 0,
           .arms = pushed ? Pose::Arms::pushing : Pose::Arms::swinging};
  lag_ = pose_.facing * (moved ? -0.45F * (1 - ease_out(step)) : 0.12F * (1 - step));
}

void Board::lay_rooms(const sim::Observation& seen) {
  constexpr std::size_t most_rooms = 12;
  for (const sim::Entity* room : seen.all("room")) {
    const auto [left, top, z] = room->position;
    if (!contains(left, top) || room->size.x < 1 || room->size.y < 1) continue;
    const int right = left + std::min(room->size.x, width_ - left);
    const int bottom = top + std::min(room->size.y, height_ - top);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        Cell& cell = cells_[y * width_ + x];
        cell.room = static_cast<int>(rooms_.size());
        if (cell.ground == Ground::outside) cell.ground = Ground::floor;
      }
    }
    rooms_.push_back({room->attributes.text("name"), {left, top, right - left, bottom - top}});
    if (rooms_.size() == most_rooms) return;
  }
}

// The empty cells round a level's outer wall are no part of it, and stay undrawn.
void Board::spread_floor(std::vector<sim::Point> from) {
  while (!from.empty()) {
    const auto [x, y] = from.back();
    from.pop_back();
    if (!contains(x, y) || at(x, y).ground != Ground::outside) continue;
    cells_[y * width_ + x].ground = Ground::floor;
    from.insert(from.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
  }
}

Vec Board::place_of(const sim::Entity& piece) const {
  const bool lags = &piece == player_ || piece.attributes.flag("moved");
  return Vec(piece.position.x, piece.position.y) + (lags ? lag_ : Vec());
}

Colour Board::floor_colour(int x, int y) const {
  const Colour concrete = rgb((x + y) % 2 == 0 ? 0xE6DDC8 : 0xDDD3BC);
  const int room = at(x, y).room;
  return room < 0 ? concrete : mix(concrete, room_colours[room % room_colours.size()], 0.22F);
}

// Walls that touch are one mass, with a front face only where it ends.
void Board::draw_wall(const Canvas& cell, int x, int y) const {
  const int room = at(x, y).room;
  const Colour colour = room < 0 ? stone : room_colours[room % room_colours.size()].lit(0.68F);
  const auto open = [&](int across, int down) {
    return at(x + across, y + down).ground != Ground::wall;
  };
  cell.rect(square, colour.lit(0.8F));
  const Canvas inside = cell.clipped(square);
  for (int brick = 0; brick < 5; ++brick) {
    const Rect place = brick < 2 ? Rect(0.5F * brick, 0, 0.5F, 0.5F)
                                 : Rect(0.5F * brick - 1.25F, 0.5F, 0.5F, 0.5F);
    const float light = brick == 2 || brick == 4 ? 0.5F : scatter(y * longest_side + x, brick);
    inside.rect({place.x, place.y, 0.46F, 0.46F}, colour.lit(0.95F + 0.12F * light));
  }
  if (open(0, -1)) cell.rect({0, 0, 1, 0.06F}, colour.lit(1.35F));
  if (open(-1, 0)) cell.rect({0, 0, 0.05F, 1}, colour.lit(1.2F));
  if (open(1, 0)) cell.rect({0.95F, 0, 0.05F, 1}, colour.lit(0.62F));
  if (open(0, 1)) cell.rect({0, 0.78F, 1, 0.22F}, vertical(colour.lit(0.62F), colour.lit(0.45F)));
}

void Board::draw_ground(const Canvas& grid, int left, int top) const {
  constexpr Colour shade = black.faded(0.16F);
  for (int y = top; y < top + chunk; ++y) {
    for (int x = left; x < left + chunk; ++x) {
      const Canvas cell = grid.translated({x, y});
      if (at(x, y).ground == Ground::wall) draw_wall(cell, x, y);
      if (at(x, y).ground != Ground::floor) continue;
      cell.rect(square, floor_colour(x, y));
      if (at(x, y - 1).ground == Ground::wall) cell.rect({0, 0, 1, 0.14F}, shade);
      if (at(x - 1, y).ground == Ground::wall) cell.rect({0, 0, 0.1F, 1}, shade);
      if (at(x, y).target) draw_target(cell);
    }
  }
}

void Board::draw_cells(const Canvas& grid, int& rooms_left) const {
  const Rect in_view = grid.visible();
  for (int top = 0; top < height_; top += chunk) {
    for (int left = 0; left < width_; left += chunk) {
      grid.layer(ground_key_,
                 {left, top, std::min(chunk, width_ - left), std::min(chunk, height_ - top)},
                 [&](Canvas& view) { draw_ground(view, left, top); });
    }
  }
  for (const sim::Entity* box : boxes_) {
    const Vec place = place_of(*box);
    if (square.moved(place).overlaps(in_view)) draw_box(grid.translated(place), *box, rooms_left);
  }
  if (player_) draw_player(grid);
}

// A room box shows its room in miniature, with all that is in it. A room may hold itself, so this
// goes on until the cells are smaller than pixels.
void Board::draw_box(const Canvas& cell, const sim::Entity& box, int& rooms_left) const {
  const bool on_target = at(box.position.x, box.position.y).target;
  const auto room = std::ranges::find(rooms_, box.attributes.text("inside", "\n"), &Room::name);
  if (room == rooms_.end()) return draw_crate(cell, on_target);

  const Colour colour = room_colours[(room - rooms_.begin()) % room_colours.size()];
  const Rect window = square.inset(0.08F);
  cell.rounded(square, 0.1F, on_target ? rgb(0x17753A) : colour.lit(0.4F));
  cell.rounded(square.inset(0.025F), 0.08F, on_target ? success : colour);
  const Canvas inside =
      cell.fitted(window, {room->area.w, room->area.h}).translated({-room->area.x, -room->area.y});
  if (inside.pixels_per_unit() >= 1 && rooms_left-- > 0) draw_cells(inside, rooms_left);
  if (on_target) draw_check_mark(cell, {0.84F, 0.84F}, 0.16F);
  cell.circle({0.15F, 0.15F}, 0.17F, night);
  cell.text(room->name, {0.15F, 0.15F},
            {.size = 0.25F, .font = Font::bold, .align = Align::centre, .max_width = 0.28F});
}

void Board::draw_player(const Canvas& grid) const {
  const Vec place = place_of(*player_);
  if (!square.moved(place).overlaps(grid.visible())) return;
  draw_figure(grid.translated(place), keeper, pose_);
}

void Board::draw_room_frames(const Canvas& grid) const {
  for (std::size_t index = 0; index < rooms_.size(); ++index) {
    const Room& room = rooms_[index];
    const Colour colour = room_colours[index % room_colours.size()];
    const bool is_here =
        player_ && at(player_->position.x, player_->position.y).room == static_cast<int>(index);
    grid.rounded_outline(room.area.inset(-0.14F), 0.2F, 0.07F, colour.faded(is_here ? 1 : 0.3F));
    grid.text("Room " + std::string(room.name), room.area.at(0.5F, 0) - Vec(0, 0.48F),
              {.size = 0.42F,
               .colour = colour,
               .font = Font::bold,
               .align = Align::centre,
               .max_width = room.area.w});
  }
}

void Board::draw_map(const Canvas& canvas, Rect area, Rect in_view) const {
  draw_panel(canvas, area);
  const Canvas map = canvas.fitted(area.inset(8), {width_, height_});
  map.layer(ground_key_ + " map", {0, 0, width_, height_}, [&](Canvas& view) {
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; ++x) {
        if (at(x, y).ground == Ground::wall) view.rect({x, y, 1, 1}, stone);
        if (at(x, y).target) view.rect({x, y, 1, 1}, target_colour);
      }
    }
  });
  for (const sim::Entity* box : boxes_) {
    const auto [x, y, z] = box->position;
    map.rect({x, y, 1, 1}, at(x, y).target ? success : wood);
  }
  map.rect_outline(in_view, 0.5F, white);
  if (player_) map.circle(place_of(*player_) + square.centre(), 1.3F, white);
}

void Board::draw(const Canvas& canvas, Rect area) const {
  constexpr float smallest_cell = 15;
  constexpr float largest_cell = 84;
  const Vec size(width_, height_);
  const Vec framed = rooms_.empty() ? size : size + Vec(0.4F, 1.5F);
  const float cell = std::min(area.fit(framed).w / framed.x, largest_cell);
  if (cell < smallest_cell && player_) return draw_round_player(canvas, area);
  const Canvas grid =
      grid_view(canvas, Rect::around(area.centre(), size.x * cell, size.y * cell), size);
  draw_room_frames(grid);
  int rooms_left = most_miniatures;
  draw_cells(grid, rooms_left);
}

void Board::draw_round_player(const Canvas& canvas, Rect area) const {
  const float map_side = area.w / 5;
  const Rect window(area.x, area.y, area.w - map_side - 12, area.h);
  const Canvas view = grid_view(canvas.clipped(window), {window.x, window.y, 28, 28}, {1, 1});
  // The player is kept in the middle, until the edge of the board comes into view.
  const auto scroll = [](float player, float length, float in_view) {
    if (length <= in_view) return (in_view - length) / 2;
    return std::clamp(in_view / 2 - player, in_view - length, 0.0F);
  };
  const Vec player = place_of(*player_) + square.centre();
  const Vec shift(scroll(player.x, width_, view.visible().w),
                  scroll(player.y, height_, view.visible().h));
  const float pixels = view.pixels_per_unit();
  const Canvas grid = view.translated(
      Vec(std::round(shift.x * pixels), std::round(shift.y * pixels)) * (1 / pixels));
  int rooms_left = most_miniatures;
  draw_cells(grid, rooms_left);
  draw_map(canvas, {area.right() - map_side, area.y, map_side, map_side}, grid.visible());
}

}  // namespace viewer::sokoban
