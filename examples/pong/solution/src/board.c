#include "board.h"

#include <stdint.h>

// NOLINTNEXTLINE(performance-no-int-to-ptr): a register is nothing but its address.
#define AT(address) (*(volatile uint32_t*)(uintptr_t)(address))
#define CLOCK_GATES AT(0x40021018)
#define PORT_A_MODES AT(0x40010800)
#define PORT_A_LEVELS AT(0x40010808)
#define PORT_B_MODES AT(0x40010C00)
#define PORT_B_OUTPUT AT(0x40010C0C)
#define SPI_CONTROL AT(0x40013000)
#define SPI_STATUS AT(0x40013008)
#define SPI_DATA AT(0x4001300C)
#define TIMER AT(0xD1000000)

enum { timer_counts_in_a_ms = 2000 };
// The LCD's lines on port B. The third, which selects it, stays low.
enum { lcd_data = 1, lcd_out_of_reset = 2 };

// From the space to Z, a byte to a column, with bit 0 at the top.
static const uint8_t font[][5] = {
#include "font.inc"
};

bool is_held(int key) {
  return PORT_A_LEVELS >> key & 1;
}

unsigned now_ms(void) {
  return TIMER / timer_counts_in_a_ms;
}

void wait_until(unsigned ms) {
  while (TIMER < ms * timer_counts_in_a_ms) {
  }
}

static void send(int byte) {
  SPI_DATA = byte & 0xFF;
  while ((SPI_STATUS & 0x82) != 0x02) {  // Until the buffer is empty and the wire is quiet.
  }
}

static void send_pair(int value) {
  send(value >> 8);
  send(value);
}

static void command(int code) {
  PORT_B_OUTPUT = lcd_out_of_reset;
  send(code);
  PORT_B_OUTPUT = lcd_out_of_reset | lcd_data;
}

// The panel shows the controller's memory from column 1 and row 26.
static void select_area(int x, int y, int width, int height) {
  command(0x2A);
  send_pair(x + 1);
  send_pair(x + width);
  command(0x2B);
  send_pair(y + 26);
  send_pair(y + height + 25);
  command(0x2C);
}

void fill(int x, int y, int width, int height, int colour) {
  select_area(x, y, width, height);
  for (int left = width * height; left > 0; --left) send_pair(colour);
}

void draw_letter(int x, int y, char letter) {
  select_area(x, y, 5, 7);
  for (int at = 0; at < 5 * 7; ++at) {
    send_pair(font[letter - ' '][at % 5] >> at / 5 & 1 ? white : black);
  }
}

void board_start(void) {
  CLOCK_GATES = 0x100D;       // SPI0, ports A and B, and their other functions.
  PORT_A_MODES = 0xB4B84484;  // PA5 and PA7 are SPI's, and the keys are pulled down.
  PORT_B_MODES = 0x44444333;
  SPI_CONTROL = 0x0347;  // Master, mode 3, at half the core's clock.
  wait_until(now_ms() + 2);
  PORT_B_OUTPUT = lcd_out_of_reset;
  wait_until(now_ms() + 120);
  command(0x11);  // Wake up.
  wait_until(now_ms() + 120);
  command(0x21);  // This glass shows the negative otherwise.
  command(0x3A);  // 16 bits a pixel.
  send(0x05);
  command(0x36);  // Landscape.
  send(0xA8);
  fill(0, 0, screen_width, screen_height, black);
  command(0x29);  // Display on.
}
