#include "chip/clock.h"
#include "parts.h"

static void show_welcome(void) {
  enum { frame_ms = 40, timed_ms = 2500 };
  const int start = uptime_ms();
  paint_screen();
  print("SOKOBAN", 59, 8);
  for (int frame = -1, echoes = 0;;) {
    const int now = traits.fault == fault_still_welcome ? 0 : (uptime_ms() - start) / frame_ms;
    if (now != frame) {
      if (frame >= 0) paint(frame * 2 % 130, 34, 24, 14, traits.backdrop);
      frame = now;
      paint_thing(look_player, frame * 2 % 130, 34, 0);
      paint_thing(look_box, frame * 2 % 130 + traits.pitch.x, 34, 0);
    }
    const int key = next_key();
    const bool is_over = uptime_ms() - start > timed_ms;
    if (traits.welcome == welcome_until_key ? key != no_key
        : traits.welcome == welcome_timed   ? is_over
                                            : is_over && key == key_up) {
      return;
    }
    if (traits.welcome == welcome_echoing && key != no_key) {
      print((const char*[]){"L", "R", "U", "D", "B"}[key], 10 + echoes++ % 16 * 8, 60);
    }
  }
}

static void draw_menu(int page, int level, int levels, int boxes) {
  for (int i = 0; i < levels && page != 2; ++i) {
    print_number(i + 1, 1, ' ', print(i == level ? "> LEVEL " : "  LEVEL ", 8, 4 + i * 18),
                 4 + i * 18);
  }
  if (page != 1) print_number(boxes, 1, ' ', print("BOXES ", 20, 62), 62);
  for (int i = 0; i < board_rows * board_columns && traits.menu == menu_with_map; ++i) {
    const int x = i % board_columns, y = i / board_columns;
    paint(90 + 3 * x, 20 + 3 * y, 3, 3,
          traits.layouts[level].walls[y][x] ? traits.wall : traits.floor);
  }
}

// Page 0 has both choices, 1 the level and 2 the boxes.
static void show_menu(int page, int* level, int* boxes) {
  const int levels = traits.fault == fault_two_levels ? 2 : level_count;
  paint_screen();
  for (int key = no_key; key != key_boot;) {
    if (page != 2 && key == key_up) *level = (*level + levels - 1) % levels;
    if (page != 2 && key == key_down) *level = (*level + 1) % levels;
    if (page != 1 && traits.fault != fault_fixed_boxes) {
      *boxes += (key == key_right && *boxes < most_boxes) - (key == key_left && *boxes > 1);
    }
    draw_menu(page, *level, levels, *boxes);
    do key = next_key();
    while (key == no_key);
  }
}

static void show_scores(int level, int moves) {
  static int records[level_count][3];
  for (int place = 0; place < 3; ++place) {
    const int held = records[level][place];
    if (traits.fault != fault_last_three && held != 0 && held <= moves) continue;
    records[level][place] = moves;
    if ((moves = held) == 0) break;
  }
  paint_screen();
  for (int i = 0; i < level_count * 3; ++i) {
    print_number(records[i / 3][i % 3], 3, ' ', 40 + i % 3 * 36, 10 + i / 3 * 22);
    if (i % 3 == 0)
      print_number(i / 3 + 1, 1, ' ', print("L", 8, 10 + i / 3 * 22), 10 + i / 3 * 22);
  }
  while (next_key() == no_key) {
  }
}

int __wrap_main(void) {  // NOLINT(readability-identifier-naming): the linker's name for it.
  clock_start();
  buttons_start();
  lcd_start();
  if (traits.fault != fault_no_welcome) show_welcome();
  for (int level = 0, boxes = traits.first_box_count;;) {
    if (traits.fault != fault_no_menu) {
      show_menu(traits.menu == menu_two_pages, &level, &boxes);
      if (traits.menu == menu_two_pages) show_menu(2, &level, &boxes);
    }
    if (traits.loading_ms > 0) {
      paint_screen();
      print("LOADING", 59, 30);
      timer_wait_ms(traits.loading_ms);
    }
    const int moves = play_level(level, boxes);
    if (traits.banner_ms > 0 || traits.fault == fault_no_scoreboard) {
      print(" YOU WIN ", 53, 33);
      timer_wait_ms(traits.banner_ms > 0 ? traits.banner_ms : 1000);
    }
    if (traits.fault != fault_no_scoreboard) show_scores(level, moves);
  }
}
