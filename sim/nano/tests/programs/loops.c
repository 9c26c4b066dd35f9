// The ways in which firmware waits. Each prints a dot now and then, which shows its timing.
#include "chip.h"

static volatile uint32_t core_hz = 108000000;
static volatile uint32_t ticks;
static volatile uint32_t laps;

CALLED int pressed(uint32_t pin) {
  return (REG(GPIOA + 8) & 1 << pin) != 0;
}

CALLED void delay_in_doubles(uint32_t ms) {
  const uint64_t from = timer_value();
  while (timer_value() - from < core_hz / 4000.0 * ms) {
  }
}

CALLED void delay_and_print(uint32_t ms) {
  delay_in_doubles(ms);
  print('.');
}

PROGRAM(floating_delay) {
  start();
  // The timer's low word comes round during the run.
  REG(MTIME) = -45 * counts_per_ms;
  for (;;) {
    delay_in_doubles(pressed(0) ? 7 : 100);
    print('.');
  }
}

// It comes to the same loops again and again, from two depths and for several lengths.
PROGRAM(short_delays) {
  start();
  REG(MTIME) = -70 * counts_per_ms;
  for (;;) {
    delay_in_doubles(pressed(0) ? 2 : 5);
    if (++laps % 4 == 0) delay_and_print(1 + laps % 3);
  }
}

PROGRAM(buttons) {
  start();
  for (;;) {
    ++laps;
    for (uint32_t pin = 0; pin < 5; ++pin) {
      if (!pressed(pin)) continue;
      print((char)('0' + laps % 10));
      while (pressed(pin)) REG(GPIOB + 0x10) = 8;
    }
  }
}

PROGRAM(lockout) {
  start();
  for (uint64_t last = 0;;) {
    const uint64_t now = timer_value();
    if ((now - last) / (core_hz / 4000) < 30 || pressed(1)) continue;
    last = now;
    print('.');
  }
}

// Division in floating point takes another path on each lap, so no lap is like the last.
CALLED int has_passed(double seconds, uint64_t since) {
  return (timer_value() - since) / (core_hz / 4.0) >= seconds;
}

PROGRAM(divided_time) {
  start();
  for (;;) {
    for (const uint64_t since = timer_value(); !has_passed(0.3, since);) {
    }
    print('.');
  }
}

PROGRAM(divided_time_with_count) {
  start();
  for (;;) {
    for (const uint64_t since = timer_value(); !has_passed(0.3, since);) ++laps;
    print((char)('0' + laps % 10));
  }
}

PROGRAM(counted) {
  start();
  for (;;) {
    for (uint32_t left = 700001; left != 0; --left) __asm__ volatile("");
    for (volatile int count = -150000; count < 150000; count += 3) {
    }
    print('.');
  }
}

CALLED uint32_t cycle_count(void) {
  uint32_t cycles = 0;
  __asm__ volatile("csrr %0, mcycle" : "=r"(cycles));
  return cycles;
}

PROGRAM(cycle_delay) {
  start();
  for (;;) {
    const uint32_t from = cycle_count();
    while (cycle_count() - from < 2000000) {
    }
    print('.');
  }
}

static void on_update(void) {
  REG(TIMER5 + 0x10) = 0;
  ++ticks;
}

CALLED void start_timer(uint32_t ms) {
  REG(TIMER5 + 0x28) = 10799;
  REG(TIMER5 + 0x2C) = 10 * ms - 1;
  REG(TIMER5 + 0x14) = 1;
  REG(TIMER5 + 0x10) = 0;
  REG(TIMER5) = 1;
}

PROGRAM(interrupt_flag) {
  start();
  start_timer(2);
  handle(73, on_update, 1, 0);
  REG(TIMER5 + 0x0C) = 1;
  for (uint32_t due = 10;;) {
    INTERRUPTS_OFF();
    const uint32_t now = ticks;
    INTERRUPTS_ON();
    if (now < due) continue;
    due += 10;
    print('.');
  }
}

// Each lap looks over a whole board, which changes now and then.
PROGRAM(long_laps) {
  static volatile uint8_t board[600];
  start();
  start_timer(5);
  handle(73, on_update, 1, 0);
  REG(TIMER5 + 0x0C) = 1;
  INTERRUPTS_ON();
  for (uint32_t shown = 0;;) {
    uint32_t sum = 0;
    for (uint32_t cell = 0; cell < sizeof board; ++cell) sum += board[cell];
    if (sum != shown) print('.');
    shown = sum;
    board[599] = (uint8_t)(ticks / 8);
  }
}

PROGRAM(timer_flag) {
  start();
  start_timer(25);
  for (;;) {
    while ((REG(TIMER5 + 0x10) & 1) == 0) {
    }
    REG(TIMER5 + 0x10) = 0;
    print('.');
  }
}

CALLED int has_flag(uint32_t spi, uint32_t flag) {
  return (REG(spi + 8) & flag) != 0;
}

// As the course's driver does: a byte at a time, each waited for and framed by CS.
CALLED void send(uint32_t is_data, uint32_t byte) {
  REG(GPIOB + (is_data ? 0x10 : 0x14)) = 1;
  REG(GPIOB + 0x14) = 4;
  while (!has_flag(SPI0, 2)) {
  }
  REG(SPI0 + 12) = byte;
  while (!has_flag(SPI0, 1)) {
  }
  (void)REG(SPI0 + 12);
  REG(GPIOB + 0x10) = 4;
}

CALLED void start_lcd(void) {
  // Commands are above 0xFF.
  static const uint16_t set_up[] = {0x111, 0x121, 0x129, 0x13A, 5, 0x136, 0xA8, 0x12A, 0,
                                    1,     0,     160,   0x12B, 0, 26,    0,    105,   0x12C};
  start();
  REG(GPIOB + 0x10) = 6;
  REG(GPIOB) = 0x333;
  REG(SPI0) = 0x357;
  for (uint32_t index = 0; index < sizeof set_up / sizeof *set_up; ++index) {
    send(set_up[index] <= 0xFF, set_up[index] & 0xFF);
  }
}

PROGRAM(wrong_spi_mode) {
  start_lcd();
  REG(SPI0) = 0x356;
  for (int count = 0; count < 100; ++count) send(1, 0xFF);
  (void)REG(0x20008000);
}

PROGRAM(draw_by_bytes) {
  start_lcd();
  for (uint32_t byte = 0;; ++byte) {
    send(1, byte % 251);
    if (byte % 25600 == 0) print('.');
  }
}

CALLED void send_byte(uint8_t byte) {
  REG(GPIOB + 0x14) = 4;
  while (!has_flag(SPI0, 2)) {
  }
  REG(SPI0 + 12) = byte;
  while (!has_flag(SPI0, 1)) {
  }
  (void)REG(SPI0 + 12);
  REG(GPIOB + 0x10) = 4;
}

CALLED void send_command(uint8_t command) {
  REG(GPIOB + 0x14) = 1;
  send_byte(command);
  REG(GPIOB + 0x10) = 1;
}

CALLED void send_pair(int16_t pair) {
  send_byte(pair >> 8);
  send_byte(pair);
}

CALLED void draw_point(int8_t x, uint16_t y, int16_t colour) {
  send_command(0x2A);
  send_pair((int16_t)(x + 100));
  send_command(0x2B);
  send_pair((int16_t)(y + 26));
  send_command(0x2C);
  send_pair(colour);
}

PROGRAM(draw_by_points) {
  start_lcd();
  for (uint32_t count = 0;; ++count) {
    draw_point((int8_t)(count % 160 - 99), count % 79, (int16_t)(count * 40503));
    if (count % 1000 == 0) print('.');
  }
}

// The same routines meet the link in every state, and are interrupted.
PROGRAM(draw_restlessly) {
  start_lcd();
  start_timer(1);
  handle(73, on_update, 1, 0);
  REG(TIMER5 + 0x0C) = 1;
  INTERRUPTS_ON();
  print('.');
  for (uint32_t random = 1;;) {
    random = random * 1664525 + 1013904223;
    const uint32_t upset = random >> 27;
    REG(SPI0) = 0x347 | (random >> 16) % 6 << 3 | (upset == 0) << 11 | (upset == 1) << 7;
    REG(RCU + 4) = 0x20290402 | (upset == 2) << 13;
    REG(RCU + 0x18) = upset == 3 ? 0x5015 : 0x501D;
    REG(GPIOA) = upset == 4 ? 0x88B88888 : 0xB8B88888;
    REG(AFIO + 8) = 1;
    REG(EXTI + 8) = REG(EXTI + 0x14) = upset == 5;  // Watches the LCD's DC pin.
    if (upset == 6) REG(SPI0 + 12) = 0;
    draw_point((int8_t)(random % 61), random % 79, (int16_t)(random >> 8));
    laps += REG(EXTI + 0x14) + REG(SPI0 + 12);
  }
}

// It changes the pixels while they are being sent, so the picture shows who came first.
PROGRAM(draw_by_dma) {
  static volatile uint16_t pixels[160 * 80];
  start_lcd();
  REG(GPIOB + 0x10) = 4 << 16 | 1;
  REG(SPI0) = 0xB57;
  REG(SPI0 + 4) = 2;
  for (uint32_t frame = 1;; ++frame) {
    REG(DMA0 + 0x30) = 0;
    REG(DMA0 + 4) = 1 << 8;
    REG(DMA0 + 0x34) = 160 * 80;
    REG(DMA0 + 0x38) = SPI0 + 12;
    REG(DMA0 + 0x3C) = (uint32_t)pixels;
    REG(DMA0 + 0x30) = 0x591;
    for (int index = 400; index >= 0; --index) pixels[index] = frame * index;
    while (frame % 2 == 0 && (REG(DMA0) & 1 << 10) == 0) ++laps;
    for (int index = 6000; index < 6800; ++index) pixels[index] = frame + laps;
    while (has_flag(SPI0, 0x80)) {
    }
    print('.');
  }
}
