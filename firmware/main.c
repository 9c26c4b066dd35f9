// Sokoban for the Sipeed Longan Nano. docs/students/games/sokoban.md gives the rules.
#include "board/buttons.h"
#include "board/lcd.h"
#include "chip/clock.h"
#include "chip/usart.h"
#include "game/keys.h"
#include "game/log.h"
#include "scenes/scene.h"

int main(void) {
  clock_start();
  usart_start();
  buttons_start();
  log_boot();
  lcd_start();
  scene_show(&welcome_scene);

  // There are no interrupts: this loop does everything, and drawing polls as it goes.
  for (;;) {
    keys_poll();
    usart_poll();
    scene_update(keys_take());
  }
}
