// The ways in which one student's Sokoban differs from another's. The firmware in this folder reads
// them from flash, where ../generator.cpp writes them, so a new game needs no compiler.
#pragma once

#include <stdint.h>

#define TRAITS_MARKER "TRAITS>"

enum { level_count = 3, board_columns = 20, board_rows = 10, most_boxes = 3 };

enum {
  shape_filled,
  shape_outline,
  shape_crossed,
  shape_framed,
  shape_dot,
  shape_plus,
  shape_bricks
};
enum { floor_bare, floor_coloured, floor_chequered, floor_ruled };
enum { player_image, player_turning, player_marching, player_letter, player_disc };
enum { digits_plain, digits_zeros, digits_right };
enum { welcome_until_key, welcome_timed, welcome_echoing };
enum { menu_one_page, menu_two_pages, menu_with_map };
enum { keys_each_locked, keys_all_locked, keys_blocking, keys_on_edge };
enum { redraw_cells, redraw_text_always, redraw_things_always };

// Those that name no direction of their own happen only towards `Traits::faulty_way`.
enum {
  fault_none,
  fault_short_lockout,
  fault_no_lockout,
  fault_block_player,
  fault_dead_key,
  fault_two_levels,
  fault_no_menu,
  fault_fixed_boxes,
  fault_small_board,
  fault_wraps,
  fault_through_walls,
  fault_box_into_wall,
  fault_two_boxes_move,
  fault_lunges_at_box,
  fault_same_at_home,
  fault_no_counter,
  fault_counts_from_one,
  fault_counts_late,
  fault_counts_twice,
  fault_pushes_uncounted,
  fault_never_won,
  fault_won_early,
  fault_unsolvable,
  fault_clears_each_move,
  fault_still_welcome,
  fault_no_welcome,
  fault_no_scoreboard,
  fault_last_three,
  fault_count
};

typedef struct {
  uint8_t x, y;
} Pair;

// Where a line of text starts, if it is shown.
typedef struct {
  uint8_t is_shown, x, y;
} Caption;

typedef struct {
  uint8_t walls[board_rows][board_columns];
  Pair player, boxes[most_boxes], targets[most_boxes];  // A game with N boxes has the first N.
} Layout;

typedef struct {
  char marker[8];
  uint16_t backdrop, ink, floor, other_floor, wall, box, home, target, body, face;  // RGB565.
  uint16_t lockout_ms, lap_ms, loading_ms, banner_ms;
  Pair pitch, origin;
  Pair size, view;      // In cells. The board scrolls if the view is the smaller.
  uint8_t turns_pages;  // The view moves only when the player walks out of it.
  int8_t overrun;       // By how many pixels a thing is larger than its cell.
  uint8_t wall_shape, box_shape, target_shape, floor_style, player_style, figure;
  uint8_t paints_floor;  // Each cell's floor is drawn in turn, over what its neighbours spilt.
  uint8_t targets_blink, targets_block;
  uint8_t tall_text, digits, has_label;
  Caption counter, tally, clock;
  uint8_t welcome, menu, first_box_count, keys, redraw;
  uint8_t varies_boxes;  // Each play of a level has other boxes than the one before.
  uint8_t fault, faulty_way;
  Layout layouts[level_count];
} Traits;
