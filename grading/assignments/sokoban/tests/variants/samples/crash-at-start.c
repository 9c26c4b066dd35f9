// Runs an illegal instruction before anything is drawn.
#include "../variant.h"
#include "board/lcd.h"

REPLACES(lcd_start);

void NEW(lcd_start)(void) {
  OLD(lcd_start)();
  __asm__ volatile("unimp");
}
