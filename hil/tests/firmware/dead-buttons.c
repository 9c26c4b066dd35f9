// Never sees a button go down.
unsigned read_nothing(void) __asm__("__wrap_buttons_read");

unsigned read_nothing(void) {
  return 0;
}
