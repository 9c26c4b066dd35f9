#include "viewer/screens/player.hpp"

#include <fmt/core.h>

#include "sim/core/error.hpp"

namespace viewer {
namespace {

constexpr float player_margin = 14;
constexpr int step_ms = 10;
constexpr int long_step_ms = 1000;

// A band across the top of `rest`, as high as its text needs.
void draw_band(const Ui& ui, Rect& rest, std::string_view text, Colour colour) {
  constexpr TextStyle style{.size = 16, .colour = theme::ink};
  constexpr float padding = 7;
  const std::vector<std::string> lines = fit_text(text, rest.w - 2 * player_margin, style, 4);
  const Rect band = cut_top(rest, lines.size() * line_height(style) + 2 * padding);
  ui.canvas.rect(band, mix(theme::panel, colour, 0.2F));
  ui.canvas.rect({band.x, band.y, 4, band.h}, colour);
  ui.lines(lines, band.moved({player_margin, padding}), style);
}

// The end of a path tells more than its start.
std::string_view tail_of(std::string_view path, float width, const TextStyle& style) {
  while (text_width(path, style) > width && path.find('/') != std::string_view::npos) {
    path.remove_prefix(path.find('/') + 1);
  }
  return path;
}

}  // namespace

void Player::change_to(Viewing viewing) {
  viewing.transport.speed = viewing_.transport.speed;
  viewing.transport.loops = viewing_.transport.loops;
  viewing_ = std::move(viewing);
  timeline_ = {};
  inspector_ = Inspector(viewing_);
  look_.reset();
}

std::vector<KeyHelp> Player::keys() {
  return {{"Space", "Play or pause"},
          {"← →", "Step 10 ms"},
          {"Shift ← →", "Step 1 s"},
          {", .", "Step one tick"},
          {"↑ ↓", "Faster and slower"},
          {"Home End", "Go to the start or the end"},
          {"[ ]", "Previous and next marker"},
          {"M", "Go to the moment in question"},
          {"R", "Play the 2 s that lead up to it"},
          {"D", "Go to the first difference"},
          {"L", "Loop"},
          {"= -", "Zoom the timeline; so does the wheel"},
          {"I", "Show or hide the inspector"},
          {"1 2 3 Tab", "Fields, entities, markers"},
          {"PgUp PgDn", "Scroll the inspector"},
          {"V", "Painted, recorded picture or text"},
          {"O", "Outline what a check saw on the LCD"}};
}

bool Player::handle(const Event& event) {
  timeline_.handle(event, viewing_);
  if (shows_inspector_) inspector_.handle(event, &viewing_);
  if (!event.is_keystroke()) return false;
  return move(event) || (event.kind == Event::Kind::press && change_view(event.text));
}

// The keys that repeat when held.
bool Player::move(const Event& event) {
  constexpr int rows_a_page = 8;
  const std::string& key = event.text;
  Transport& transport = viewing_.transport;
  const sim::Tick step = viewing_.ticks_in(event.shift ? long_step_ms : step_ms);
  if (key == "left" || key == "right") {
    transport.seek(transport.tick() + (key == "left" ? -step : step));
  } else if (key == "," || key == ".") {
    transport.seek(transport.tick() + (key == "," ? -1 : 1));
  } else if (key == "home" || key == "end") {
    transport.seek(key == "home" ? 0 : transport.length());
  } else if (key == "[") {
    viewing_.seek_previous_marker();
  } else if (key == "]") {
    viewing_.seek_next_marker();
  } else if (key == "up") {
    transport.faster();
  } else if (key == "down") {
    transport.slower();
  } else if (key == "=" || key == "+" || key == "-") {
    timeline_.zoom(key == "-" ? -1 : 1, transport.tick(), viewing_);
  } else if (key == "pageup" || key == "pagedown") {
    inspector_.scroll(key == "pageup" ? -rows_a_page : rows_a_page);
  } else {
    return false;
  }
  return true;
}

bool Player::change_view(const std::string& key) {
  Transport& transport = viewing_.transport;
  if (key == "space") {
    transport.toggle_play();
  } else if (key == "l") {
    transport.loops = !transport.loops;
  } else if (key == "r") {
    viewing_.play_lead_up();
  } else if (key == "m") {
    if (const auto moment = viewing_.moment()) transport.seek(*moment);
  } else if (key == "d") {
    if (const auto& difference = viewing_.difference()) transport.seek(difference->tick);
  } else if (key == "i") {
    shows_inspector_ = !shows_inspector_;
  } else if (key == "tab") {
    inspector_.show_next_page();
  } else if (key == "1" || key == "2" || key == "3") {
    inspector_.show(static_cast<Inspector::Page>(key[0] - '1'));
    shows_inspector_ = true;
  } else if (key == "o") {
    shows_outlines_ = !shows_outlines_;
  } else if (key == "v" && !looks_.empty()) {
    const auto shown = std::ranges::find(looks_, look_.value_or(looks_.front()));
    look_ = looks_[(shown - looks_.begin() + 1) % looks_.size()];
  } else {
    return false;
  }
  return true;
}

void Player::draw(Ui& ui, Rect area, const std::vector<Button>& buttons) {
  constexpr float inspector_width = 310;
  draw_caption(ui, area, buttons);
  std::vector<Frame> frames;
  try {
    frames = viewing_.frames();
    looks_ = looks_of(frames.front());
  } catch (const sim::InputError& damage) {
    draw_band(ui, area, damage.what(), theme::red);
  }
  const Rect timeline = cut_bottom(area, Timeline::height(viewing_));
  draw_controls(ui, cut_bottom(area, 38));
  if (!frames.empty()) {
    if (shows_inspector_) inspector_.draw(ui, cut_right(area, inspector_width), &viewing_, frames);
    draw_marker(ui, area);
    draw_stage(ui, area.inset(8), std::move(frames));
  }
  timeline_.draw(ui, timeline, viewing_);
}

void Player::draw_caption(Ui& ui, Rect& rest, const std::vector<Button>& buttons) const {
  const Reel& reel = viewing_.reel();
  const auto& verdict = reel.verdict();
  Rect caption = cut_top(rest, 58);
  ui.canvas.rect(caption, theme::panel);
  caption = {caption.x + player_margin, caption.y + 5, caption.w - player_margin - 8,
             caption.h - 10};
  Rect title = cut_top(caption, 28);
  for (const Button& button : buttons) ui.button(title, button, Align::right);
  ui.label(reel.description(), caption, theme::aside);
  if (verdict) {
    ui.chip(title, verdict->outcome, theme::colour_of_verdict(verdict->outcome), theme::backdrop);
    ui.label(fmt::format("{}: {}", verdict->submission, verdict->check), title, theme::heading);
    draw_band(ui, rest, verdict->message, theme::colour_of_verdict(verdict->outcome));
  } else {
    ui.label(tail_of(reel.name(), title.w, theme::heading), title, theme::heading);
  }

  for (const std::string& warning : viewing_.warnings()) draw_band(ui, rest, warning, theme::red);
  if (const auto& difference = viewing_.difference()) {
    draw_band(
        ui, rest,
        fmt::format("First difference, at tick {}: {}", difference->tick, difference->message()),
        theme::reels[1]);
  } else if (viewing_.reels().size() > 1) {
    draw_band(ui, rest, "The two look the same at every tick.", theme::green);
  }
}

void Player::draw_controls(Ui& ui, Rect bar) const {
  const Transport& transport = viewing_.transport;
  ui.canvas.rect(bar, theme::panel);
  bar = {bar.x + 8, bar.y + 3, bar.w - 16, bar.h};
  ui.button(bar, {transport.playing() ? "Pause" : "Play", "space", "Space", false, 100});
  ui.button(bar, {"◀", "left"});
  ui.button(bar, {"▶", "right"});
  const TextStyle clock{.size = 14, .colour = theme::ink, .font = Font::mono};
  const std::string time =
      fmt::format(" {}  tick {:<{}}", timecode(transport.tick(), viewing_.tick_ms()),
                  transport.tick(), std::to_string(transport.length()).size());
  ui.label(time, cut_left(bar, text_width(time, clock) + player_margin), clock);
  ui.button(bar, {"−", "down"});
  ui.label(fmt::format("{:g}x", transport.speed), cut_left(bar, 46).moved({-2, 0}),
           aligned(theme::body, Align::centre));
  ui.button(bar, {"+", "up"});
  ui.button(bar, {"Loop", "l", "L", transport.loops});
  cut_left(bar, 10);
  if (viewing_.difference()) ui.button(bar, {"First difference", "d", "D"});
  if (viewing_.moment()) {
    if (!viewing_.difference() || viewing_.moment() != viewing_.difference()->tick) {
      ui.button(bar, {"The moment", "m", "M"});
    }
    ui.button(bar, {"Lead-up", "r", "R"});
  }
  if (!viewing_.reel().markers().empty()) {
    ui.button(bar, {"◀ Marker", "[", "["});
    ui.button(bar, {"Marker ▶", "]", "]"});
  }
  ui.button(bar, {"Inspector", "i", "I"}, Align::right);
  if (looks_.size() > 1) ui.button(bar, {"View", "v", "V"}, Align::right);
}

// Its room is kept before the first marker too, so that the picture does not jump.
void Player::draw_marker(const Ui& ui, Rect& rest) const {
  if (viewing_.reel().markers().empty()) return;
  Rect band = cut_top(rest, 48);
  const std::span<const sim::Marker> markers = viewing_.latest_markers();
  if (markers.empty()) return;
  std::string text;
  for (const sim::Marker& marker : markers.first(std::min<std::size_t>(markers.size(), 8))) {
    text += (text.empty() ? "" : "; ") + marker.text;
  }
  const sim::Tick age = viewing_.transport.tick() - markers.front().tick;
  const double seconds = static_cast<double>(age * viewing_.tick_ms()) / 1000;
  band = {band.x + 8, band.y + 8, band.w - 16, band.h - 8};
  ui.canvas.rounded(band, 6, theme::amber.faded(age == 0 ? 0.22F : 0.1F));
  cut_left(band, 10);
  cut_right(band, 10);
  ui.label("◆", cut_left(band, 24), coloured(theme::heading, theme::amber));
  ui.label(age == 0 ? "now" : fmt::format("{:g} s ago", seconds), cut_right(band, 100),
           aligned(theme::aside, Align::right));
  TextStyle style = coloured(theme::heading, theme::amber);
  if (text_width(text, style) > band.w) style.size = 13;
  const std::vector<std::string> lines = fit_text(text, band.w, style, 2);
  ui.lines(lines, Rect::around(band.centre(), band.w, lines.size() * line_height(style)), style);
}

void Player::draw_stage(const Ui& ui, Rect area, std::vector<Frame> frames) const {
  const std::vector<Rect> places = share_stage(area, frames.size(), frames.front().context.size);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    Frame& frame = frames[i];
    Rect place = places[i];
    if (frames.size() > 1) {
      constexpr float name_height = 24;
      const Reel& reel = viewing_.reels()[i];
      cut_top(place, name_height);
      place = place.fit(frame.context.size);
      const bool has_ended = frame.context.ms < viewing_.transport.tick() * viewing_.tick_ms() &&
                             frame.seen.tick == reel.replay().length();
      const std::string name = reel.name() + (has_ended ? " (ended)" : "");
      const TextStyle style = coloured(theme::body, theme::reels.at(i));
      ui.label(tail_of(name, place.w, style),
               {place.x, place.y - name_height, place.w, name_height}, style);
    }
    const bool entities_are_outlines = frame.seen.picture && !frame.is_students_program;
    if (entities_are_outlines && !shows_outlines_) frame.seen.entities.clear();
    draw_frame(ui.canvas, place, frame, look_);
  }
}

}  // namespace viewer
