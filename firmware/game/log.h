// A line on the serial port for each event; docs/developers/firmware.md gives the format.
#pragma once

#include "game/puzzle.h"

void log_boot(void);
void log_keys(unsigned keys);
void log_scene(const char* name);
void log_move(const Puzzle* puzzle);
void log_win(const Puzzle* puzzle);
