#include "viewer/screens/inspector.hpp"

#include <fmt/core.h>

#include <functional>
#include <map>

namespace viewer {

struct Inspector::Row {
  std::string name;
  std::vector<std::string> values;  // One for each reel, or one for all.
  std::string detail;               // Under the rest.
  bool stands_out = false;
  std::optional<sim::Tick> link;
  float name_share = 0.44F;
};

// A replay may have a million, so only those in view are made.
struct Inspector::Rows {
  int count = 0;
  std::function<Row(int)> at;
  int current = -1;  // Scrolled to when it changes.
};

namespace {

constexpr TextStyle value_style{.size = 13, .colour = theme::ink};
constexpr TextStyle detail_style{.size = 12, .colour = theme::dim};
constexpr int page_count = 3;

std::string value_text(const sim::Observation& seen, const std::string& name) {
  if (name == "status") return std::string(sim::to_text(seen.status));
  const sim::Value* value = seen.fields.find(name);
  return value ? sim::to_text(*value) : "(absent)";
}

std::vector<std::string> field_names(const std::vector<Frame>& frames) {
  std::vector<std::string> names{"status"};
  for (const Frame& frame : frames) {
    for (const sim::Field& field : frame.seen.fields) {
      if (std::ranges::count(names, field.name) == 0) names.push_back(field.name);
    }
  }
  return names;
}

// The rarest kinds come first, so that the player is not lost among the walls.
std::vector<const sim::Entity*> by_rarity(const sim::Observation& seen) {
  std::map<std::string_view, int> counts;
  std::vector<const sim::Entity*> entities;
  for (const sim::Entity& entity : seen.entities) {
    ++counts[entity.kind];
    entities.push_back(&entity);
  }
  std::ranges::stable_sort(entities, {}, [&](const sim::Entity* entity) {
    return std::pair(counts[entity->kind], std::string_view(entity->kind));
  });
  return entities;
}

std::string place_text(const sim::Entity& entity) {
  const auto& [x, y, z] = entity.position;
  return z == 0 && entity.size.z == 0 ? fmt::format("at {}, {}", x, y)
                                      : fmt::format("at {}, {}, {}", x, y, z);
}

std::string attributes_text(const sim::Entity& entity) {
  std::string text = fmt::format("size={}x{}", entity.size.x, entity.size.y);
  if (entity.size.z != 0) text += fmt::format("x{}", entity.size.z);
  for (const auto& [name, value] : entity.attributes) {
    text += fmt::format("  {}={}", name, sim::to_text(value));
  }
  return text;
}

}  // namespace

Inspector::Inspector(const Viewing& viewing)
    : page_(viewing.reel().markers().empty() || viewing.reels().size() > 1 ? Page::fields
                                                                           : Page::markers) {}

void Inspector::show(Page page) {
  page_ = page;
  first_row_ = 0;
  followed_row_ = -1;
}

void Inspector::show_next_page() {
  show(static_cast<Page>((static_cast<int>(page_) + 1) % page_count));
}

void Inspector::handle(const Event& event, Viewing* viewing) {
  constexpr int rows_a_notch = 3;
  if (!area_.contains(event.at)) return;
  if (event.kind == Event::Kind::wheel) scroll(-event.notches * rows_a_notch);
  if (!viewing || event.kind != Event::Kind::mouse_down) return;
  for (const auto& [box, tick] : links_) {
    if (box.contains(event.at)) viewing->transport.seek(tick);
  }
}

Inspector::Rows Inspector::rows_of(const Viewing* viewing, const std::vector<Frame>& frames) const {
  if (viewing && page_ == Page::markers) {
    const std::vector<sim::Marker>& markers = viewing->reel().markers();
    const std::span<const sim::Marker> latest = viewing->latest_markers();
    const auto row_at = [&markers, viewing, latest](int index) -> Row {
      const sim::Marker& marker = markers[index];
      return {.name = timecode(marker.tick, viewing->tick_ms()),
              .values = {marker.text},
              .stands_out = !latest.empty() && latest.front().tick == marker.tick,
              .link = marker.tick,
              .name_share = 0.26F};
    };
    return {static_cast<int>(markers.size()), row_at,
            latest.empty() ? -1 : static_cast<int>(latest.data() - markers.data())};
  }
  if (page_ == Page::entities) {
    const auto row_at = [entities = by_rarity(frames.front().seen)](int index) -> Row {
      const sim::Entity& entity = *entities[index];
      return {fmt::format("{} #{}", entity.kind, entity.id),
              {place_text(entity)},
              attributes_text(entity)};
    };
    return {static_cast<int>(frames.front().seen.entities.size()), row_at};
  }
  const std::vector<std::string> names = field_names(frames);
  return {static_cast<int>(names.size()), [&frames, names](int index) {
            Row row{names[index]};
            for (const Frame& frame : frames)
              row.values.push_back(value_text(frame.seen, row.name));
            row.stands_out = row.values.front() != row.values.back();
            if (!row.stands_out) row.values.resize(1);
            return row;
          }};
}

void Inspector::draw_row(const Ui& ui, Rect& rest, const Row& row) {
  constexpr float padding = 3;
  constexpr std::size_t most_lines = 5;
  const float inner_width = rest.w - 4 * padding;
  const float name_width = inner_width * row.name_share;
  std::vector<std::vector<std::string>> values;
  float values_height = 0;
  for (const std::string& value : row.values) {
    values.push_back(
        fit_text(value.empty() ? "–" : value, inner_width - name_width, value_style, most_lines));
    values_height += values.back().size() * line_height(value_style);
  }
  const auto detail = fit_text(row.detail, inner_width - 10, detail_style, 2 * most_lines);
  const float height = values_height + detail.size() * line_height(detail_style) + 2 * padding;
  const Rect box(rest.x, rest.y, rest.w, height);
  rest.y += height;

  if (row.stands_out) ui.canvas.rounded(box, 4, theme::amber.faded(0.18F));
  if (row.link && box.contains(ui.mouse)) ui.canvas.rounded(box, 4, white.faded(0.08F));
  Rect cell(box.x + 2 * padding, box.y + padding, inner_width, line_height(value_style));
  ui.lines(detail, cell.moved({10, values_height}), detail_style);
  Rect name = cut_left(cell, name_width);
  name.w -= padding;
  ui.label(row.name, name,
           row.detail.empty() ? theme::aside : coloured(value_style, theme::accent));
  for (std::size_t i = 0; i < values.size(); ++i) {
    ui.lines(values[i], cell,
             values.size() > 1 ? coloured(value_style, theme::reels.at(i)) : value_style);
    cell.y += values[i].size() * line_height(value_style);
  }
}

void Inspector::draw(Ui& ui, Rect area, const Viewing* viewing, const std::vector<Frame>& frames) {
  constexpr int rows_before_current = 7;
  ui.canvas.rect(area, theme::panel);
  area = area.inset(8);
  Rect tabs = cut_top(area, 28);
  ui.button(tabs, {"Fields", "1", "1", page_ == Page::fields});
  ui.button(tabs, {"Entities", "2", "2", page_ == Page::entities});
  if (viewing) ui.button(tabs, {"Markers", "3", "3", page_ == Page::markers});
  cut_top(area, 6);
  const Rect bar = cut_right(area, 4);
  cut_right(area, 3);
  area_ = area;

  const Rows rows = rows_of(viewing, frames);
  const bool in_view =
      rows.current >= first_row_ && rows.current < first_row_ + std::ssize(links_) - 1;
  if (std::exchange(followed_row_, rows.current) != rows.current && !in_view) {
    first_row_ = rows.current - rows_before_current;
  }
  first_row_ = std::clamp(first_row_, 0, std::max(rows.count - 1, 0));
  if (rows.count == 0) ui.label("None", cut_top(area, 28).inset(6), theme::aside);

  links_.clear();
  const Ui list{ui.canvas.clipped(area_), ui.area,
                area_.contains(ui.mouse) ? ui.mouse : Vec(-1, -1)};
  int end = first_row_;
  for (; end < rows.count && area.y < area_.bottom(); ++end) {
    const Row row = rows.at(end);
    const float top = area.y;
    draw_row(list, area, row);
    if (row.link) links_.emplace_back(Rect(area.x, top, area.w, area.y - top), *row.link);
  }
  if (first_row_ > 0 || area.y > area_.bottom()) {
    const float height = std::max(bar.h * (end - first_row_) / (rows.count + 1), 16.0F);
    const float share = static_cast<float>(first_row_) / (rows.count - (end - first_row_) + 1);
    ui.canvas.rounded({bar.x, bar.y + (bar.h - height) * unit(share), bar.w, height}, 2,
                      theme::dim.faded(0.6F));
  }
}

}  // namespace viewer
