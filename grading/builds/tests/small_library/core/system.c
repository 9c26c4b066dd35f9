#include "gd32vf103.h"
#include "gd32vf103_usart.h"

uint32_t crystal_hz;

// NOLINTNEXTLINE(readability-identifier-naming): the C library calls it by this name.
void _init(void) {
  crystal_hz = HXTAL_VALUE;
  usart_start();
}

// NOLINTNEXTLINE(readability-identifier-naming): the C library calls it by this name.
int _write(int file, const char* letters, unsigned count) {
  (void)file;
  for (unsigned index = 0; index < count; ++index) usart_send(letters[index]);
  return (int)count;
}
