#include "gd32vf103_usart.h"

#define WORD_AT(address) (*(volatile uint32_t*)(address))

void usart_start(void) {
  WORD_AT(0x40021018) |= 0x4004;
  WORD_AT(0x40010804) = 0x444444B4;
  WORD_AT(0x40013808) = 16;
  WORD_AT(0x4001380C) = 0x2008;
}

void usart_send(char letter) {
  while (!(WORD_AT(0x40013800) & 0x80)) continue;
  WORD_AT(0x40013804) = letter;
}
