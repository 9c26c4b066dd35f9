#include "grading/hosts/protocol/server.hpp"

#include "grading/hosts/protocol/messages.hpp"
#include "sim/core/error.hpp"

namespace grading::protocol {

Server::Server(const sim::GameInfo& game) : info_(game) {
  if (game.takes_firmware) {
    throw sim::InputError(std::string(game.name) + " runs firmware, and cannot be served");
  }
}

std::string Server::greeting() const {
  Greeting greeting{.reusable = true};
  if (info_.read_level) greeting.takes.emplace_back("level");
  for (const sim::SettingSpec& setting : info_.settings) greeting.takes.emplace_back(setting.name);
  return greeting_line(greeting);
}

std::string Server::answer(std::string_view line) {
  const auto request = read_request(line, info_);
  if (const auto* start = std::get_if<Start>(&request)) {
    game_ = info_.make(setup_of(*start, info_));
    shown_ = {};
  } else if (game_) {
    const Step& step = std::get<Step>(request);
    game_->advance(step.input, step.ticks);
  } else {
    throw sim::InputError("a step before any start");
  }
  const sim::Observation before = std::exchange(shown_, game_->observe());
  return reply_line(shown_, before);
}

}  // namespace grading::protocol
