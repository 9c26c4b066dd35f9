#include "snake.h"

#include <stdlib.h>

const int step_ms = 200;

static bool covers(const Snake* snake, int length, Cell cell) {
  for (int i = 0; i < length; ++i) {
    if (snake->cells[i].x == cell.x && snake->cells[i].y == cell.y) return true;
  }
  return false;
}

static void put_food(Snake* snake) {
  do {
    snake->food = (Cell){rand() % columns, rand() % rows};
  } while (covers(snake, snake->length, snake->food));
}

void snake_set_up(Snake* snake) {
  *snake = (Snake){.length = 3, .heading = {1, 0}, .next_heading = {1, 0}};
  for (int i = 0; i < snake->length; ++i) snake->cells[i] = (Cell){columns / 2 - i, rows / 2};
  put_food(snake);
}

void snake_restart(Snake* snake) {
  snake_set_up(snake);
  snake->is_running = true;
}

void snake_steer(Snake* snake, int dx, int dy) {
  if (dx == -snake->heading.x && dy == -snake->heading.y) return;
  snake->next_heading = (Cell){dx, dy};
}

void snake_pause(Snake* snake) {
  snake->is_paused = !snake->is_paused;
}

void snake_step(Snake* snake) {
  if (!snake->is_running || snake->is_paused || snake->is_over) return;
  snake->heading = snake->next_heading;
  Cell head = {snake->cells[0].x + snake->heading.x, snake->cells[0].y + snake->heading.y};
  const bool is_outside = head.x < 0 || head.x >= columns || head.y < 0 || head.y >= rows;
  // The tail moves out of the way in time.
  const bool bites = covers(snake, snake->length - 1, head);
  snake->is_over = is_outside || bites || snake->length == columns * rows - 1;
  if (snake->is_over) return;
  const bool eats = head.x == snake->food.x && head.y == snake->food.y;
  if (eats) ++snake->length;
  for (int i = snake->length - 1; i > 0; --i) snake->cells[i] = snake->cells[i - 1];
  snake->cells[0] = head;
  if (!eats) return;
  snake->score += 10;
  put_food(snake);
}
