#include "grading/screen/scenes.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "grading/screen/world_map.hpp"
#include "replays/collage.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace grading::screen {
namespace {

using scene::Node;
using Role = scene::Look::Role;

struct Paint {
  std::optional<sim::Colour> colour;
  int cover_percent = 100;
};

bool is_neutral(std::string_view name) {
  return name == "black" || name == "grey" || name == "white";
}

// A tile may have the board's colour around what it shows, where a sprite would be clear.
bool is_a_tile(const scene::Look& look) {
  constexpr int widest_tile = 128;
  if (look.pixels.empty() || look.width > widest_tile || !look.text.empty()) return false;
  return is_neutral(colour_name(look.pixels.front() & 0xFFFFFF)) &&
         is_neutral(colour_name(look.pixels.back() & 0xFFFFFF));
}

// Shading makes many colours of one name, so the commonest name wins.
Paint paint_of(const scene::Look& look) {
  constexpr std::size_t most_samples = 300;
  Paint paint;
  std::map<std::string_view, std::pair<int, sim::Colour>> votes;
  int samples = 0;
  int solid = 0;
  // An odd stride does not keep to one column.
  const std::size_t stride = look.pixels.size() / most_samples | 1;
  for (std::size_t at = 0; at < look.pixels.size(); at += stride, ++samples) {
    if (look.pixels[at] >> 24 < 0x60) continue;
    ++solid;
    const sim::Colour colour = look.pixels[at] & 0xFFFFFF;
    ++votes.try_emplace(colour_name(colour), 0, colour).first->second.first;
  }
  if (samples > 0) paint.cover_percent = 100 * solid / samples;
  const auto is_a_figure = [&](auto& vote) {
    return !is_neutral(vote.first) && 8 * vote.second.first >= samples;
  };
  if (std::ranges::any_of(votes, is_a_figure) && is_a_tile(look)) {
    std::erase_if(votes, [](auto& vote) { return is_neutral(vote.first); });
  }
  const auto best = std::ranges::max_element(votes, {}, [](auto& vote) { return vote.second; });
  if (best != votes.end()) paint.colour = best->second.second;
  if (sim::Colour named = 0; samples == 0 && look.file.size() == 7 && look.file[0] == '#') {
    std::from_chars(look.file.data() + 1, look.file.data() + 7, named, 16);
    paint.colour = named;
  }
  return paint;
}

bool encloses(const Node& top, const Node& under) {
  return top.x <= under.x && top.y <= under.y && top.x + top.width >= under.x + under.width &&
         top.y + top.height >= under.y + under.height;
}

// For a node that encloses the other.
bool hides(const Node& top, const Node& under, const Paint& paint) {
  // A player could move a dialog aside.
  if (top.opacity < 100 || top.angle != 0 || top.pane != under.pane) return false;
  const bool is_a_buttons_back =
      under.look->role == Role::button || (under.button != 0 && under.look->role == Role::shape);
  if (top.button != 0 && is_a_buttons_back) return false;
  const bool is_same_place = top.width == under.width && top.height == under.height;
  return top.look->is_opaque ||
         (is_same_place && top.is_art() && under.is_art() && paint.cover_percent > 70);
}

// A line of writing is wider than it is high. Outlines of letters leave most of their box empty.
bool may_be_writing(const Node& node, const Paint& paint) {
  const bool is_a_strip = node.height >= 10 && node.width >= std::max(40, 2 * node.height);
  if (node.look->role == Role::shape) {
    return is_a_strip && paint.cover_percent > 0 && paint.cover_percent < 60;
  }
  return node.look->role == Role::picture && (is_a_strip || node.width >= 120);
}

std::string kind_of(const scene::Look& look) {
  return look.role == Role::text     ? "text"
         : look.role == Role::button ? "button"
         : look.role == Role::shape  ? "shape"
         : look.role == Role::box    ? "input"
                                     : "picture";
}

// Some hosts give a button in parts. The hindmost stands for it, and gets the face's colour and the
// words. A picture or a smaller shape on it stays a thing.
class ButtonParts {
 public:
  explicit ButtonParts(const scene::Scene& scene) {
    for (const Node& node : scene.nodes) {
      if (button_of(node) != 0 && scene.shows(node))
        buttons_.try_emplace(button_of(node), Button{&node});
    }
  }

  // For each node that is seen, from front to back. Says whether its thing has gone into a button.
  bool absorbs(const Node& node, Thing& thing) {
    const auto found = buttons_.find(button_of(node));
    if (found == buttons_.end()) return false;
    Button& button = found->second;
    const bool is_text = node.look->role == Role::text;
    const bool is_face = node.look->role == Role::shape &&
                         4 * node.width > 3 * button.back->width &&
                         4 * node.height > 3 * button.back->height;
    if (is_text) button.text = sim::trimmed(thing.text + ' ' + button.text);
    if (is_face && !button.colour) button.colour = thing.colour;
    button.has_parts |= node.look->role != Role::button;
    if (&node != button.back) return is_text || is_face;
    thing.kind = "button";
    if (button.has_parts) thing.text = button.text;
    if (button.colour) thing.colour = button.colour;
    return false;
  }

 private:
  struct Button {
    const Node* back = nullptr;
    bool has_parts = false;
    std::string text;
    std::optional<sim::Colour> colour;
  };

  static int button_of(const Node& node) {
    return node.look->role == Role::button ? node.id : node.button;
  }

  std::map<int, Button> buttons_;
};

Thing thing_shown_by(const Node& node, const Paint& paint) {
  const scene::Look& look = *node.look;
  const std::string name = look.file.empty() && !node.name.empty() ? node.name : look.name();
  Thing thing{kind_of(look),
              node.x,
              node.y,
              node.width,
              node.height,
              paint.colour,
              std::string(sim::trimmed(look.text)),
              name.starts_with('#') ? "" : name};
  if (node.angle != 0) thing.attributes.set("angle", node.angle / 100);
  if (!node.is_enabled) thing.attributes.set("enabled", false);
  return thing;
}

// A game that looks for a key just after it has cleared the screen shows what it had before.
std::size_t first_in_sight(const scene::Scene& page) {
  const auto is_in_sight = [](const Node& row) { return row.y >= 0; };
  const auto first = std::ranges::find_if(page.nodes, is_in_sight);
  const bool is_blank =
      std::all_of(first, page.nodes.end(), [](const Node& row) { return row.look->text.empty(); });
  return is_blank ? 0 : first - page.nodes.begin();
}

// Cells in a row that have one colour are a shape: the paper's, or else that of their characters.
void add_coloured_runs(Screen& screen, const scene::Look& row) {
  if (row.pixels.empty()) return;
  std::string_view rest = row.text;
  for (int x = 0; x < row.width; ++x) {
    const sim::Character character = rest.empty() ? sim::Character() : sim::first_character(rest);
    const int width = std::max(utf8proc_charwidth(static_cast<int>(character.code)), 1);
    rest.remove_prefix(std::min(character.length, rest.size()));
    const sim::Colour paper = row.pixels[row.width + x] & 0xFFFFFF;
    const sim::Colour colour =
        paper == 0 && character.code != ' ' ? row.pixels[x] & 0xFFFFFF : paper;
    Thing* last = screen.things.empty() ? nullptr : &screen.things.back();
    if (last && last->y == screen.size.y && last->x + last->width == x && last->colour == colour) {
      last->width += width;
    } else if (colour != 0 && (paper != 0 || colour_name(colour) != "white")) {
      screen.things.push_back({"shape", x, screen.size.y, width, 1, colour});
    }
    x += width - 1;
  }
}

}  // namespace

Screen screen_of_window(const scene::Scene& scene) {
  if (scene.end) return {};
  Screen screen{.size = scene.size, .title = scene.title};
  std::map<const scene::Look*, Paint> paints;
  std::vector<std::pair<const Node*, const Paint*>> in_front;
  ButtonParts button_parts(scene);
  for (std::size_t index = scene.nodes.size(); index-- > 0;) {
    const Node& node = scene.nodes[index];
    const auto is_over_it = [&](const auto& top) {
      return encloses(*top.first, node) && hides(*top.first, node, *top.second);
    };
    if (!scene.shows(node) || std::ranges::any_of(in_front, is_over_it)) continue;
    const scene::Look& look = *node.look;
    const auto [known, is_new] = paints.try_emplace(&look);
    if (is_new) known->second = paint_of(look);
    const Paint& paint = known->second;
    if (paint.cover_percent == 0 && look.role == Role::shape) continue;
    if (look.role == Role::text && sim::trimmed(look.text).empty()) continue;
    in_front.emplace_back(&node, &paint);
    Thing thing = thing_shown_by(node, paint);
    if (may_be_writing(node, paint)) screen.unread.push_back(thing);
    if (!button_parts.absorbs(node, thing)) screen.things.push_back(std::move(thing));
  }
  std::ranges::reverse(screen.things);
  screen.text = text_of(screen.things);
  if (scene.world) std::ranges::move(bodies_of(*scene.world), std::back_inserter(screen.things));
  return screen;
}

Screen screen_of_terminal(const scene::Scene& scene) {
  Screen screen{.is_terminal = true};
  // A game against the clock has drawn several frames since the last look, and only one counts.
  const bool polls = scene.shortest_timer_ms > 0;
  const std::size_t first = polls ? first_in_sight(scene) : 0;
  const std::size_t first_new = std::max(first, scene.first_new);
  // One that takes single keys may redraw only what has changed.
  const std::size_t first_thing = polls || scene.takes_keys ? first_in_sight(scene) : first_new;
  for (std::size_t row = first; row < scene.nodes.size(); ++row) {
    const std::string& line = scene.nodes[row].look->text;
    screen.text += (row > first ? "\n" : "") + line;
    if (row >= first_new) screen.reply += (row > first_new ? "\n" : "") + line;
    if (row < first_thing) continue;
    add_coloured_runs(screen, *scene.nodes[row].look);
    const int width = static_cast<int>(line.size());
    if (!sim::trimmed(line).empty()) {
      screen.things.push_back({"text", 0, screen.size.y, width, 1, {}, line});
    }
    screen.size = {std::max(screen.size.x, width), screen.size.y + 1};
  }
  return screen;
}

std::shared_ptr<const sim::Picture> picture_of_window(const scene::Scene& scene) {
  if (scene.end || scene.size.x <= 0 || scene.size.y <= 0) return nullptr;
  replays::Collage collage;
  collage.begin(scene.size, scene.size, {});
  for (const Node& node : scene.nodes) {
    collage.paste(node.look->number, node.look->pixels, node.look->width, {node.x, node.y},
                  {node.width, node.height}, node.opacity, node.angle);
  }
  sim::Observation shown;
  collage.finish(shown);
  replays::develop(shown);
  return shown.picture;
}

}  // namespace grading::screen
