#include "sim/games/typing/bot.hpp"

#include "sim/core/encoding.hpp"
#include "sim/games/typing/typing.hpp"

namespace sim::typing {
namespace {

constexpr int words_wanted = 100;

// The lowest word that goes on from what is in the box.
std::string_view target(const Observation& observation, std::string_view typed) {
  const Entity* lowest = nullptr;
  for (const Entity* word : observation.all("word")) {
    if (!word->attributes.text("text").starts_with(typed)) continue;
    if (!lowest || word->position.y > lowest->position.y) lowest = word;
  }
  return lowest ? lowest->attributes.text("text") : "";
}

class TypingBot final : public Bot {
 public:
  std::optional<Input> act(const Observation& observation) override {
    const std::int64_t cleared = observation.fields.number("words");
    if (cleared >= words_wanted || observation.status == Status::lost ||
        patience_.run_out(cleared)) {
      return std::nullopt;
    }
    if (--pause_ > 0) return Input{};
    if (observation.fields.text("phase") == "ready") {
      pause_ = 50;
      return click_button(observation, "start");
    }
    // A watchable speed, unless words are piling up. Two ticks let a key come up between presses.
    pause_ = observation.all("word").size() > 1 ? 2 : 8;
    return next_key(observation);
  }

 private:
  static Input next_key(const Observation& observation) {
    const std::string_view typed = observation.fields.text("typed");
    const std::string_view word = target(observation, typed);
    if (word.empty()) return {.keys = typed.empty() ? 0 : backspace_key};
    std::string_view rest = word.substr(typed.size());
    if (rest.empty()) return {.keys = enter_key};  // Some games take a word only on Enter.
    return {.text = std::string(take_character(rest))};
  }

  Patience patience_{6000};
  int pause_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_bot(std::uint64_t /*seed*/) {
  return std::make_unique<TypingBot>();
}

}  // namespace sim::typing
