// Which peripheral answers at an address.
#pragma once

#include <array>
#include <string_view>

#include "sim/nano/chip.hpp"
#include "sim/nano/devices/rcu.hpp"

namespace sim::nano {

// clang-format off
enum class Device : std::uint8_t {
  nothing, unemulated, gpio, spi, system_timer, rcu, eclic, dma, adc, usart, timer, exti, afio,
  flash_control, debug, signature,
};
// clang-format on

struct Block {
  std::string_view name;
  Word base = 0;
  Device device = Device::unemulated;
  Gate gate;
  std::uint8_t index = 0;  // Among the devices of its kind.
  Word size = 0x400;
};

constexpr Word peripherals_base = 0x40000000;
constexpr Word system_timer_base = 0xD1000000;
constexpr Word port_b_base = 0x40010C00;
constexpr Word spi0_base = 0x40013000;
constexpr Gate spi0_gate{Gate::apb2, 12};
constexpr Gate dma_gate{Gate::ahb, 0};

// Those outside the peripherals' pages come first, the busiest foremost.
inline constexpr auto blocks = std::to_array<Block>({
    {"nothing", 0, Device::nothing, {}, 0, 0},
    {"the system timer", system_timer_base, Device::system_timer, {}, 0, 0x1000},
    {"ECLIC", 0xD2000000, Device::eclic, {}, 0, 0x10000},
    {"DBG", 0xE0042000, Device::debug},
    {"the signature", 0x1FFFF7E0, Device::signature, {}, 0, 0x20},
    {"the boot loader's ROM", 0x1FFFB000, Device::unemulated, {}, 0, 0x4810},
    {"USBFS", 0x50000000, Device::unemulated, {}, 0, 0x40000},
    {"EXMC", 0xA0000000, Device::unemulated, {}, 0, 0x1000},
    {"TIMER1", 0x40000000, Device::timer, {Gate::apb1, 0}, 1},
    {"TIMER2", 0x40000400, Device::timer, {Gate::apb1, 1}, 2},
    {"TIMER3", 0x40000800, Device::timer, {Gate::apb1, 2}, 3},
    {"TIMER4", 0x40000C00, Device::timer, {Gate::apb1, 3}, 4},
    {"TIMER5", 0x40001000, Device::timer, {Gate::apb1, 4}, 5},
    {"TIMER6", 0x40001400, Device::timer, {Gate::apb1, 5}, 6},
    {"RTC", 0x40002800},
    {"WWDGT", 0x40002C00},
    {"FWDGT", 0x40003000},
    {"SPI1", 0x40003800, Device::spi, {Gate::apb1, 14}, 1},
    {"SPI2", 0x40003C00},
    {"USART1", 0x40004400},
    {"USART2", 0x40004800},
    {"UART3", 0x40004C00},
    {"UART4", 0x40005000},
    {"I2C0", 0x40005400},
    {"I2C1", 0x40005800},
    {"CAN0", 0x40006400},
    {"CAN1", 0x40006800},
    {"BKP", 0x40006C00},
    {"PMU", 0x40007000},
    {"DAC", 0x40007400},
    {"AFIO", 0x40010000, Device::afio, {Gate::apb2, 0}},
    {"EXTI", 0x40010400, Device::exti},
    {"GPIOA", 0x40010800, Device::gpio, {Gate::apb2, 2}, 0},
    {"GPIOB", port_b_base, Device::gpio, {Gate::apb2, 3}, 1},
    {"GPIOC", 0x40011000, Device::gpio, {Gate::apb2, 4}, 2},
    {"GPIOD", 0x40011400, Device::gpio, {Gate::apb2, 5}, 3},
    {"GPIOE", 0x40011800, Device::gpio, {Gate::apb2, 6}, 4},
    {"ADC0", 0x40012400, Device::adc, {Gate::apb2, 9}},
    {"ADC1", 0x40012800},
    {"TIMER0", 0x40012C00, Device::timer, {Gate::apb2, 11}, 0},
    {"SPI0", spi0_base, Device::spi, spi0_gate, 0},
    {"USART0", 0x40013800, Device::usart, {Gate::apb2, 14}},
    {"DMA0", 0x40020000, Device::dma, dma_gate},
    {"DMA1", 0x40020400},
    {"RCU", 0x40021000, Device::rcu},
    {"FMC", 0x40022000, Device::flash_control},
    {"CRC", 0x40023000},
});

// For each kilobyte from peripherals_base, an index into `blocks`.
inline constexpr auto peripheral_pages = [] {
  std::array<std::uint8_t, 0x24000 / 0x400> pages{};
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const Word page = (blocks[index].base - peripherals_base) / 0x400;
    if (page < pages.size()) pages[page] = static_cast<std::uint8_t>(index);
  }
  return pages;
}();

constexpr const Block& block_at(Word address) {
  const Word page = (address - peripherals_base) / 0x400;
  if (page < peripheral_pages.size()) return blocks[peripheral_pages[page]];
  for (const Block& block : blocks) {
    if (address - block.base < block.size) return block;
  }
  return blocks[0];
}

}  // namespace sim::nano
