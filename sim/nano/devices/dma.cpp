#include "sim/nano/devices/dma.hpp"

namespace sim::nano {
namespace {

constexpr Word clear_register = 4;
constexpr Word first_channel = 8;
constexpr Word channel_stride = 20;

enum ChannelRegister {
  control_register = 0,
  count_register = 4,
  peripheral_address = 8,
  memory_address = 12
};

}  // namespace

Word Dma::read(Word offset) const {
  if (offset == flags_register) {
    Word flags = 0;
    for (Word index = 0; index < channels.size(); ++index) {
      flags |= channels[index].flags_ << 4 * index;
    }
    return flags;
  }
  const Word index = (offset - first_channel) / channel_stride;
  if (index >= channels.size()) return 0;
  const DmaChannel& channel = channels[index];
  const std::array<Word, 5> registers{channel.control_, channel.left_, channel.peripheral_,
                                      channel.memory_, 0};
  return registers[(offset - first_channel) % channel_stride / 4];
}

void Dma::write(Word offset, Word value) {
  if (offset == clear_register) {
    for (DmaChannel& channel : channels) {
      channel.flags_ &= (value & DmaChannel::any) != 0 ? 0 : ~value;
      value >>= 4;
    }
    return;
  }
  const Word index = (offset - first_channel) / channel_stride;
  if (index >= channels.size()) return;
  DmaChannel& channel = channels[index];
  const Word field = (offset - first_channel) % channel_stride;
  if (field == control_register) {
    if (!channel.enabled()) channel.total_ = channel.left_;
    channel.control_ = value & 0x7FFF;
  } else if (!channel.enabled()) {
    if (field == count_register) channel.left_ = channel.total_ = value & 0xFFFF;
    if (field == peripheral_address) channel.peripheral_ = value;
    if (field == memory_address) channel.memory_ = value;
  }
}

}  // namespace sim::nano
