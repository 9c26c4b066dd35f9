#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sim/core/playable.hpp"
#include "sim/core/script.hpp"

namespace sim {

// Whether a script's condition holds.
struct Answer {
  enum class Kind {
    holds,
    broken,
    unknown,  // What it asks about cannot be found or read.
  };

  Kind kind = Kind::holds;
  std::string message;  // "expected moves == 12, but it is 11"

  bool holds() const { return kind == Kind::holds; }
};

// Answers what a script asks about the game that it plays.
class Onlooker {
 public:
  virtual ~Onlooker() = default;

  virtual Answer test(const Script::Expect& expect) = 0;
  // Where to click for what has that label.
  virtual std::optional<Point> locate(std::string_view label) = 0;
  virtual std::string why_not_located(std::string_view label);

  // `moved` and the like compare with the last moment at which this was called.
  virtual void remember() {}
  // A line was not met at this tick.
  virtual void keep_moment(std::string_view /*label*/) {}
  // Takes a program from its start to where play begins, if it is not there already.
  virtual void begin_play() {}
};

// Knows a game's fields, its text and its buttons, and nothing else that is on its screen.
class FieldOnlooker final : public Onlooker {
 public:
  explicit FieldOnlooker(Playable& playable) : playable_(playable) {}

  Answer test(const Script::Expect& expect) override;
  std::optional<Point> locate(std::string_view label) override;

 private:
  Playable& playable_;
};

// For a condition about a field.
Answer test_field(const Script::Expect& expect, const Observation& observation);
// For any condition with a comparison, given what it is about.
Answer test_value(const Script::Expect& expect, const Value& seen);

// By its name or its label, in any case. Null if there is none.
const Entity* labelled_button(const Observation& observation, std::string_view label);

// Where `wanted` first stands in the text, from `from` on, as its start and its end. Case and
// spacing may differ, and a number does not match part of a longer one.
std::optional<std::pair<std::size_t, std::size_t>> find_text(std::string_view text,
                                                             std::string_view wanted,
                                                             std::size_t from = 0);

// The end of a screen's text, in quotes and on one line, for a message.
std::string quoted_screen(std::string_view text);

}  // namespace sim
