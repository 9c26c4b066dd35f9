#include "replays/collage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <utility>

#include "replays/limits.hpp"

// A layout is numbers. First come the picture's size, the window's size and the corner. Then each
// sprite has its start in the sheet, its width and height there, whether a plane of alphas follows
// it, its place, its size and its opacity. One that is turned has `@` and its angle after those.
namespace replays {
namespace {

constexpr int sheet_width = 1'024;
constexpr std::size_t sheet_step = 64 * sheet_width;
constexpr std::size_t largest_sheet = limits::pixels / 2;
constexpr int largest_number = 1 << 24;
constexpr sim::Colour window_colour = 0xFFFFFF;
constexpr std::int64_t most_coats = 40;

template <std::size_t Count>
bool read_numbers(std::string_view& text, std::array<int, Count>& numbers) {
  for (int& number : numbers) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || number > largest_number || number < -largest_number) return false;
    text.remove_prefix(std::min<std::size_t>(end - text.begin() + 1, text.size()));
  }
  return true;
}

// A sprite of a layout, placed in the picture.
struct Pasted {
  const sim::Colour* pixels = nullptr;
  int columns = 0;
  int rows = 0;
  bool has_alpha = false;
  sim::Point at;
  sim::Point size;
  std::uint32_t strength = 0;  // Out of 256.

  void paint(std::int64_t index, sim::Colour& target) const {
    const std::uint32_t alpha =
        has_alpha ? pixels[index + std::int64_t{columns} * rows] & 0xFF : 0xFF;
    const std::uint32_t share = (alpha + (alpha >> 7)) * strength >> 8;
    if (share > 0) target = share == 256 ? pixels[index] : blended(pixels[index], target, share);
  }
};

// Nothing if it has no size, or is not all in the sheet.
std::optional<Pasted> pasted_from(const std::array<int, 9>& numbers, const sim::Picture& sheet,
                                  sim::Point corner) {
  const auto [start, columns, rows, has_alpha, x, y, width, height, opacity] = numbers;
  if (start < 0 || columns <= 0 || rows <= 0 || width <= 0 || height <= 0 ||
      start + std::int64_t{columns} * rows * (has_alpha != 0 ? 2 : 1) > std::ssize(sheet.pixels)) {
    return std::nullopt;
  }
  return Pasted{.pixels = &sheet.pixels[start],
                .columns = columns,
                .rows = rows,
                .has_alpha = has_alpha != 0,
                .at = sim::Point{x, y} - corner,
                .size = {width, height},
                .strength = static_cast<std::uint32_t>(std::clamp(opacity, 0, 100) * 256 / 100)};
}

// Both give how many pixels they have covered.
[[gnu::flatten]] std::int64_t draw(const Pasted sprite, sim::Point window, sim::Picture& picture) {
  const sim::Point at = sprite.at;
  const sim::Point size = sprite.size;
  const sim::Point from{std::max(at.x, 0), std::max(at.y, 0)};
  const sim::Point to{std::min(at.x + size.x, window.x), std::min(at.y + size.y, window.y)};
  if (from.x >= to.x || from.y >= to.y) return 0;
  std::vector<std::int64_t> sources(to.x - from.x);
  for (int column = from.x; column < to.x; ++column) {
    sources[column - from.x] = std::int64_t{column - at.x} * sprite.columns / size.x;
  }
  for (int row = from.y; row < to.y; ++row) {
    const std::int64_t line = std::int64_t{row - at.y} * sprite.rows / size.y * sprite.columns;
    sim::Colour* target = &picture.pixels[row * picture.width + from.x];
    if (sprite.has_alpha || sprite.strength < 256) {
      for (const std::int64_t source : sources) sprite.paint(line + source, *target++);
    } else if (sprite.columns == size.x) {
      std::copy_n(sprite.pixels + line + sources.front(), sources.size(), target);
    } else {
      for (const std::int64_t source : sources) *target++ = sprite.pixels[line + source];
    }
  }
  return std::int64_t{to.x - from.x} * (to.y - from.y);
}

[[gnu::flatten]] std::int64_t draw_turned(const Pasted sprite, int angle, sim::Point window,
                                          sim::Picture& picture) {
  const sim::Point size = sprite.size;
  const TurnedBox box(sprite.at, size, angle);
  const sim::Point middle = sprite.at + sim::Point{size.x / 2, size.y / 2};
  const double turn = angle * std::numbers::pi / 18'000;
  const auto half_of = [&](int along, int across) {
    const double whole = std::abs(along * std::cos(turn)) + std::abs(across * std::sin(turn));
    return static_cast<int>(whole) / 2 + 2;
  };
  const sim::Point reach{half_of(size.x, size.y), half_of(size.y, size.x)};
  std::int64_t covered = 0;
  for (int row = std::max(middle.y - reach.y, 0); row < std::min(middle.y + reach.y, window.y);
       ++row) {
    for (int column = std::max(middle.x - reach.x, 0);
         column < std::min(middle.x + reach.x, window.x); ++column, ++covered) {
      const auto index = box.index_of({column, row}, sprite.columns, sprite.rows);
      if (index) sprite.paint(*index, picture.pixels[row * picture.width + column]);
    }
  }
  return covered;
}

}  // namespace

sim::Colour blended(sim::Colour top, sim::Colour under, std::uint32_t share) {
  const auto parts = [&](sim::Colour mask) {
    return ((top & mask) * share + (under & mask) * (256 - share)) >> 8 & mask;
  };
  return parts(0xFF00FF) | parts(0x00FF00);
}

TurnedBox::TurnedBox(sim::Point place, sim::Point size, int angle)
    : place_(place),
      size_(size),
      cosine_(angle == 0 ? 1 : std::cos(angle * std::numbers::pi / 18'000)),
      sine_(angle == 0 ? 0 : std::sin(angle * std::numbers::pi / 18'000)) {}

std::optional<std::int64_t> TurnedBox::index_of(sim::Point point, std::int64_t columns,
                                                std::int64_t rows) const {
  const double right = point.x + 0.5 - place_.x - size_.x / 2.0;
  const double down = point.y + 0.5 - place_.y - size_.y / 2.0;
  const double across = (right * cosine_ + down * sine_) / size_.x + 0.5;
  const double along = (down * cosine_ - right * sine_) / size_.y + 0.5;
  if (!(across >= 0 && across < 1 && along >= 0 && along < 1)) return std::nullopt;
  const auto part = [](double share, std::int64_t count) {
    return std::min(static_cast<std::int64_t>(share * static_cast<double>(count)), count - 1);
  };
  return part(along, rows) * columns + part(across, columns);
}

void Collage::begin(sim::Point size, sim::Point window, sim::Point corner) {
  window_ = window;
  corner_ = corner;
  layout_ =
      fmt::format("{} {} {} {} {} {}", size.x, size.y, window.x, window.y, corner.x, corner.y);
}

void Collage::paste(int key, std::span<const std::uint32_t> pixels, int width, sim::Point place,
                    sim::Point size, int opacity_percent, int angle) {
  const sim::Point at = place - corner_;
  if (pixels.empty() || opacity_percent <= 0 || at.x >= window_.x || at.y >= window_.y ||
      at.x + size.x <= 0 || at.y + size.y <= 0) {
    return;
  }
  auto sprite = sprites_.find(key);
  if (sprite == sprites_.end()) {
    const std::size_t start = used_ + added_.size();
    if (start + 2 * pixels.size() + sheet_step > largest_sheet) return;
    const bool has_alpha =
        std::ranges::any_of(pixels, [](auto pixel) { return pixel >> 24 != 0xFF; });
    for (const std::uint32_t pixel : pixels) added_.push_back(pixel & 0xFFFFFF);
    for (const std::uint32_t pixel : pixels.first(has_alpha ? pixels.size() : 0)) {
      added_.push_back(pixel >> 24);
    }
    sprite = sprites_
                 .emplace(key, fmt::format(";{} {} {} {:d}", start, width, pixels.size() / width,
                                           has_alpha))
                 .first;
  }
  layout_ += sprite->second;
  fmt::format_to(std::back_inserter(layout_), " {} {} {} {} {}", place.x, place.y, size.x, size.y,
                 opacity_percent);
  if (angle != 0) fmt::format_to(std::back_inserter(layout_), " @{}", angle);
}

void Collage::finish(sim::Observation& observation) {
  if (!sheet_ || !added_.empty()) {
    // It seldom grows, as only a picture of the same size can be stored as its changes.
    std::size_t steps = 1;
    while (steps * sheet_step <= used_ + added_.size()) steps += (steps + 1) / 2;
    const std::size_t room = std::min(steps, largest_sheet / sheet_step) * sheet_step;
    sim::Picture sheet{sheet_width, static_cast<int>(room / sheet_width)};
    sheet.pixels.reserve(room);
    if (sheet_) sheet.pixels.assign(sheet_->pixels.begin(), sheet_->pixels.begin() + used_);
    sheet.pixels.insert(sheet.pixels.end(), added_.begin(), added_.end());
    used_ = sheet.pixels.size();
    sheet.pixels.resize(room);
    added_ = {};
    sheet_ = std::make_shared<const sim::Picture>(std::move(sheet));
  }
  observation.picture = sheet_;
  observation.fields.set(collage_field, std::exchange(layout_, {}));
}

void develop(sim::Observation& observation) {
  if (!observation.picture || !observation.fields.find(collage_field)) return;
  std::string_view layout = observation.fields.text(collage_field);
  std::array<int, 6> head{};
  sim::Picture picture{1, 1};
  if (read_numbers(layout, head) && head[0] > 0 && head[1] > 0 &&
      std::uint64_t(head[0]) * head[1] <= limits::pixels) {
    picture = {head[0], head[1]};
  }
  picture.pixels.resize(std::size_t(picture.width) * picture.height);
  const sim::Point window{std::clamp(head[2], 0, picture.width),
                          std::clamp(head[3], 0, picture.height)};
  for (int row = 0; row < window.y; ++row) {
    std::fill_n(&picture.pixels[row * picture.width], window.x, window_colour);
  }
  std::int64_t paint = most_coats * std::ssize(picture.pixels);
  for (std::array<int, 9> numbers{}; paint > 0 && read_numbers(layout, numbers);) {
    const bool is_turned = layout.starts_with('@');
    if (is_turned) layout.remove_prefix(1);
    std::array<int, 1> angle{};
    if (is_turned && !read_numbers(layout, angle)) break;
    const auto sprite = pasted_from(numbers, *observation.picture, {head[4], head[5]});
    if (!sprite) continue;
    paint -= is_turned ? draw_turned(*sprite, angle[0], window, picture)
                       : draw(*sprite, window, picture);
  }

  sim::Fields rest;
  for (const sim::Field& field : observation.fields) {
    if (field.name != collage_field) rest.set(field.name, field.value);
  }
  observation.fields = std::move(rest);
  observation.picture = std::make_shared<const sim::Picture>(std::move(picture));
}

}  // namespace replays
