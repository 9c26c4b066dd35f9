// Faults, traps and interrupts.
#include "chip.h"

static volatile uint32_t words[256];
static volatile uint32_t odd_address = 0x20000002;

PROGRAM(illegal) {
  __asm__ volatile(".word 0x00002007");  // flw: this core has no floating point.
}

PROGRAM(misaligned) {
  words[0] = REG(odd_address);
}

PROGRAM(bad_jump) {
  __asm__ volatile("jr %0" : : "r"(0x12345678));
}

PROGRAM(wild) {
  words[0] = REG(0x20008000);
  REG(0x08000000) = 1;
  start();
  print('k');
}

PROGRAM(real_time_clock) {
  REG(0x40002804) = 0;
}

CALLED uint32_t descend(uint32_t depth) {
  volatile uint32_t frame[60];
  frame[0] = words[0];
  return depth == 0 ? 0 : descend(depth - 1) + frame[0];
}

PROGRAM(deep_stack) {
  words[1] = descend(100);
}

PROGRAM(stack_in_variables) {
  words[1] = descend(125);
}

PROGRAM(endless_stack) {
  words[1] = descend(100000);
}

// The callee's write to a variable lands on the return address that it saved.
CALLED void spoil_own_frame(void) {
  print('s');
  for (int index = 0; index < 256; ++index) words[index] = 0x44444444;
}

PROGRAM(crash_after_overflow) {
  volatile uint8_t most_of_ram[32200];
  most_of_ram[32199] = 0;
  start();
  spoil_own_frame();
  words[0] = most_of_ram[32199];
}

// Threads keep their stacks among the variables.
PROGRAM(switched_stack) {
  __asm__ volatile("mv t0, sp; mv sp, %0; addi sp, sp, -64; sw t0, 0(sp); lw sp, 0(sp)"
                   :
                   : "r"(words + 128)
                   : "t0");
}

#define HANDLER __attribute__((naked, aligned(64))) static void

HANDLER step_over(void) {
  __asm__("csrr t6, mepc; addi t6, t6, 4; csrw mepc, t6; mret");
}

HANDLER retry(void) {
  __asm__("mret");
}

HANDLER wander(void) {
  __asm__("1: addi t6, t6, 1; bnez sp, 1b");
}

CALLED void trap_into(void (*handler)(void)) {
  start();
  CSR_WRITE(mtvec, handler);
  for (int round = 0; round < 10; ++round) __asm__ volatile(".word 0x00002007" : : : "t6");
  print('k');
}

PROGRAM(handled_trap) {
  trap_into(step_over);
}

PROGRAM(retried_trap) {
  trap_into(retry);
}

PROGRAM(abandoned_trap) {
  trap_into(wander);
}

PROGRAM(code_in_ram) {
  start();
  for (uint32_t letter = 'a'; letter <= 'c'; ++letter) {
    words[0] = letter << 20 | 0x00513;  // li a0, letter
    words[1] = 0x00008067;              // ret
    print(((char (*)(void))words)());
  }
}

PROGRAM(software_reset) {
  const int was_reset = (REG(RCU + 0x24) & 1 << 28) != 0 && REG(RCU + 0x18) == 0;
  start();
  print(was_reset ? 'r' : 'p');
  if (was_reset) return;
  REG(0xE004200C) = 0x4B5A6978;
  REG(0xE0042008) = 1;
}

// Prints the cycles that a load and a read of the counter take, while it is stopped and after.
PROGRAM(inhibited_counter) {
  start();
  for (uint32_t inhibit = 2; inhibit-- > 0;) {
    uint32_t before = 0;
    uint32_t after = 0;
    CSR_WRITE(0x320, inhibit);
    __asm__ volatile("csrr %0, mcycle; lw zero, 0(zero); csrr %1, mcycle"
                     : "=r"(before), "=r"(after));
    print((char)('0' + after - before));
  }
  uint32_t nmi_vector = 0;
  CSR_WRITE(mtvec, 'v');
  CSR_WRITE(0x7D0, 1 << 9);  // mmisc_ctl: the non-maskable interrupt shares mtvec.
  __asm__ volatile("csrr %0, 0x7C3" : "=r"(nmi_vector));
  print((char)nmi_vector);
}

// PC13 and PA2 go low, and PA1 stays high.
PROGRAM(magenta) {
  start();
  REG(GPIOA + 0x10) = 2;
  REG(GPIOA) = 0x330;
  REG(GPIOC + 4) = 3 << 20;
}

__attribute__((interrupt)) static void on_alarm(void) {
  set_alarm(10 * counts_per_ms);
  print('t');
}

PROGRAM(sleeper) {
  start();
  set_alarm(10 * counts_per_ms);
  handle(timer_interrupt, on_alarm, 1, 1);
  INTERRUPTS_ON();
  for (;;) __asm__ volatile("wfi");
}

static void on_line_0(void) {
  REG(EXTI + 0x14) = 1;
  print('0');
}

static void on_line_1(void) {
  REG(EXTI + 0x14) = 2;
  print('(');
  REG(EXTI + 0x10) = 5;  // Lines 0 and 2.
  print('-');
  print(')');
}

static void on_line_2(void) {
  REG(EXTI + 0x14) = 4;
  print('2');
}

// Line 2 is more urgent than line 1, which is more urgent than line 0.
PROGRAM(nested_interrupts) {
  start();
  handle(25, on_line_0, 1, 0);
  handle(26, on_line_1, 2, 0);
  handle(27, on_line_2, 3, 0);
  REG(EXTI) = 7;
  REG(EXTI + 8) = 2;
  INTERRUPTS_ON();
}
