#pragma once

#include <array>
#include <cstdint>

#include "hil/real/jtag_bridge.hpp"

namespace hil {

// The JTAG port of a chip that has an id and nothing else behind it, as IEEE 1149.1 describes one.
class TestAccessPort final : public JtagLines {
 public:
  explicit TestAccessPort(std::uint32_t id) : id_(id) {}

  void drive(bool tck, bool tms, bool tdi) override {
    if (tck && !tck_) clock(tms, tdi);
    tck_ = tck;
  }
  bool read_tdo() override { return (shifted_ & 1) != 0; }
  void hold_reset(bool /*held*/) override {}

 private:
  // clang-format off
  enum State {
    reset, idle,
    select_data, capture_data, shift_data, exit_data, pause_data, resume_data, update_data,
    select_code, capture_code, shift_code, exit_code, pause_code, resume_code, update_code,
  };
  // With TMS low, and high.
  static constexpr std::array<std::array<State, 2>, 16> next{{
    {idle, reset}, {idle, select_data},
    {capture_data, select_code}, {shift_data, exit_data}, {shift_data, exit_data},
    {pause_data, update_data}, {pause_data, resume_data}, {shift_data, update_data},
    {idle, select_data},
    {capture_code, reset}, {shift_code, exit_code}, {shift_code, exit_code},
    {pause_code, update_code}, {pause_code, resume_code}, {shift_code, update_code},
    {idle, select_data}}};
  // clang-format on
  static constexpr std::uint32_t read_id = 1;

  void clock(bool tms, bool tdi) {
    if (state_ == reset) instruction_ = read_id;
    if (state_ == update_code) instruction_ = shifted_;
    if (state_ == capture_code) shifted_ = 1;
    if (state_ == capture_data) shifted_ = instruction_ == read_id ? id_ : 0;
    if (state_ == shift_code) shifted_ = shifted_ >> 1 | std::uint32_t{tdi} << 4;
    if (state_ == shift_data) shifted_ = shifted_ >> 1 | std::uint32_t{tdi} << 31;
    state_ = next[state_][tms];
  }

  std::uint32_t id_;
  State state_ = reset;
  bool tck_ = false;
  std::uint32_t instruction_ = read_id;
  std::uint32_t shifted_ = 0;
};

}  // namespace hil
