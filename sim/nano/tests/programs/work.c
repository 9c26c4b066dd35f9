// Fixed amounts of work, which run alike on this chip and on QEMU's board `virt`. Each prints a
// word that shows what it did.
#include "chip.h"

#ifdef ON_VIRT
#define CLOCK 0x0200BFF8U
#define SERIAL_DATA (*(volatile uint8_t*)0x10000000U)
#define POWER_OFF() (REG(0x00100000U) = 0x5555)
#define START()
#define PRINT(character) (SERIAL_DATA = (character))
#else
#define CLOCK MTIME
#define POWER_OFF()
#define START() start()
#define PRINT(character) print(character)
#endif

static volatile uint32_t sorted[32];

CALLED void finish(uint32_t result) {
  for (int shift = 28; shift >= 0; shift -= 4) PRINT("0123456789abcdef"[result >> shift & 15]);
  PRINT('\n');
  POWER_OFF();
}

CALLED uint32_t mix(uint32_t state, uint32_t value) {
  state ^= value;
  for (int round = 0; round < 8; ++round) state = state >> 1 ^ (0xEDB88320 & -(state & 1));
  return state;
}

PROGRAM(no_work) {
  START();
  finish(0);
}

// A mix of calls, branches, loads, stores and arithmetic that never repeats itself.
PROGRAM(compute) {
  START();
  uint32_t state = 1;
  for (int round = 0; round < 300000; ++round) {
    for (int count = 0; count < 32; ++count) {
      state = mix(state, count) * 5 + 1;
      int place = count;
      for (; place > 0 && sorted[place - 1] > state; --place) sorted[place] = sorted[place - 1];
      sorted[place] = state;
    }
  }
  finish(state ^ sorted[16]);
}

PROGRAM(poll_clock) {
  START();
  uint32_t polls = 0;
  while (polls < 10000000 && REG(CLOCK) != UINT32_MAX) ++polls;
  finish(polls);
}
