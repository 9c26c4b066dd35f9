// Tetris, one turn at a time.
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { width = 10, height = 16, line_length = 256 };

// Its cells are in a square of `side` cells, within which it turns.
typedef struct {
  int side;
  int cells[4][2];
  int x, y;
} Piece;

static const char names[] = "IOTSZJL";
static const Piece pieces[] = {
    {4, {{0, 1}, {1, 1}, {2, 1}, {3, 1}}, 3, 0}, {2, {{0, 0}, {1, 0}, {0, 1}, {1, 1}}, 4, 0},
    {3, {{1, 0}, {0, 1}, {1, 1}, {2, 1}}, 3, 0}, {3, {{1, 0}, {2, 0}, {0, 1}, {1, 1}}, 3, 0},
    {3, {{0, 0}, {1, 0}, {1, 1}, {2, 1}}, 3, 0}, {3, {{0, 0}, {0, 1}, {1, 1}, {2, 1}}, 3, 0},
    {3, {{2, 0}, {0, 1}, {1, 1}, {2, 1}}, 3, 0},
};

static bool landed[height][width];
static Piece piece;
static int order[line_length];
static int order_length, dealt, score, lines;

static bool fits(Piece tried) {
  for (int i = 0; i < 4; ++i) {
    const int x = tried.x + tried.cells[i][0];
    const int y = tried.y + tried.cells[i][1];
    if (x < 0 || x >= width || y < 0 || y >= height || landed[y][x]) return false;
  }
  return true;
}

static bool become(Piece tried) {
  if (!fits(tried)) return false;
  piece = tried;
  return true;
}

static bool shift(int dx, int dy) {
  Piece moved = piece;
  moved.x += dx;
  moved.y += dy;
  return become(moved);
}

static void turn(void) {
  Piece turned = piece;
  for (int i = 0; i < 4; ++i) {
    turned.cells[i][0] = piece.side - 1 - piece.cells[i][1];
    turned.cells[i][1] = piece.cells[i][0];
  }
  become(turned);
}

static void show(void) {
  for (int y = 0; y < height; ++y) {
    char row[width + 1] = {0};
    for (int x = 0; x < width; ++x) row[x] = landed[y][x] ? '#' : '.';
    for (int i = 0; i < 4; ++i) {
      if (piece.y + piece.cells[i][1] == y) row[piece.x + piece.cells[i][0]] = '@';
    }
    printf("|%s|\n", row);
  }
  printf("Score: %d\nLines: %d\n", score, lines);
}

static void deal(void) {
  piece = pieces[order_length > 0 ? order[dealt++ % order_length] : rand() % 7];
  if (fits(piece)) return;
  show();
  puts("Game Over");
  exit(0);
}

static void land(void) {
  for (int i = 0; i < 4; ++i) {
    landed[piece.y + piece.cells[i][1]][piece.x + piece.cells[i][0]] = true;
  }
  for (int full = 0; full < height; ++full) {
    if (memchr(landed[full], false, width)) continue;
    for (int y = full; y >= 0; --y) {
      for (int x = 0; x < width; ++x) landed[y][x] = y > 0 && landed[y - 1][x];
    }
    lines += 1;
    score += 100;
  }
  deal();
}

static void obey(int command) {
  if (command == 'a') shift(-1, 0);
  if (command == 'd') shift(1, 0);
  if (command == 'w') turn();
  if (command == 's' && !shift(0, 1)) land();
  if (command == 'q') exit(0);
  if (command != 'x') return;
  while (shift(0, 1)) {
  }
  land();
}

int main(void) {
  char line[line_length];
  srand((unsigned)time(NULL));
  puts("Order of the pieces, or nothing for a random one:");
  if (!fgets(line, sizeof line, stdin)) return 0;
  for (const char* letter = line; *letter; ++letter) {
    const char* name = strchr(names, toupper((unsigned char)*letter));
    if (name) order[order_length++] = (int)(name - names);
  }
  deal();
  for (show(); fgets(line, sizeof line, stdin); show()) {
    if (strcspn(line, "\r\n") == 1) obey(line[0]);
  }
  return 0;
}
