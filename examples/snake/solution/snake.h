// The rules of Snake, with nothing about a window.
#pragma once

#include <stdbool.h>

enum { columns = 20, rows = 15 };

typedef struct {
  int x, y;
} Cell;

typedef struct {
  Cell cells[columns * rows];  // From the head.
  int length;
  Cell heading, next_heading;
  Cell food;
  int score;
  bool is_running, is_paused, is_over;
} Snake;

extern const int step_ms;

// As it is before Start is clicked.
void snake_set_up(Snake* snake);
void snake_restart(Snake* snake);
void snake_steer(Snake* snake, int dx, int dy);
void snake_pause(Snake* snake);
void snake_step(Snake* snake);
