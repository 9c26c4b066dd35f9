#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/observation.hpp"

// What a person would say is on a screen, whatever shows it: a window, a terminal or an LCD. A TA's
// own checks go by this, as they have no reader that knows their game.
namespace grading::screen {

struct Thing {
  std::string kind;  // text, button, picture, shape or input; or what a game's reader calls it.
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  std::optional<sim::Colour> colour;  // Most of it has this.
  std::string text;
  std::string name;        // Of its file or its class.
  sim::Fields attributes;  // A reader's.

  sim::Point middle() const { return {x + width / 2, y + height / 2}; }
  bool has_text() const { return !text.empty(); }
  bool operator==(const Thing&) const = default;
};

struct Screen {
  sim::Point size;
  std::vector<Thing> things;  // A terminal's are the rows of its reply.
  std::string text;           // All that can be read, row by row.
  std::string title;          // Of the window in front.
  // What may be writing, and could not be read.
  std::vector<Thing> unread;
  std::string why_unreadable;  // If none of its text can be trusted to be all: a sentence.

  bool is_terminal = false;
  std::string reply;  // What a terminal has printed since the last input.

  std::shared_ptr<const sim::Picture> picture;  // Only an LCD's, upright.

  // Whether its text is given as characters, so that none of it can have been missed.
  bool is_text_exact() const { return is_terminal; }
  // Less what only stays there from before the last input.
  const std::string& fresh_text() const { return is_terminal ? reply : text; }
};

// The texts of the things, in rows from the top and then from left to right.
std::string text_of(const std::vector<Thing>& things);

// A thing for each entity, and for each thing an entity.
Thing thing_of(const sim::Entity& entity);
std::vector<sim::Entity> entities_of(const Screen& screen);

// black, white, grey, red, orange, brown, yellow, green, cyan, blue, purple or pink
std::string_view colour_name(sim::Colour colour);
const std::vector<std::string_view>& colour_names();

}  // namespace grading::screen
