#include "board.h"

enum { frame_ms = 20, pause_ms = 1000, winning_score = 9 };
// The scores have a strip of their own, above the court.
enum { top = 10, bottom = screen_height };
enum { ball_size = 3, paddle_width = 3, paddle_height = 18 };
enum { left_x = 4, right_x = screen_width - 4 - paddle_width };

typedef struct {
  int x, y, dx, dy;
} Ball;

typedef struct {
  Ball ball;
  int left_y, right_y;
  int left_score, right_score;
} Game;

static void serve(Game* game) {
  draw_letter(60, 1, (char)('0' + game->left_score));
  draw_letter(95, 1, (char)('0' + game->right_score));
  const int points = game->left_score + game->right_score;
  game->ball = (Ball){screen_width / 2, 35 + points * 7 % 20, 1, points % 2 ? -1 : 1};
}

static int move_paddle(int x, int y, int dy, int colour) {
  if (dy == 0 || y + dy < top || y + dy + paddle_height > bottom) return y;
  fill(x, dy < 0 ? y + dy + paddle_height : y, paddle_width, dy < 0 ? -dy : dy, black);
  fill(x, y + dy, paddle_width, paddle_height, colour);
  return y + dy;
}

static bool meets(Ball ball, int paddle_y) {
  return ball.y + ball_size > paddle_y && ball.y < paddle_y + paddle_height;
}

static void move_ball(Game* game) {
  Ball* ball = &game->ball;
  fill(ball->x, ball->y, ball_size, ball_size, black);
  if (ball->y <= top) ball->dy = 1;
  if (ball->y + ball_size >= bottom) ball->dy = -1;
  if (ball->x == left_x + paddle_width && meets(*ball, game->left_y)) ball->dx = 1;
  if (ball->x == right_x - ball_size && meets(*ball, game->right_y)) ball->dx = -1;
  ball->x += ball->dx;
  ball->y += ball->dy;
  if (ball->x < 0 || ball->x + ball_size > screen_width) {
    ++*(ball->x < 0 ? &game->right_score : &game->left_score);
    fill(left_x, game->left_y, paddle_width, paddle_height, red);
    fill(right_x, game->right_y, paddle_width, paddle_height, blue);
    serve(game);
    wait_until(now_ms() + pause_ms);
  }
  fill(ball->x, ball->y, ball_size, ball_size, green);
}

static void play_frame(Game* game) {
  const int gap = game->ball.y + ball_size / 2 - game->left_y - paddle_height / 2;
  game->left_y = move_paddle(left_x, game->left_y, (gap > 2) - (gap < -2), red);
  const int push = 2 * (is_held(key_down) - is_held(key_up));
  game->right_y = move_paddle(right_x, game->right_y, push, blue);
  move_ball(game);
}

int main(void) {
  Game game = {.left_y = 36, .right_y = 36, .left_score = 0, .right_score = 0};
  board_start();
  fill(left_x, game.left_y, paddle_width, paddle_height, red);
  fill(right_x, game.right_y, paddle_width, paddle_height, blue);
  serve(&game);
  for (;;) {
    const unsigned next = now_ms() + frame_ms;
    if (game.left_score < winning_score && game.right_score < winning_score) play_frame(&game);
    wait_until(next);
  }
}
