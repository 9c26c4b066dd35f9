// What the files of the generated game share.
#pragma once

#include <stdbool.h>

#include "board/buttons.h"
#include "board/lcd.h"
#include "chip/timer.h"
#include "traits.h"

extern const Traits traits;

enum { no_key = key_count };

typedef enum { look_floor, look_wall, look_target, look_box, look_home, look_player } Look;

// These write straight to the LCD, as the course's driver does.
void paint(int x, int y, int width, int height, Colour colour);
void paint_screen(void);
void paint_floor(int x, int y, bool is_odd);
void paint_thing(Look look, int x, int y, int pose);
// Each gives the x at which the next character would start.
int print(const char* text, int x, int y);
int print_number(int number, int digits, char padding, int x, int y);

// One lap of a scene's loop: the key that triggers, or no_key.
int next_key(void);
int uptime_ms(void);

// Gives the number of moves that won it.
int play_level(int level, int boxes);
