#include "parts.h"

int uptime_ms(void) {
  return (int)(timer_now() / millisecond);
}

static int trigger(unsigned held) {
  static Time free_at[key_count];
  static unsigned was_held;
  const bool needs_edge = traits.keys == keys_on_edge || traits.fault == fault_no_lockout;
  const unsigned fresh = needs_edge ? held & ~was_held : held;
  was_held = held;
  for (int key = 0; key < key_count; ++key) {
    Time* lock = &free_at[traits.keys == keys_all_locked ? 0 : key];
    if (!(fresh >> key & 1) || timer_now() < *lock) continue;
    *lock = timer_after_ms(traits.lockout_ms);
    if (traits.keys == keys_blocking) timer_wait_ms(traits.lockout_ms);
    return key;
  }
  return no_key;
}

int next_key(void) {
  if (traits.lap_ms > 0) {
    timer_wait_ms(traits.lap_ms);
  } else {
    // The pins are polled without a pause, but the scene still gets a lap now and then.
    const Time until = timer_after_ms(20);
    const unsigned before = buttons_read();
    while (!before && !buttons_read() && timer_now() < until) {
    }
    if (before) timer_wait_ms(10);
  }
  return trigger(buttons_read());
}
