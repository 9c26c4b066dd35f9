#include "grading/assignments/sokoban/tests/generator.hpp"

#include <cstring>

#include "grading/assignments/sokoban/discovery/board.hpp"
#include "io/files.hpp"
#include "sim/core/rng.hpp"

namespace grading::sokoban {
namespace {

template <class Item>
Item one_of(sim::Rng& rng, std::initializer_list<Item> items) {
  return items.begin()[rng.below(static_cast<int>(items.size()))];
}

Pair pair_of(Point point) {
  return {static_cast<std::uint8_t>(point.x), static_cast<std::uint8_t>(point.y)};
}

Caption caption_at(bool is_shown, Point point) {
  return {is_shown, pair_of(point).x, pair_of(point).y};
}

// Scatters walls and boxes, and then pushes each box about: where it ends is its target.
class LevelMaker {
 public:
  LevelMaker(const Design& design, sim::Rng& rng)
      : design_(design),
        rng_(rng),
        grid_{{}, {1, 1}, {design.traits.size.x, design.traits.size.y}} {}

  std::optional<Layout> make() && {
    build_walls();
    for (Point& box : boxes_) box = free_cell();
    player_ = free_cell();
    if (design_.levels.is_boxed_in) box_in();
    layout_.player = pair_of(player_);
    const auto starts = boxes_;
    for (int i = 0; i < most_boxes; ++i) {
      layout_.boxes[i] = pair_of(starts[i]);
      if (!shove(boxes_[i]) || !shove(boxes_[i]) || has(starts, boxes_[i]) ||
          pair_of(boxes_[i]).x == layout_.player.x)
        return std::nullopt;
      layout_.targets[i] = pair_of(boxes_[i]);
    }
    return layout_;
  }

 private:
  std::uint8_t& wall(Point cell) { return layout_.walls[cell.y][cell.x]; }
  bool is_free(Point cell) { return grid_.contains(cell) && wall(cell) == 0 && !has(boxes_, cell); }
  // Text may cover the top two rows.
  Area playground() const { return {{1, 2}, grid_.size - Point{2, 2}}; }

  Point free_cell() {
    for (;;) {
      const Point cell{rng_.between(3, grid_.size.x - 4), rng_.between(3, grid_.size.y - 3)};
      if (is_free(cell)) return cell;
    }
  }

  void build_walls() {
    for (const Point cell : grid_.cells())
      wall(cell) = design_.levels.is_framed && !grid_.bounds().grown(-1).contains(cell);
    for (int pieces = design_.levels.is_bare ? 1 : rng_.between(4, 7); pieces > 0; --pieces) {
      Point cell{rng_.between(2, grid_.size.x - 3), rng_.between(2, grid_.size.y - 3)};
      const Point way = steps[rng_.below(directions)];
      for (int left = rng_.between(1, 4); left > 0 && playground().contains(cell); --left) {
        wall(cell) = 1;
        cell = cell + way;
      }
    }
  }

  void box_in() {
    player_ = {1, 5};
    boxes_[0] = {2, 5};
    for (const Point step : steps) wall(player_ + step) = 1;
    for (int x = 1; x <= 4; ++x) wall({x, 5}) = 0;
  }

  bool shove(Point& box) {
    const Routes routes(grid_, player_, [&](Point cell, int) { return is_free(cell); });
    for (int tries = 0; tries < 12; ++tries) {
      const Point way = steps[rng_.below(directions)];
      const auto has_room = [&] { return is_free(box + way) && playground().contains(box + way); };
      if (!routes.reaches(box - way) || !has_room()) continue;
      for (int left = rng_.between(2, 3); left > 0 && has_room(); --left)
        player_ = std::exchange(box, box + way);
      return true;
    }
    return false;
  }

  const Design& design_;
  sim::Rng& rng_;
  Grid grid_;
  Layout layout_{};
  std::array<Point, most_boxes> boxes_{};
  Point player_;
};

void choose_geometry(Traits& traits, sim::Rng& rng) {
  const bool scrolls = rng.percent(6);
  const Point pitch =
      scrolls ? one_of<Point>(rng, {{8, 8}, {10, 10}})
              : one_of<Point>(rng, {{8, 8}, {8, 8}, {7, 7}, {6, 6}, {8, 7}, {8, 6}, {7, 6}});
  const Point view{std::min<int>(traits.size.x, lcd_size.x / pitch.x),
                   scrolls ? 64 / pitch.y : traits.size.y};
  const Point spare = lcd_size - Point{view.x * pitch.x, view.y * pitch.y};
  traits.pitch = pair_of(pitch);
  traits.view = pair_of(view);
  traits.tall_text = spare.y >= 16 ? rng.percent(50) : spare.y == 0 && rng.percent(50);
  const int line = traits.tall_text ? 16 : 8;
  const bool text_is_beside = spare.x >= 20 && rng.percent(50);
  const bool text_is_above = spare.y >= line && rng.percent(50);
  const Point origin{text_is_beside ? rng.below(spare.x - 19) : rng.below(spare.x + 1),
                     spare.y < line  ? 0
                     : text_is_above ? rng.between(line, spare.y)
                                     : rng.below(spare.y - line + 1)};
  traits.origin = pair_of(origin);
  const int text_y = text_is_above || spare.y < line ? 0 : lcd_size.y - line + 1;
  const bool has_room = spare.y >= line;
  traits.has_label = !text_is_beside && rng.percent(60);
  traits.digits = rng.below(3);
  traits.counter =
      caption_at(true, text_is_beside ? Point{142, 20} : Point{rng.below(3) * 8, text_y});
  traits.tally = caption_at(has_room && rng.percent(50), {80, text_y});
  traits.clock = caption_at(has_room && rng.percent(25), {116, text_y});
}

void choose_art(Traits& traits, sim::Rng& rng) {
  std::array<std::uint16_t, 9> bright{0xF800, 0x07E0, 0x001F, 0xFFE0, 0xF81F,
                                      0x07FF, 0xBC40, 0x8430, 0xFD20};
  rng.shuffle(bright);
  traits.wall = bright[0];
  traits.box = bright[1];
  traits.home = bright[2];
  traits.target = rng.percent(20) ? traits.home : bright[3];
  traits.body = bright[4];
  traits.face = bright[5];
  const bool is_pale = rng.percent(15);
  traits.backdrop = is_pale ? 0xFFFF : 0;
  traits.ink = rng.percent(25) ? traits.body : ~traits.backdrop;
  traits.overrun = static_cast<std::int8_t>(one_of(rng, {0, 0, 0, 1, 1, -1}));
  traits.floor_style = rng.percent(50) ? floor_bare : rng.below(traits.overrun > 0 ? 2 : 4);
  traits.floor = traits.backdrop ^ (traits.floor_style == floor_bare ? 0 : 0x2104);
  traits.other_floor = traits.backdrop ^ 0x31A6;
  traits.paints_floor = rng.percent(50);
  traits.wall_shape = one_of(rng, {shape_filled, shape_filled, shape_bricks, shape_framed});
  traits.box_shape = one_of(rng, {shape_filled, shape_outline, shape_crossed, shape_framed});
  traits.target_shape = one_of(rng, {shape_filled, shape_outline, shape_dot, shape_plus});
  if (traits.target_shape == traits.box_shape) traits.target = bright[3];
  traits.player_style = one_of(rng, {player_image, player_image, player_turning, player_marching});
  traits.figure = rng.below(4);
  traits.targets_blink = traits.ink != traits.body && rng.percent(10);
}

void choose_habits(Traits& traits, sim::Rng& rng) {
  traits.welcome =
      one_of(rng, {welcome_until_key, welcome_until_key, welcome_timed, welcome_echoing});
  traits.menu = rng.below(3);
  traits.first_box_count = rng.between(1, 2);
  traits.keys = rng.below(4);
  traits.lockout_ms = one_of(rng, {300, 300, 320, 400});
  traits.lap_ms = one_of(rng, {0, 0, 5, 20, 50});
  traits.redraw = traits.lap_ms == 50 && rng.percent(60) ? redraw_text_always : redraw_cells;
  traits.loading_ms = one_of(rng, {0, 0, 0, 0, 0, 0, 800, 7500});
  traits.banner_ms = one_of(rng, {0, 0, 700, 2000});
}

std::vector<std::string_view> broken_by(int fault) {
  constexpr std::array<std::pair<int, std::string_view>, 15> from{{
      {fault_short_lockout, "debounce"},
      {fault_block_player, "sprite"},
      {fault_dead_key, "movement"},
      {fault_two_levels, "level-select"},
      {fault_fixed_boxes, "box-count"},
      {fault_small_board, "board"},
      {fault_box_into_wall, "push"},
      {fault_same_at_home, "box-on-target"},
      {fault_no_counter, "move-counter"},
      {fault_never_won, "win"},
      {fault_unsolvable, "solvable"},
      {fault_clears_each_move, "incremental-rendering"},
      {fault_still_welcome, "welcome"},
      {fault_no_scoreboard, "scoreboard"},
      {fault_count, ""},
  }};
  if (fault == fault_none) return {};
  if (fault == fault_no_menu) return {"level-select", "box-count"};
  return {std::ranges::upper_bound(from, fault, {}, [](const auto& row) { return row.first; })[-1]
              .second};
}

}  // namespace

Design plain_design() {
  return {{.marker = TRAITS_MARKER,
           .ink = 0xFFFF,
           .wall = 0x8430,
           .box = 0xBC40,
           .home = 0x07E0,
           .target = 0xF800,
           .body = 0xFFE0,
           .face = 0x001F,
           .lockout_ms = 300,
           .pitch = {7, 7},
           .size = {board_columns, board_rows},
           .view = {board_columns, board_rows},
           .counter = {true, 0, 72},
           .first_box_count = 2}};
}

Design design_of(std::uint64_t seed) {
  sim::Rng rng(seed);
  Design design = plain_design();
  Traits& traits = design.traits;
  traits.fault = rng.percent(33) ? fault_none : rng.between(1, fault_count - 1);
  traits.faulty_way = rng.below(directions);
  if (traits.fault == fault_small_board) traits.size = {16, 8};
  choose_geometry(traits, rng);
  choose_art(traits, rng);
  choose_habits(traits, rng);
  if (traits.fault == fault_short_lockout) traits.lockout_ms = one_of(rng, {100, 200});
  if (traits.fault == fault_no_lockout) traits.lockout_ms = 0;
  // With one box and no menu, a game could not show what several do.
  if (traits.fault == fault_no_menu || traits.fault == fault_fixed_boxes)
    traits.first_box_count = 2;
  design.levels = {seed, traits.fault != fault_wraps && rng.percent(60),
                   traits.fault != fault_dead_key && rng.percent(8)};
  return design;
}

std::string image_of(const Design& design) {
  Traits traits = design.traits;
  sim::Rng rng(design.levels.seed, 1);
  for (Layout& layout : traits.layouts) {
    std::optional<Layout> made;
    while (!made) made = LevelMaker(design, rng).make();
    layout = *made;
  }
  if (traits.fault == fault_unsolvable) {
    Layout& last = traits.layouts[level_count - 1];
    const Pair corner = last.boxes[most_boxes - 1] = {18, 8};
    // A box that starts on its target need not leave the corner.
    for (Pair& target : last.targets) {
      if (target.x == corner.x && target.y == corner.y) target = {1, 1};
    }
    last.walls[corner.y][corner.x] = 0;
    last.walls[corner.y][corner.x + 1] = last.walls[corner.y + 1][corner.x] = 1;
  }
  std::string image = io::read_file(PLAYGRADE_BUILD_DIR "/tests/generated/blank.bin", 1 << 20);
  std::memcpy(&image.at(image.find(TRAITS_MARKER)), &traits, sizeof traits);
  return image;
}

std::vector<std::string_view> right_verdicts(const Traits& traits, std::string_view check) {
  if (has(broken_by(traits.fault), check)) return {"fail"};
  const bool needs_movement = !has(std::array{"boots", "debounce", "sprite", "welcome"}, check);
  if (traits.fault == fault_dead_key && needs_movement) return {"skipped"};
  if (has(broken_by(traits.fault), "win") && (check == "solvable" || check == "scoreboard"))
    return {"skipped"};
  // Play never goes on with a box on a target, so there is nothing to see.
  if (traits.fault == fault_won_early && check == "box-on-target") return {"pass", "review"};
  if (traits.player_style == player_letter && check == "sprite") return {"fail", "review"};
  if (traits.redraw == redraw_things_always && check == "incremental-rendering")
    return {"pass", "review"};
  return {"pass"};
}

}  // namespace grading::sokoban
