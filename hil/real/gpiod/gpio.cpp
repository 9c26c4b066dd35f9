// libgpiod 1.6 and 2.x share a header's name and little else, so each has its half of this file.
#include "hil/real/gpio.hpp"

#include <gpiod.h>

#include <cerrno>
#include <system_error>

namespace hil::gpio {
namespace {

void check(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

template <class T>
Owned<T> own(T* made, void (*destroy)(T*)) {
  check(made != nullptr);
  return {made, destroy};
}

Owned<gpiod_chip> open_chip(const std::string& path) {
  return own(gpiod_chip_open(path.c_str()), gpiod_chip_close);
}

}  // namespace

#if PLAYGRADE_GPIOD_MAJOR == 1

std::string library_version() {
  return gpiod_version_string();
}

Chip read_chip(const std::string& path) {
  const auto chip = open_chip(path);
  return {path, gpiod_chip_label(chip.get()), gpiod_chip_num_lines(chip.get())};
}

std::string holder_of(const std::string& chip_path, unsigned offset) {
  const auto chip = open_chip(chip_path);
  gpiod_line* line = gpiod_chip_get_line(chip.get(), offset);
  check(line != nullptr);
  const char* holder = gpiod_line_consumer(line);
  return holder ? holder : "";
}

struct Line::Request {
  Owned<gpiod_chip> chip;  // Closing it releases the line.
  gpiod_line* line = nullptr;
};

Line::Line(const std::string& chip_path, unsigned offset, Mode mode, const std::string& holder)
    : request_(new Request{open_chip(chip_path)}) {
  request_->line = gpiod_chip_get_line(request_->chip.get(), offset);
  check(request_->line != nullptr);
  gpiod_line_request_config config{holder.c_str(), GPIOD_LINE_REQUEST_DIRECTION_OUTPUT, 0};
  if (mode == Mode::input) config.request_type = GPIOD_LINE_REQUEST_DIRECTION_INPUT;
  if (mode == Mode::edges) config.request_type = GPIOD_LINE_REQUEST_EVENT_BOTH_EDGES;
  if (mode == Mode::open_drain)
    config.flags = GPIOD_LINE_REQUEST_FLAG_OPEN_DRAIN | GPIOD_LINE_REQUEST_FLAG_ACTIVE_LOW;
  check(gpiod_line_request(request_->line, &config, 0) == 0);
}

bool Line::set(bool active) noexcept {
  return gpiod_line_set_value(request_->line, active ? 1 : 0) == 0;
}

bool Line::is_high() {
  const int value = gpiod_line_get_value(request_->line);
  check(value >= 0);
  return value == 1;
}

// The kernel keeps 16 events and silently drops any after them, so a full queue is the only sign.
Edges Line::read_edges() {
  const timespec no_wait{};
  const int waiting = gpiod_line_event_wait(request_->line, &no_wait);
  check(waiting >= 0);
  if (waiting == 0) return {};
  std::array<gpiod_line_event, 16> events{};
  const int count = gpiod_line_event_read_multiple(request_->line, events.data(), events.size());
  check(count >= 0);
  Edges edges{.overflowed = count == std::ssize(events)};
  for (int i = 0; i < count; ++i)
    edges.times.push_back(std::chrono::seconds(events[i].ts.tv_sec) + Time(events[i].ts.tv_nsec));
  return edges;
}

#else

constexpr std::size_t most_events = 1024;

std::string library_version() {
  return gpiod_api_version();
}

Chip read_chip(const std::string& path) {
  const auto info = own(gpiod_chip_get_info(open_chip(path).get()), gpiod_chip_info_free);
  return {path, gpiod_chip_info_get_label(info.get()),
          static_cast<unsigned>(gpiod_chip_info_get_num_lines(info.get()))};
}

std::string holder_of(const std::string& chip_path, unsigned offset) {
  const auto info =
      own(gpiod_chip_get_line_info(open_chip(chip_path).get(), offset), gpiod_line_info_free);
  const char* holder = gpiod_line_info_get_consumer(info.get());
  return holder ? holder : "";
}

struct Line::Request {
  Owned<gpiod_line_request> lines;
  Owned<gpiod_edge_event_buffer> events;
  unsigned offset = 0;
  unsigned long last_number = 0;
};

Line::Line(const std::string& chip_path, unsigned offset, Mode mode, const std::string& holder) {
  const auto settings = own(gpiod_line_settings_new(), gpiod_line_settings_free);
  if (mode == Mode::edges) {
    check(gpiod_line_settings_set_edge_detection(settings.get(), GPIOD_LINE_EDGE_BOTH) == 0);
  }
  if (mode == Mode::edges || mode == Mode::input) {
    check(gpiod_line_settings_set_direction(settings.get(), GPIOD_LINE_DIRECTION_INPUT) == 0);
  } else {
    check(gpiod_line_settings_set_direction(settings.get(), GPIOD_LINE_DIRECTION_OUTPUT) == 0);
    check(gpiod_line_settings_set_output_value(settings.get(), GPIOD_LINE_VALUE_INACTIVE) == 0);
  }
  if (mode == Mode::open_drain) {
    check(gpiod_line_settings_set_drive(settings.get(), GPIOD_LINE_DRIVE_OPEN_DRAIN) == 0);
    gpiod_line_settings_set_active_low(settings.get(), true);
  }
  const auto lines = own(gpiod_line_config_new(), gpiod_line_config_free);
  check(gpiod_line_config_add_line_settings(lines.get(), &offset, 1, settings.get()) == 0);
  const auto config = own(gpiod_request_config_new(), gpiod_request_config_free);
  gpiod_request_config_set_consumer(config.get(), holder.c_str());
  gpiod_request_config_set_event_buffer_size(config.get(), most_events);

  const auto chip = open_chip(chip_path);
  request_ = std::make_unique<Request>(
      own(gpiod_chip_request_lines(chip.get(), config.get(), lines.get()),
          gpiod_line_request_release),
      own(gpiod_edge_event_buffer_new(most_events), gpiod_edge_event_buffer_free), offset);
}

bool Line::set(bool active) noexcept {
  return gpiod_line_request_set_value(
             request_->lines.get(), request_->offset,
             active ? GPIOD_LINE_VALUE_ACTIVE : GPIOD_LINE_VALUE_INACTIVE) == 0;
}

bool Line::is_high() {
  const gpiod_line_value value =
      gpiod_line_request_get_value(request_->lines.get(), request_->offset);
  check(value != GPIOD_LINE_VALUE_ERROR);
  return value == GPIOD_LINE_VALUE_ACTIVE;
}

// A full queue drops its oldest events, which leaves a gap in their numbers.
Edges Line::read_edges() {
  const int waiting = gpiod_line_request_wait_edge_events(request_->lines.get(), 0);
  check(waiting >= 0);
  if (waiting == 0) return {};
  const int count = gpiod_line_request_read_edge_events(request_->lines.get(),
                                                        request_->events.get(), most_events);
  check(count >= 0);
  Edges edges;
  for (int i = 0; i < count; ++i) {
    gpiod_edge_event* event = gpiod_edge_event_buffer_get_event(request_->events.get(), i);
    const unsigned long number = gpiod_edge_event_get_line_seqno(event);
    edges.overflowed |= number != request_->last_number + 1;
    request_->last_number = number;
    edges.times.emplace_back(gpiod_edge_event_get_timestamp_ns(event));
  }
  return edges;
}

#endif

Line::~Line() = default;

}  // namespace hil::gpio
