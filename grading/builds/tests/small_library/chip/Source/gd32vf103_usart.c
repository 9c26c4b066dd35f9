#include "gd32vf103_usart.h"

static volatile uint32_t* word_at(uintptr_t address) {
  return (volatile uint32_t*)address;  // NOLINT(performance-no-int-to-ptr): registers are there.
}

void usart_start(void) {
  *word_at(0x40021018) |= 0x4004;
  *word_at(0x40010804) = 0x444444B4;
  *word_at(0x40013808) = 16;
  *word_at(0x4001380C) = 0x2008;
}

void usart_send(char letter) {
  while (!(*word_at(0x40013800) & 0x80)) continue;
  *word_at(0x40013804) = letter;
}
