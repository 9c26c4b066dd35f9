#include "parts.h"

typedef struct {
  int x, y;
} Place;

static const Place ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static const Layout* layout;
static Place player, boxes[most_boxes], camera;
static int first_box, box_count, moves, started_ms, facing;
// What each cell of the view was last drawn with.
static uint8_t drawn[board_rows][board_columns];

static Place ahead(Place place, int way) {
  return (Place){place.x + ways[way].x, place.y + ways[way].y};
}

static bool is_on_board(Place place) {
  return place.x >= 0 && place.y >= 0 && place.x < traits.size.x && place.y < traits.size.y;
}

static bool is_wall(Place place) {
  return !is_on_board(place) || layout->walls[place.y][place.x];
}

static Place* box_at(Place place) {
  for (int i = 0; i < box_count; ++i) {
    if (boxes[i].x == place.x && boxes[i].y == place.y) return &boxes[i];
  }
  return 0;
}

static bool is_target(Place place) {
  for (int i = 0; i < box_count; ++i) {
    const Pair target = layout->targets[(first_box + i) % most_boxes];
    if (target.x == place.x && target.y == place.y) return true;
  }
  return false;
}

static int boxes_at_home(void) {
  int count = 0;
  for (int i = 0; i < box_count; ++i) count += is_target(boxes[i]);
  return count;
}

static bool slips(int fault, int way) {
  return traits.fault == fault && traits.faulty_way == way;
}

static bool push(Place* box, int way) {
  const Place behind = ahead(*box, way);
  if (is_wall(behind) && !(slips(fault_box_into_wall, way) && is_on_board(behind))) return false;
  Place* other = box_at(behind);
  if (other && !(slips(fault_two_boxes_move, way) && push(other, way))) return false;
  *box = behind;
  return true;
}

static bool step(int way) {
  Place next = ahead(player, way);
  if (slips(fault_dead_key, way)) return false;
  if (slips(fault_wraps, way)) {
    next =
        (Place){(next.x + traits.size.x) % traits.size.x, (next.y + traits.size.y) % traits.size.y};
  }
  if (is_wall(next) && !(slips(fault_through_walls, way) && is_on_board(next))) return false;
  Place* box = box_at(next);
  if (box ? !push(box, way) : traits.targets_block && is_target(next)) return false;
  player = next;
  if (!box && slips(fault_lunges_at_box, way) && (box = box_at(ahead(next, way))) &&
      push(box, way)) {
    player = ahead(next, way);
  }
  moves += !(box && traits.fault == fault_pushes_uncounted);
  if (way < 2) facing = way == 0;
  return true;
}

static int clamped(int value, int most) {
  return value < 0 ? 0 : value > most ? most : value;
}

static Look look_of(Place place) {
  if (place.x == player.x && place.y == player.y) return look_player;
  if (box_at(place)) return is_target(place) ? look_home : look_box;
  return is_wall(place) ? look_wall : is_target(place) ? look_target : look_floor;
}

static int pose_of(Look look, int beat) {
  if (look == look_target) return traits.targets_blink && beat;
  if (look != look_player) return 0;
  return traits.player_style == player_turning    ? facing
         : traits.player_style == player_marching ? 2 * beat
                                                  : 0;
}

enum { changed_cells, all_things, every_cell };

// The first column or row in view, given the player's.
static int view_from(int at, int view, int size) {
  return clamped(at - (traits.turns_pages ? at % view : view / 2), size - view);
}

// Floors first and then things, unless the floor is painted cell by cell.
static void draw_board(int how, int beat) {
  camera = (Place){view_from(player.x, traits.view.x, traits.size.x),
                   view_from(player.y, traits.view.y, traits.size.y)};
  for (int pass = traits.paints_floor; pass < 2; ++pass) {
    for (int row = 0; row < traits.view.y; ++row) {
      for (int column = 0; column < traits.view.x; ++column) {
        const Place place = {camera.x + column, camera.y + row};
        const Look look = look_of(place);
        const bool is_odd = traits.floor_style == floor_chequered && (place.x + place.y) % 2;
        const int pose = pose_of(look, beat);
        const int state = look | pose << 3 | is_odd << 5;
        const bool is_stale = how == every_cell || drawn[row][column] != state;
        const int x = traits.origin.x + column * traits.pitch.x;
        const int y = traits.origin.y + row * traits.pitch.y;
        if (is_stale && (pass == 0 || traits.paints_floor)) paint_floor(x, y, is_odd);
        if (pass == 0) continue;
        if (is_stale || how == all_things) paint_thing(look, x, y, pose);
        drawn[row][column] = state;
      }
    }
  }
}

static void draw_text(void) {
  const Caption counter = traits.counter, tally = traits.tally, clock = traits.clock;
  if (traits.fault != fault_no_counter) {
    const int shown = traits.fault == fault_counts_from_one ? moves + 1
                      : traits.fault == fault_counts_twice  ? moves * 2
                      : traits.fault == fault_counts_late   ? clamped(moves - 1, 999)
                                                            : moves;
    print_number(shown, traits.digits == digits_plain ? 1 : 3,
                 traits.digits == digits_zeros ? '0' : ' ',
                 print(traits.has_label ? "STEP:" : "", counter.x, counter.y), counter.y);
  }
  if (tally.is_shown) {
    const int x = print_number(boxes_at_home(), 1, ' ', tally.x, tally.y);
    print_number(box_count, 1, ' ', print("-", x, tally.y), tally.y);
  }
  if (clock.is_shown) print_number((uptime_ms() - started_ms) / 1000, 3, '0', clock.x, clock.y);
}

static bool is_won(void) {
  if (traits.fault == fault_never_won) return false;
  return boxes_at_home() >= (traits.fault == fault_won_early ? 1 : box_count);
}

int play_level(int level, int count) {
  layout = &traits.layouts[level];
  box_count = count;
  moves = facing = 0;
  player = (Place){layout->player.x, layout->player.y};
  for (int i = 0; i < count; ++i) {
    const Pair box = layout->boxes[(first_box + i) % most_boxes];
    boxes[i] = (Place){box.x, box.y};
  }
  started_ms = uptime_ms();
  paint_screen();
  draw_board(every_cell, 0);
  draw_text();
  const bool is_lively =
      traits.targets_blink || traits.player_style == player_marching || traits.clock.is_shown;
  for (int beat = 0; !is_won();) {
    const int key = next_key();
    const bool moved = key < key_boot && step(key);
    const int now = is_lively ? (uptime_ms() - started_ms) / 500 : 0;
    const bool wipes = moved && traits.fault == fault_clears_each_move;
    const bool draws = moved || now != beat || traits.redraw == redraw_things_always;
    beat = now;
    if (wipes) paint_screen();
    if (draws) {
      draw_board(wipes                                   ? every_cell
                 : traits.redraw == redraw_things_always ? all_things
                                                         : changed_cells,
                 beat % 2);
    }
    if (draws || traits.redraw == redraw_text_always) draw_text();
  }
  first_box += traits.varies_boxes;
  return moves;
}
