#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "sim/core/encoding.hpp"

namespace sim::typing {

// One line of valid UTF-8, kept in place so that typing allocates nothing.
class TextBox {
 public:
  static constexpr std::size_t capacity = 32;

  std::string_view text() const { return {bytes_.data(), size_}; }
  void clear() { size_ = 0; }

  // Takes the first character off `typed`, and adds it if it is printable and fits. A space cannot
  // come first, because many typists end each word with one.
  void take_character(std::string_view& typed) {
    const Character character = first_character(typed);
    const bool control = character.code < 0x20 || (character.code >= 0x7F && character.code < 0xA0);
    const bool leading_space = character.code == ' ' && size_ == 0;
    if (character.valid && !control && !leading_space && size_ + character.length <= capacity) {
      std::copy_n(typed.begin(), character.length, bytes_.begin() + size_);
      size_ += character.length;
    }
    typed.remove_prefix(character.length);
  }

  void erase_character() {
    while (size_ > 0) {
      if (!is_continuation(bytes_[--size_])) return;
    }
  }

 private:
  std::array<char, capacity> bytes_{};
  std::size_t size_ = 0;
};

}  // namespace sim::typing
