#include <gtest/gtest.h>

#include <initializer_list>
#include <memory>

#include "sim/core/rng.hpp"
#include "sim/nano/bus.hpp"

namespace sim::nano {
namespace {

constexpr Word rcu = 0x40021000;
constexpr Word apb2_enable = rcu + 0x18;
constexpr Word port_a_base = 0x40010800;
constexpr Word spi_status = spi0_base + 8;
constexpr Word spi_data = spi0_base + 12;
constexpr Word dma = 0x40020000;
constexpr Word adc = 0x40012400;
constexpr Word timer1 = 0x40000000;
constexpr Word mtime = 0xD1000000;
constexpr Word eclic = 0xD2000000;
constexpr Cycle byte_cycles = 64;

class NanoDevices : public testing::Test {
 protected:
  NanoDevices() {
    set(rcu + 0x14, 1);
    set(apb2_enable, 0x521D);
    set(rcu + 0x1C, 0x4001);
  }

  Word get(Word address) { return bus.read({address, 4, now}); }
  void set(Word address, Word value, Word size = 4) { bus.write({address, size, now}, value); }
  void wait(Cycle cycles) { bus.advance(now += cycles); }
  void press(KeySet keys) { bus.press(pressed_pins(Carrier::version_0, {}, keys), now); }

  void wire_lcd() {
    set(port_a_base, 0xB4B44444);
    set(port_b_base + 0x0C, lcd_reset_pin);
    set(port_b_base, 0x333);
    set(spi0_base, 0x357);
  }

  void send(Word byte) {
    set(spi_data, byte);
    wait(byte_cycles);
  }

  void command(Word code, std::initializer_list<Word> parameters = {}) {
    set(port_b_base + 0x14, lcd_is_data_pin);
    send(code);
    set(port_b_base + 0x10, lcd_is_data_pin);
    for (const Word byte : parameters) send(byte);
  }

  // Awake and in its normal look, with the window on the whole panel.
  void start_lcd() {
    wire_lcd();
    for (const Word code : {0x11, 0x21, 0x29}) command(code);
    command(0x3A, {0x05});
    command(0x36, {0xA8});
    command(0x2A, {0, 1, 0, 160});
    command(0x2B, {0, 26, 0, 105});
  }

  std::shared_ptr<const Picture> picture() {
    bus.refresh_picture();
    return bus.lcd().picture();
  }

  Flash flash{};
  Bus bus{flash};
  Cycle now = 0;
};

TEST_F(NanoDevices, TheClockSwitchesOnlyToASourceThatRuns) {
  set(rcu + 0x2C, 1);
  set(rcu + 4, 0x20290402);
  EXPECT_EQ(bus.rcu().cycles_per_ms(), 8000);
  set(rcu, 0x01010001);
  EXPECT_EQ(get(rcu), 0x03030003);
  EXPECT_EQ(get(rcu + 4), 0x2029040A);
  EXPECT_EQ(bus.rcu().cycles_per_ms(), 108000);
  set(rcu, 0x15010001);
  EXPECT_EQ(get(rcu), 0x3F030003);
}

TEST_F(NanoDevices, APeripheralNeedsItsClockAndCanBeReset) {
  press(1);
  set(apb2_enable, 0);
  set(port_a_base, 0x88888888);
  EXPECT_EQ(get(port_a_base + 8), 0);
  set(apb2_enable, 4);
  EXPECT_EQ(get(port_a_base), 0x44444444);
  EXPECT_EQ(get(port_a_base + 8), 1);
  set(port_a_base, 0x88888888);
  set(rcu + 0x0C, 4);
  EXPECT_EQ(get(port_a_base), 0x44444444);
}

TEST_F(NanoDevices, APinReadsAsItsModeAndPullSay) {
  struct Case {
    Word mode, output, released, pressed;
  };
  for (const Case one : std::initializer_list<Case>{{4, 1, 0, 1},
                                                    {8, 0, 0, 1},
                                                    {8, 1, 1, 1},
                                                    {0, 0, 0, 0},
                                                    {3, 0, 0, 0},
                                                    {3, 1, 1, 1},
                                                    {7, 1, 0, 1},
                                                    {0xB, 0, 0, 1}}) {
    set(port_a_base, one.mode);
    set(port_a_base + 0x0C, one.output);
    press(0);
    EXPECT_EQ(get(port_a_base + 8), one.released) << one.mode;
    press(1);
    EXPECT_EQ(get(port_a_base + 8), one.pressed) << one.mode;
  }
}

TEST(NanoCarriers, WireEachKeyToItsPin) {
  const auto pins = [](Carrier carrier, SpareButton spare) {
    std::string names;
    for (int key = 0; key < 6; ++key) {
      const Pins high = pressed_pins(carrier, spare, key_bit(key));
      names += high[port_a] != 0 ? " A" : " C";
      names += std::to_string(std::countr_zero(high[port_a] | high[port_c]));
    }
    return names;
  };
  EXPECT_EQ(pins(Carrier::version_0, SpareButton::sw2), " A0 A2 A4 A1 A8 A6");
  EXPECT_EQ(pins(Carrier::version_1, SpareButton::sw1), " C13 A1 A4 A0 A8 A6");
  EXPECT_EQ(pins(Carrier::from_2024, SpareButton::sw1), " A1 A3 C13 A2 A8 C15");
  EXPECT_EQ(pins(Carrier::from_2024, SpareButton::centre), " A1 A3 C13 A2 A8 A0");
  EXPECT_EQ(pins(Carrier::from_2024, SpareButton::sw2), " A1 A3 C13 A2 A8 C14");
}

TEST_F(NanoDevices, TheAdcSeesButtons) {
  set(port_a_base, 0);
  set(adc + 8, 0xD);
  EXPECT_EQ(get(adc + 8), 1);
  EXPECT_EQ(get(adc), 0);
  press(key_bit(3));
  for (const Word channel : {0, 1}) {
    set(adc + 0x34, channel);
    set(adc + 8, 1);
    EXPECT_EQ(get(adc) & 2, 2);
    EXPECT_EQ(get(adc + 0x4C), channel * 4095);
    EXPECT_EQ(get(adc) & 2, 0);
  }
}

TEST_F(NanoDevices, SpiTakesItsTimeAndBuffersOneFrame) {
  wire_lcd();
  set(spi_data, 0);
  EXPECT_EQ(get(spi_status), 0x82);
  set(spi_data, 0);
  wait(byte_cycles - 1);
  EXPECT_EQ(get(spi_status), 0x80);
  wait(1);
  EXPECT_EQ(get(spi_status), 0x83);
  wait(byte_cycles);
  EXPECT_EQ(get(spi_status), 0x43);
  EXPECT_EQ(get(spi_data), 0xFF);
  EXPECT_EQ(get(spi_status), 0x42);
  EXPECT_EQ(get(spi_status), 0x02);
}

TEST_F(NanoDevices, TheCardSlotAnswersAllOnes) {
  set(0x40003800, 0x344);
  set(0x4000380C, 0x40);
  wait(16);
  EXPECT_EQ(get(0x40003808), 3);
  EXPECT_EQ(get(0x4000380C), 0xFF);
}

TEST_F(NanoDevices, TheLcdMissesAByteThatIsDeselectedInResetOrOffItsPins) {
  wire_lcd();
  set(spi_data, 0x11);
  wait(byte_cycles - 1);
  set(port_b_base + 0x10, lcd_deselect_pin);
  wait(1);
  set(port_b_base + 0x0C, 0);
  send(0x11);
  set(port_b_base + 0x0C, lcd_reset_pin);
  set(port_a_base, 0x44B44444);
  send(0x11);
  EXPECT_FALSE(bus.lcd().has_had_command());
  wire_lcd();
  send(0x11);
  EXPECT_TRUE(bus.lcd().awake());
  set(port_b_base + 0x14, lcd_reset_pin);
  EXPECT_FALSE(bus.lcd().awake());
}

TEST_F(NanoDevices, TheLcdWarnsOfAModeThatChangesTheDataAtItsEdge) {
  wire_lcd();
  for (const Word mode : {0, 1, 2, 3}) {
    bus.spi_warning = {};
    set(spi0_base, 0x354 | mode);
    command(0x11);
    EXPECT_EQ(bus.spi_warning.empty(), mode == 0 || mode == 3) << mode;
  }
  set(spi0_base, 0x355);
  set(port_b_base + 0x10, lcd_deselect_pin);
  command(0x11);
  EXPECT_TRUE(bus.spi_warning.empty()) << "that byte was for another device";
}

TEST_F(NanoDevices, TheLcdWarnsOfAClockAbove15Megahertz) {
  wire_lcd();
  set(spi0_base, 0x347);
  command(0x11);
  EXPECT_TRUE(bus.spi_warning.empty()) << "half of 8 MHz";
  set(rcu + 4, 0x20280000);
  set(rcu, get(rcu) | bit(24));
  set(rcu + 4, 0x20280002);
  ASSERT_EQ(bus.rcu().cycles_per_ms(), 108'000);
  set(spi0_base, 0x357);
  command(0x11);
  EXPECT_TRUE(bus.spi_warning.empty()) << "13.5 MHz";
  set(spi0_base, 0x34F);
  command(0x11);
  EXPECT_EQ(bus.spi_warning.value, 27'000U);
  EXPECT_TRUE(bus.warning.empty());
}

TEST_F(NanoDevices, TheLcdCanBeDrivenBitByBit) {
  wire_lcd();
  set(port_a_base, 0x34344444);
  for (unsigned index = 8; index-- > 0;) {
    const Word data = bits(0x11, index, 1) * lcd_data_in_pin;
    set(port_a_base + 0x0C, data);
    set(port_a_base + 0x0C, data | lcd_clock_pin);
  }
  EXPECT_TRUE(bus.lcd().awake());
}

TEST_F(NanoDevices, ThePictureFollowsSleepInversionAndColourOrder) {
  start_lcd();
  command(0x2C, {0xF8, 0x00});
  const auto shown_after = [this](Word code, std::initializer_list<Word> parameters = {}) {
    command(code, parameters);
    return picture()->at(0, 0);
  };
  EXPECT_EQ(shown_after(0x10), 0);
  EXPECT_EQ(shown_after(0x11), 0xFF0000);
  EXPECT_EQ(shown_after(0x28), 0);
  EXPECT_EQ(shown_after(0x29), 0xFF0000);
  EXPECT_EQ(shown_after(0x36, {0xA0}), 0x0000FF);
  EXPECT_EQ(shown_after(0x20), 0xFFFF00);
}

TEST_F(NanoDevices, ThePanelsTuningLeavesThePictureAlone) {
  start_lcd();
  command(0x3A, {0x55});
  command(0x2C, {0xF8, 0x00});
  for (const Word code : {0xB1, 0xB2, 0xB3, 0xB4, 0xC0, 0xC1, 0xC2, 0xC3, 0xC4, 0xC5, 0xE0, 0xE1}) {
    command(code, {0x10, 0x28, 0x2C});
  }
  EXPECT_EQ(picture()->at(0, 0), 0xFF0000);
  EXPECT_EQ(bus.lcd().pixels_written(), 1);
  EXPECT_TRUE(bus.unemulated.empty());
}

TEST_F(NanoDevices, PixelsComeInThreeFormats) {
  start_lcd();
  command(0x2C, {0x84, 0x1F});
  EXPECT_EQ(picture()->at(0, 0), 0x8482FF);
  command(0x3A, {0x06});
  command(0x2C, {0xFC, 0x80, 0x04});
  EXPECT_EQ(picture()->at(0, 0), 0xFF8204);
  command(0x3A, {0x03});
  command(0x2C, {0x12, 0x34, 0x56});
  EXPECT_EQ(picture()->at(0, 0), 0x112233);
  EXPECT_EQ(picture()->at(1, 0), 0x445566);
}

TEST_F(NanoDevices, EachOrientationStartsInItsOwnCorner) {
  start_lcd();
  struct Case {
    Word access, x, y;
    Point first, second;
  };
  for (const Case one : std::initializer_list<Case>{{0xA8, 1, 26, {0, 0}, {1, 0}},
                                                    {0x78, 1, 26, {159, 79}, {158, 79}},
                                                    {0x08, 26, 1, {159, 0}, {159, 1}},
                                                    {0xC8, 26, 1, {0, 79}, {0, 78}}}) {
    command(0x36, {one.access});
    command(0x2A, {0, one.x, 0, one.x + 1});
    command(0x2B, {0, one.y, 0, one.y});
    command(0x2C, {0xFF, 0xFF, 0x07, 0xE0, 0x00, 0x1F});  // The third comes round to the first.
    EXPECT_EQ(picture()->at(one.first.x, one.first.y), 0x0000FF) << one.access;
    EXPECT_EQ(picture()->at(one.second.x, one.second.y), 0x00FF00) << one.access;
  }
  EXPECT_TRUE(bus.warning.empty());
  command(0x2A, {0, 0, 0, 0});
  command(0x2C, {0xFF, 0xFF});
  EXPECT_EQ(bus.warning.wording, "drew outside the panel");
}

TEST_F(NanoDevices, ThePictureIsTheSameObjectUntilItLooksDifferent) {
  start_lcd();
  command(0x2C, {0xFF, 0xFF});
  const auto first = picture();
  command(0x2C, {0xFF, 0xFF});
  command(0x2C, {0, 0});
  command(0x2C, {0xFF, 0xFF});
  EXPECT_EQ(picture(), first);
  EXPECT_EQ(bus.lcd().pixels_written(), 4);
  EXPECT_EQ(bus.lcd().pixels_changed(), 3);
  EXPECT_EQ(bus.lcd().pixels_covered(), 1);
  command(0x2C, {0, 0});
  EXPECT_TRUE(picture() != first && bus.lcd().flat());
  EXPECT_EQ(first->at(0, 0), 0xFFFFFF);
}

TEST_F(NanoDevices, DmaStreamsWordsAtTheWiresSpeedAndThenInterrupts) {
  start_lcd();
  command(0x2C);
  for (Word index = 0; index < 10; ++index) set(ram_base + 2 * index, index << 11, 2);
  set(eclic + 0x1001 + 4 * 32, 1, 1);
  set(spi0_base, 0xB57);
  set(spi0_base + 4, 2);
  set(dma + 0x34, 10);
  set(dma + 0x38, spi_data);
  set(dma + 0x3C, ram_base);
  set(dma + 0x30, 0x593);
  wait(16 * byte_cycles - 1);
  EXPECT_EQ(get(dma + 0x34), 1);
  EXPECT_EQ(get(dma), 0x500);
  EXPECT_FALSE(bus.eclic().request());
  EXPECT_EQ(bus.next_event(), now + 1);
  wait(1);
  EXPECT_EQ(bus.eclic().request().value_or(Interrupt{}).id, 32);
  EXPECT_EQ(bus.lcd().pixels_written(), 8);
  wait(4 * byte_cycles);
  EXPECT_EQ(picture()->at(9, 0), 0x4A0000);
  set(dma + 4, 0x100);
  EXPECT_FALSE(bus.eclic().request());
  EXPECT_TRUE(bus.unemulated.empty());
}

TEST_F(NanoDevices, DmaInBurstsIsTheSameAsFrameByFrame) {
  Rng rng(6);
  for (Word offset = 0; offset < 2000; offset += 4) set(ram_base + offset, rng.next());
  start_lcd();
  for (int round = 0; round < 200; ++round) {
    const auto near = [&rng](int low, int high) -> Word { return rng.between(low, high); };
    command(0x36, {near(0, 7) << 5});
    command(0x2A, {0, near(0, 70), 0, near(40, 170)});
    command(0x2B, {0, near(0, 70), 0, near(40, 170)});
    command(0x2C);
    if (rng.percent(10)) send(0);
    set(spi0_base, rng.percent(80) ? 0xB57 : rng.percent(50) ? 0xBD7 : 0x357);
    set(spi0_base + 4, 2);
    set(dma + 0x34, near(1, 1000));
    set(dma + 0x38, spi_data);
    set(dma + 0x3C, ram_base);
    set(dma + 0x30, rng.percent(80) ? 0x591 : 0x531);  // The second repeats one word for ever.
    const auto slow = std::make_unique<Bus>(bus);
    const Cycle end = now + near(1, 3000) * byte_cycles;
    for (Cycle time = now; time <= end; time += byte_cycles) slow->advance(time);
    wait(end - now);
    Hasher first;
    Hasher second;
    first.add(bus);
    second.add(*slow);
    ASSERT_EQ(first.value(), second.value()) << round;
    set(dma + 0x30, 0);
    wait(4 * byte_cycles);
    wire_lcd();
  }
  EXPECT_GT(bus.lcd().pixels_changed(), 10000);
}

TEST_F(NanoDevices, DmaCopiesMemory) {
  set(ram_base, 0x04030201);
  set(dma + 0x0C, 2);
  set(dma + 0x10, ram_base);
  set(dma + 0x14, ram_base + 8);
  set(dma + 0x08, 0x44C1);  // From bytes to halfwords.
  EXPECT_EQ(get(ram_base + 8), 0x00020001);
  EXPECT_EQ(get(dma), 7);
}

TEST_F(NanoDevices, TheSystemTimerCountsEveryFourthCycleUnlessStopped) {
  set(mtime, ~Word{0});
  wait(11);
  EXPECT_EQ(get(mtime), 1);
  EXPECT_EQ(get(mtime + 4), 1);
  set(mtime + 8, 5);
  set(mtime + 12, 1);
  wait(0);
  EXPECT_EQ(bus.next_event(), 24);
  set(mtime + 0xFF8, 1);
  wait(100);
  EXPECT_EQ(get(mtime), 1);
}

TEST_F(NanoDevices, AGeneralTimerLoadsItsPrescalerAtAnUpdate) {
  set(timer1 + 0x28, 9);
  set(timer1 + 0x2C, 99);
  set(timer1, 1);
  wait(99);
  EXPECT_EQ(get(timer1 + 0x24), 99);
  EXPECT_EQ(get(timer1 + 0x10), 0);
  wait(1 + 3000 + 250);
  EXPECT_EQ(get(timer1 + 0x24), 25);
  EXPECT_EQ(get(timer1 + 0x10), 1);
  set(timer1, 0x19);  // Down, once.
  wait(5000);
  EXPECT_EQ(get(timer1), 0x18);
  EXPECT_EQ(get(timer1 + 0x24), 99);
  EXPECT_TRUE(bus.unemulated.empty());
  set(timer1 + 0x20, 1);
  EXPECT_EQ(bus.unemulated.name, "TIMER1");
}

TEST_F(NanoDevices, TheEclicLatchesEdgesAndHeedsItsThreshold) {
  set(eclic, 4 << 1, 1);
  set(eclic + 0x1000 + 4 * 3, 0x50020100);
  set(mtime + 0xFFC, 1);
  set(mtime + 0xFFC, 0);
  EXPECT_EQ(bus.eclic().request().value_or(Interrupt{}).level, 0x5F);
  set(eclic + 0xB, 0x5F, 1);
  EXPECT_FALSE(bus.eclic().request());
  set(eclic + 0xB, 0x5E, 1);
  EXPECT_TRUE(bus.eclic().request());
  bus.claim_interrupt(3);
  EXPECT_FALSE(bus.eclic().request());
}

TEST_F(NanoDevices, TheUsartTakesTenBitsACharacterAndKeepsOnlyRecentText) {
  constexpr Word usart = 0x40013800;
  set(usart + 4, 'x');
  set(usart + 8, 100);
  set(usart + 12, 0x2008);
  for (const char character : {'a', 'b', 'c'}) set(usart + 4, character);
  EXPECT_EQ(bus.printed(), "ab");
  wait(999);
  EXPECT_EQ(get(usart), 0);
  wait(1);
  EXPECT_EQ(get(usart), 0x80);
  for (int count = 0; count < 10000; ++count) {
    set(usart + 4, '0' + count % 10);
    wait(1000);
  }
  EXPECT_EQ(bus.printed().size(), 2048);
  EXPECT_TRUE(bus.printed().ends_with("789"));
}

}  // namespace
}  // namespace sim::nano
