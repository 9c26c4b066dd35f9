// As much of the Longan Nano as Pong needs, at the 8 MHz that it starts with.
#pragma once

#include <stdbool.h>

enum { screen_width = 160, screen_height = 80 };
enum { black = 0x0000, white = 0xFFFF, red = 0xF800, green = 0x07E0, blue = 0x001F };
// The joystick's pins on port A. Its real up shares the LCD's clock, so its centre stands in.
enum { key_down = 1, key_up = 4 };

void board_start(void);
bool is_held(int key);
unsigned now_ms(void);
void wait_until(unsigned ms);

void fill(int x, int y, int width, int height, int colour);
// In white on black, 5 pixels by 7.
void draw_letter(int x, int y, char letter);
