#include "viewer/screens/timeline.hpp"

#include <array>

namespace viewer {
namespace {

constexpr float ruler_height = 18;
constexpr float marker_height = 16;
constexpr float lane_height = 13;
constexpr float names_width = 74;
constexpr float timeline_margin = 6;
constexpr std::size_t most_lanes = 13;
constexpr double shortest_span = 20;
constexpr float marker_reach = 6;

// Two reels share a lane for each input, so that a difference stands out.
std::vector<std::string_view> lane_names(const Viewing& viewing) {
  std::vector<std::string_view> names;
  for (const Reel& reel : viewing.reels()) {
    for (const Reel::Lane& lane : reel.lanes()) {
      if (names.size() < most_lanes && std::ranges::count(names, lane.name) == 0) {
        names.emplace_back(lane.name);
      }
    }
  }
  return names;
}

double whole_span(const Transport& transport) {
  return std::max<double>(static_cast<double>(transport.length()), 1);
}

void draw_diamond(const Canvas& canvas, Vec at, float radius, Colour colour) {
  canvas.polygon(
      {at + Vec(0, -radius), at + Vec(radius, 0), at + Vec(0, radius), at + Vec(-radius, 0)},
      colour);
}

}  // namespace

float Timeline::height(const Viewing& viewing) {
  return ruler_height + marker_height + lane_height * lane_names(viewing).size() +
         2 * timeline_margin;
}

float Timeline::x_of(double tick) const {
  return track_.x + static_cast<float>((tick - first_) / span_) * track_.w;
}

sim::Tick Timeline::tick_at(float x) const {
  return std::llround(first_ + span_ * unit((x - track_.x) / track_.w));
}

void Timeline::follow(const Transport& transport) {
  if (span_ == 0) span_ = whole_span(transport);
  const auto tick = static_cast<double>(transport.tick());
  if (!dragging_ && (tick < first_ || tick > first_ + span_)) {
    first_ = tick - span_ * (transport.playing() ? 0.1 : 0.5);
  }
  first_ = std::clamp(first_, 0.0, whole_span(transport) - span_);
}

void Timeline::zoom(int steps, sim::Tick around, const Viewing& viewing) {
  follow(viewing.transport);
  const double whole = whole_span(viewing.transport);
  const double span =
      std::clamp(span_ * std::pow(0.5, steps), std::min(shortest_span, whole), whole);
  first_ += (static_cast<double>(around) - first_) * (1 - span / span_);
  span_ = span;
  follow(viewing.transport);
}

void Timeline::handle(const Event& event, Viewing& viewing) {
  using Kind = Event::Kind;
  const bool inside = track_.inset(-timeline_margin).contains(event.at);
  if (event.kind == Kind::wheel && inside) zoom(event.notches, viewing.transport.tick(), viewing);
  if (event.kind == Kind::mouse_down && inside) {
    dragging_ = true;
    const sim::Marker* marker = marker_near(event.at, viewing);
    viewing.transport.seek(marker ? marker->tick : tick_at(event.at.x));
  }
  if (event.kind == Kind::mouse_move && dragging_) viewing.transport.seek(tick_at(event.at.x));
  if (event.kind == Kind::mouse_up) dragging_ = false;
}

const sim::Marker* Timeline::marker_near(Vec mouse, const Viewing& viewing) const {
  const Rect row(track_.x - timeline_margin, track_.y + ruler_height,
                 track_.w + 2 * timeline_margin, marker_height);
  const std::vector<sim::Marker>& markers = viewing.reel().markers();
  if (!row.contains(mouse) || markers.empty()) return nullptr;
  const auto distance = [&](const sim::Marker& marker) {
    return std::abs(x_of(static_cast<double>(marker.tick)) - mouse.x);
  };
  const sim::Marker& nearest = *std::ranges::min_element(markers, {}, distance);
  return distance(nearest) <= marker_reach ? &nearest : nullptr;
}

void Timeline::draw(const Ui& ui, Rect area, const Viewing& viewing) {
  ui.canvas.rect(area, theme::panel);
  area = area.inset(timeline_margin);
  cut_right(area, 10);
  const Rect names = cut_left(area, names_width);
  track_ = area;
  follow(viewing.transport);

  const TextStyle name_style{.size = 11, .colour = theme::dim, .align = Align::right};
  const auto name_row = [&](std::string_view name, Rect row) {
    ui.label(name, {names.x, row.y, names.w - 10, row.h}, name_style);
  };
  ui.canvas.rect({area.x, area.y + ruler_height, area.w, area.h - ruler_height}, theme::backdrop);
  draw_ruler(ui, cut_top(area, ruler_height), viewing.tick_ms());
  const Rect marker_row = cut_top(area, marker_height);
  if (!viewing.reel().markers().empty()) name_row("markers", marker_row);
  for (const std::string_view name : lane_names(viewing)) {
    const Rect row = cut_top(area, lane_height);
    name_row(name, row);
    ui.canvas.rect({row.x, row.y, row.w, 1}, theme::panel);
    Rect part(row.x, row.y + 2, row.w, (row.h - 3) / viewing.reels().size());
    for (const Reel& reel : viewing.reels()) {
      const auto lane = std::ranges::find(reel.lanes(), name, &Reel::Lane::name);
      if (lane != reel.lanes().end()) {
        draw_lane(ui, part, *lane, 1.0 * reel.replay().tick_ms / viewing.tick_ms(),
                  theme::reels.at(&reel - viewing.reels().data()));
      }
      part.y += part.h;
    }
  }
  draw_markers(ui, marker_row, viewing);
}

void Timeline::draw_ruler(const Ui& ui, Rect ruler, int tick_ms) const {
  constexpr std::array<std::int64_t, 17> steps_ms{
      10,     20,     50,     100,     200,     500,     1000,      2000,     5000,
      10'000, 30'000, 60'000, 120'000, 300'000, 600'000, 1'800'000, 3'600'000};
  constexpr float least_gap = 80;
  const double wanted_ms = span_ * tick_ms * least_gap / std::max(ruler.w, least_gap);
  const auto usual = std::ranges::find_if(
      steps_ms, [&](std::int64_t step) { return static_cast<double>(step) >= wanted_ms; });
  const std::int64_t step = usual == steps_ms.end() ? std::llround(wanted_ms) : *usual;
  for (std::int64_t ms = std::llround(std::ceil(first_ * tick_ms / step)) * step;; ms += step) {
    const float x = x_of(static_cast<double>(ms) / tick_ms);
    if (x > ruler.right()) break;
    std::string text = timecode(ms / 10, 10);
    if (step >= 1000) text.resize(text.find('.'));
    ui.canvas.rect({x, ruler.y + 3, 1, track_.h - 3}, theme::raised);
    if (x + least_gap / 2 > ruler.right()) break;
    ui.canvas.text(text, {x + 4, ruler.y + 8}, {.size = 11, .colour = theme::dim});
  }
}

// However many spans there are, it draws one a pixel at most.
void Timeline::draw_lane(const Ui& ui, Rect row, const Reel::Lane& lane, double tick_share,
                         Colour colour) const {
  constexpr float least_width = 2;
  const Canvas canvas = ui.canvas.clipped(row);
  const auto place = [&](sim::Tick tick) { return x_of(static_cast<double>(tick) * tick_share); };
  auto span = lane.spans.begin();
  for (float drawn = row.x; drawn < row.right();) {
    span = std::partition_point(span, lane.spans.end(), [&](const Reel::Lane::Span& each) {
      return place(each.to) <= drawn;
    });
    if (span == lane.spans.end()) break;
    const float left = std::max(place(span->from), drawn);
    drawn = std::max(place(span->to), left + least_width);
    canvas.rect({left, row.y, drawn - left, row.h}, colour);
  }
}

void Timeline::draw_markers(const Ui& ui, Rect row, const Viewing& viewing) const {
  const Canvas canvas = ui.canvas.clipped(track_.inset(-timeline_margin));
  const auto rule = [&](sim::Tick tick, Colour colour) {
    const float x = x_of(static_cast<double>(tick));
    canvas.rect({x - 1, track_.y + 8, 2, track_.h - 8}, colour);
    canvas.polygon({{x - 6, track_.y + 2}, {x + 6, track_.y + 2}, {x, track_.y + 12}}, colour);
  };
  for (const Reel& reel : viewing.reels()) {
    if (reel.desync()) rule(reel.desync()->tick, theme::red);
  }
  if (viewing.difference()) rule(viewing.difference()->tick, theme::reels[1]);
  if (viewing.moment()) rule(*viewing.moment(), theme::red);

  float drawn = row.x - 2 * timeline_margin;
  for (const sim::Marker& marker : viewing.reel().markers()) {
    const float x = x_of(static_cast<double>(marker.tick));
    if (x < drawn + 3 || x > row.right() + timeline_margin) continue;
    draw_diamond(canvas, {drawn = x, row.centre().y}, 5, theme::amber);
  }
  rule(viewing.transport.tick(), theme::ink);

  if (const sim::Marker* marker = dragging_ ? nullptr : marker_near(ui.mouse, viewing)) {
    const float width = std::min(text_width(marker->text, theme::body), track_.w / 2) + 16;
    const Rect tip(std::clamp(ui.mouse.x - width / 2, 0.0F, ui.area.w - width), row.y - 30, width,
                   26);
    ui.canvas.rounded(tip, 5, theme::amber);
    ui.label(marker->text, tip.inset(7), coloured(theme::body, theme::backdrop));
  }
}

}  // namespace viewer
