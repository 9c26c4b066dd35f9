#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "grading/subjects/reading.hpp"

// What a program shows, in terms of no toolkit and no game.
namespace grading::scene {

struct Look {
  // A `box` is one to type in, and its text is what it holds.
  enum class Role : char { picture = 'p', shape = 's', text = 't', button = 'b', box = 'i' };

  int number = 0;  // Its own among the looks of a run.
  Role role = Role::picture;
  std::string file;  // Where its picture was loaded from; a shape's colour, as #rrggbb.
  std::string type;  // The class of its item or widget.
  std::string text;
  bool has_stock_type = false;  // The class is the toolkit's own, and says nothing of the game.
  bool is_opaque = false;
  int width = 0;
  std::vector<std::uint32_t> pixels;  // 0xAARRGGBB. A large picture is reduced, or left out.

  // Its file without the folders, or else its class.
  std::string name() const;
};

// A sprite, a run of text or a widget, in the window's coordinates; or a terminal's row.
struct Node {
  int id = 0;  // The same for as long as it lasts.
  std::shared_ptr<const Look> look;
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;
  int opacity = 100;  // 0 if it is hidden.

  // Not every host gives these.
  int angle = 0;   // Hundredths of a degree, clockwise: the box above is turned about its middle.
  int button = 0;  // The id of the button that it is a part of.
  int pane = 0;    // 0 in the main window, and counting up for each window or dialog over that.
  bool is_enabled = true;
  bool has_focus = false;
  bool is_covered = false;  // It is hidden only by what lies over it.
  std::string name;         // What the source calls it, or the control that it is a part of.

  sim::Point middle() const { return {x + width / 2, y + height / 2}; }
  bool is_art() const {
    return look->role == Look::Role::picture || look->role == Look::Role::shape;
  }
};

struct World;

// What a program in a terminal is going to make of its next input.
enum class Wanted { unknown, number, character, word, line, any_key };

struct FileUse {
  enum class Kind { read, missing, written };

  Kind kind = Kind::read;
  std::string path;  // As the program gave it.
};

struct Scene {
  sim::Point size;   // Nothing while no window is open.
  int scroll_x = 0;  // Of the view onto a scene.
  bool has_dialog = false;
  std::vector<Node> nodes;   // From back to front, with those a little outside the window.
  std::optional<Fault> end;  // Once the program has ended.

  // Not every host gives these.
  std::string title;                   // Of the window in front.
  std::vector<std::string> doubts;     // Sentences on what the host could not see or control.
  int shortest_timer_ms = 0;           // That the run has set so far; 0 if none.
  bool is_frozen = false;              // The window's own thread sleeps, so input has to wait.
  std::shared_ptr<const World> world;  // What lies behind the nodes, if it is in 3D.

  // Only a terminal has these. Its nodes are its rows, from the top; one whose `y` is negative has
  // been cleared or has scrolled away. A row with colours has pixels: each cell's ink, and below
  // that its paper.
  bool is_terminal = false;
  std::size_t first_new = 0;  // The rows from here on were written since the last input.
  std::string ending;         // The sandbox's own word for the end.
  Wanted wanted = Wanted::unknown;
  bool takes_keys = false;     // Each as it is pressed, and not in lines.
  std::vector<FileUse> files;  // In the last step.

  const Node* find(int id) const;
  // Whether it is not hidden, and its middle is in the window.
  bool has_in_sight(const Node& node) const;
  // Whether it is not hidden, and any of it is in the window.
  bool shows(const Node& node) const;
};

bool look_alike(const Scene& one, const Scene& other);

// What may hide a node. With `backdrops`, only what is large does, and those that lie side by side
// hide as one: some games hide a thing by putting it behind the background.
enum class Covers { any, backdrops };

// Hides whatever lies wholly behind something opaque. A pane hides nothing of another, as a player
// could move it aside.
void hide_covered(Scene& scene, Covers which);

// What is painted afresh for each frame has no identity, so each such node gets the id of the one
// that it most likely was. New ones count down from `last_id`.
void track_nodes(const Scene& before, Scene& now, int& last_id, bool may_change_look = true);

}  // namespace grading::scene
