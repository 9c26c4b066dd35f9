#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/core/game_info.hpp"

namespace grading::protocol {

// The program's side of the protocol, for a reference game.
class Server {
 public:
  // Throws InputError for a game that runs firmware.
  explicit Server(const sim::GameInfo& game);

  std::string greeting() const;
  // Throws InputError for a wrong request, and then stays as it was.
  std::string answer(std::string_view line);

 private:
  const sim::GameInfo& info_;
  std::optional<sim::Game> game_;
  sim::Observation shown_;
};

}  // namespace grading::protocol
