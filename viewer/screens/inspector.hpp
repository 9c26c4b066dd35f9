#pragma once

#include "viewer/model/event.hpp"
#include "viewer/model/viewing.hpp"
#include "viewer/screens/ui.hpp"

namespace viewer {

// A list of the present tick's fields or entities, or of the replay's markers.
class Inspector {
 public:
  enum class Page { fields, entities, markers };

  // A replay that has markers opens on them.
  explicit Inspector(const Viewing& viewing);
  // For live play, which has no viewing and no markers.
  Inspector() = default;

  void draw(Ui& ui, Rect area, const Viewing* viewing, const std::vector<Frame>& frames);
  void handle(const Event& event, Viewing* viewing);

  void show(Page page);
  void show_next_page();
  void scroll(int rows) { first_row_ = std::max(first_row_ + rows, 0); }

 private:
  struct Row;
  struct Rows;

  Rows rows_of(const Viewing* viewing, const std::vector<Frame>& frames) const;
  static void draw_row(const Ui& ui, Rect& rest, const Row& row);

  Page page_ = Page::entities;
  Rect area_;
  int first_row_ = 0;
  int followed_row_ = -1;
  std::vector<std::pair<Rect, sim::Tick>> links_;
};

}  // namespace viewer
