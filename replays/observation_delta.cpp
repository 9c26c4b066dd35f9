#include "replays/observation_delta.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "replays/limits.hpp"

// A delta is a set of the bits below, then each part that it names, in their order. A list of
// changed items gives each as the step from the index before, and ends with a step of 0.
namespace replays {
namespace {

using sim::Entity;

enum Part : unsigned {
  status_part = 1,
  fields_part = 2,
  entities_part = 4,
  picture_part = 8,
  text_part = 16,
};

// The bits from 1 to 32 are the coordinates.
enum EntityPart : unsigned { attributes_part = 64, kind_part = 128 };

enum ValueCode : unsigned { number_code, false_code, true_code, text_code };
enum PixelRun : unsigned { keep_run, fill_run, literal_run };

constexpr int colour_bytes = 3;
constexpr std::uint64_t work_per_field = 32;
constexpr std::uint64_t work_per_entity = 32;

template <class SomeEntity>
auto coordinates(SomeEntity& entity) {
  return std::array{&entity.position.x, &entity.position.y, &entity.position.z,
                    &entity.size.x,     &entity.size.y,     &entity.size.z};
}

// Calls write(index) for each of `count` items that changed(index).
template <class Changed, class Write>
void write_changes(std::size_t count, io::ByteWriter& out, Changed changed, Write write) {
  std::size_t done = 0;
  for (std::size_t i = 0; i < count; ++i) {
    if (!changed(i)) continue;
    out.number(i + 1 - done);
    done = i + 1;
    write(i);
  }
  out.number(0);
}

template <class Apply>
void apply_changes(std::size_t count, io::ByteReader& in, Apply apply) {
  std::size_t done = 0;
  while (const std::size_t step = in.number_up_to(count - done)) {
    done += step;
    apply(done - 1);
  }
}

// The lengths of the start and the end that stay, then what goes between them.
void write_text(std::string_view from, std::string_view to, io::ByteWriter& out) {
  const std::size_t start = std::ranges::mismatch(from, to).in1 - from.begin();
  from.remove_prefix(start);
  to.remove_prefix(start);
  const std::size_t end =
      std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).first - from.rbegin();
  out.number(start);
  out.number(end);
  out.text(to.substr(0, to.size() - end));
}

// `from`, or a blank value if that is null or of another type.
template <class T>
T base_value(const sim::Value* from) {
  const T* value = std::get_if<T>(from);
  return value ? *value : T();
}

void write_value(const sim::Value* from, const sim::Value& to, io::ByteWriter& out) {
  if (const auto* number = std::get_if<std::int64_t>(&to)) {
    out.number(number_code);
    out.difference(base_value<std::int64_t>(from), *number);
  } else if (const auto* flag = std::get_if<bool>(&to)) {
    out.number(*flag ? true_code : false_code);
  } else {
    out.number(text_code);
    write_text(base_value<std::string>(from), std::get<std::string>(to), out);
  }
}

// How many fields keep their names, how many there now are, then those that are changed or new.
void write_fields(const sim::Fields& from, const sim::Fields& to, io::ByteWriter& out) {
  const auto old = from.begin();
  const auto now = to.begin();
  std::size_t kept = 0;
  while (kept < std::min(from.size(), to.size()) && old[kept].name == now[kept].name) ++kept;
  out.number(kept);
  out.number(to.size());
  write_changes(
      to.size(), out, [&](std::size_t i) { return i >= kept || old[i].value != now[i].value; },
      [&](std::size_t i) {
        if (i >= kept) out.text(now[i].name);
        write_value(i < kept ? &old[i].value : nullptr, now[i].value, out);
      });
}

void write_entity(const Entity& from, const Entity& to, io::ByteWriter& out) {
  const auto old = coordinates(from);
  const auto now = coordinates(to);
  unsigned parts = 0;
  for (std::size_t i = 0; i < now.size(); ++i) parts |= *old[i] != *now[i] ? 1U << i : 0;
  if (from.attributes != to.attributes) parts |= attributes_part;
  if (from.kind != to.kind) parts |= kind_part;
  out.number(parts);
  for (std::size_t i = 0; i < now.size(); ++i) {
    if (*old[i] != *now[i]) out.difference(*old[i], *now[i]);
  }
  if (parts & attributes_part) write_fields(from.attributes, to.attributes, out);
  if (parts & kind_part) out.text(to.kind);
}

// Writes where each entity was in the old list, and gives those old ones; null for one that is new.
std::vector<const Entity*> write_order(const std::vector<Entity>& from,
                                       const std::vector<Entity>& to, io::ByteWriter& out) {
  std::vector<const Entity*> sources;
  sources.reserve(to.size());
  const bool same = std::ranges::equal(from, to, {}, &Entity::id, &Entity::id);
  out.number(same ? 0 : to.size() + 1);
  if (same) {
    for (const Entity& entity : from) sources.push_back(&entity);
    return sources;
  }
  std::unordered_map<int, std::int64_t> places;
  for (std::size_t i = 0; i < from.size(); ++i) places.emplace(from[i].id, i);
  std::int64_t last_place = -1;
  int last_id = 0;
  for (const Entity& entity : to) {
    // Taken out, since a student's program may give two entities one id.
    const auto place = places.extract(entity.id);
    out.difference(last_place, place ? place.mapped() : last_place);  // No step means a new one.
    if (place) last_place = place.mapped();
    if (!place) out.difference(last_id, entity.id);
    last_id = entity.id;
    sources.push_back(place ? &from[last_place] : nullptr);
  }
  return sources;
}

void write_entities(const std::vector<Entity>& from, const std::vector<Entity>& to,
                    io::ByteWriter& out) {
  const std::vector<const Entity*> sources = write_order(from, to, out);
  const Entity blank;
  write_changes(
      to.size(), out, [&](std::size_t i) { return !sources[i] || *sources[i] != to[i]; },
      [&](std::size_t i) { write_entity(sources[i] ? *sources[i] : blank, to[i], out); });
}

// Runs of pixels that stay, that take one colour, or that are spelled out. `from` may be null.
void write_pixels(const sim::Colour* from, const std::vector<sim::Colour>& to,
                  io::ByteWriter& out) {
  const auto stays = [&](std::size_t i) { return from && from[i] == to[i]; };
  const auto starts_fill = [&](std::size_t i) {
    return i + 2 < to.size() && to[i] == to[i + 1] && to[i] == to[i + 2] && !stays(i + 1);
  };
  for (std::size_t start = 0, end = 0; start < to.size(); start = end) {
    const PixelRun run = stays(start) ? keep_run : starts_fill(start) ? fill_run : literal_run;
    const auto goes_on = [&](std::size_t i) {
      if (run == keep_run) return stays(i);
      return run == fill_run ? to[i] == to[start] : !stays(i) && !starts_fill(i);
    };
    end = start + 1;
    // Most of a sheet of sprites stays, and blocks are compared far quicker than pixels.
    constexpr std::size_t block = 256;
    while (run == keep_run && end + block <= to.size() &&
           std::equal(from + end, from + end + block, &to[end])) {
      end += block;
    }
    while (end < to.size() && goes_on(end)) ++end;
    out.number((end - start) << 2 | run);
    const std::size_t colours = run == literal_run ? end - start : run == fill_run ? 1 : 0;
    for (std::size_t i = 0; i < colours; ++i) out.little_endian(to[start + i], colour_bytes);
  }
}

void write_picture(const sim::Picture& from, const sim::Picture* to, io::ByteWriter& out) {
  out.number(to ? 1 : 0);
  if (!to) return;
  io::require(to->pixels.size() == static_cast<std::size_t>(to->width) * to->height,
              "a picture's size does not match its pixels");
  out.number(to->width);
  out.number(to->height);
  const bool same_size = from.width == to->width && from.height == to->height;
  write_pixels(same_size ? from.pixels.data() : nullptr, to->pixels, out);
}

}  // namespace

void DeltaState::write_delta(const sim::Observation& next, bool same_picture,
                             io::ByteWriter& out) const {
  unsigned parts = 0;
  if (next.status != seen_.status) parts |= status_part;
  if (next.fields != seen_.fields) parts |= fields_part;
  if (next.entities != seen_.entities) parts |= entities_part;
  if (has_picture_ != (next.picture != nullptr) ||
      (has_picture_ && !same_picture && *next.picture != canvas_)) {
    parts |= picture_part;
  }
  if (next.text != seen_.text) parts |= text_part;

  out.number(parts);
  if (parts & status_part) out.number(static_cast<unsigned>(next.status));
  if (parts & fields_part) write_fields(seen_.fields, next.fields, out);
  if (parts & entities_part) write_entities(seen_.entities, next.entities, out);
  if (parts & picture_part) write_picture(canvas_, next.picture.get(), out);
  if (parts & text_part) write_text(seen_.text, next.text, out);
}

void DeltaState::apply_delta(io::ByteReader& in) {
  const std::uint64_t parts = in.number_up_to(text_part * 2 - 1);
  if (parts & status_part) {
    seen_.status = sim::Status(in.number_up_to(static_cast<unsigned>(sim::Status::quit)));
  }
  if (parts & fields_part) apply_fields(in, seen_.fields);
  if (parts & entities_part) apply_entities(in);
  if (parts & picture_part) apply_picture(in);
  if (parts & text_part) apply_text(in, seen_.text);
}

sim::Observation DeltaState::observation(sim::Tick tick) {
  if (has_picture_ && !seen_.picture) seen_.picture = std::make_shared<sim::Picture>(canvas_);
  seen_.tick = tick;
  return seen_;
}

void DeltaState::spend(std::uint64_t work) {
  work_ += work;
  io::require(work_ <= 3 * work_per_chunk, "an observation is too large");
}

void DeltaState::apply_text(io::ByteReader& in, std::string& text) {
  const std::size_t start = in.number_up_to(text.size());
  const std::size_t end = in.number_up_to(text.size() - start);
  text.replace(start, text.size() - start - end, in.text());
  spend(text.size() / 4);
}

void DeltaState::apply_fields(io::ByteReader& in, sim::Fields& fields) {
  const std::size_t kept = in.number_up_to(fields.size());
  const std::size_t count = in.number_up_to(limits::fields, "there are more than 256 fields");
  if (kept < fields.size()) {
    sim::Fields first;
    std::for_each_n(fields.begin(), kept, [&](const sim::Field& field) {
      spend(work_per_field + field.name.size() / 4 + sim::to_text(field.value).size() / 4);
      first.set(field.name, field.value);
    });
    fields = std::move(first);
  }
  apply_changes(count, in, [&](std::size_t i) {
    const std::string_view name = i < kept ? fields.begin()[i].name : in.text();
    const sim::Value* from = i < kept ? &fields.begin()[i].value : nullptr;
    spend(work_per_field + name.size() / 4);
    const std::uint64_t code = in.number_up_to(text_code);
    if (code == number_code) {
      fields.set(name, in.difference(base_value<std::int64_t>(from)));
    } else if (code == text_code) {
      auto text = base_value<std::string>(from);
      apply_text(in, text);
      fields.set(name, std::move(text));
    } else {
      fields.set(name, code == true_code);
    }
  });
  io::require(fields.size() == count, "a list of fields is inconsistent");
}

void DeltaState::apply_order(io::ByteReader& in) {
  const std::size_t count_plus_one =
      in.number_up_to(limits::entities + 1, "there are more than 100000 entities");
  if (count_plus_one == 0) return;
  spend(count_plus_one * work_per_entity);
  std::vector<Entity> entities(count_plus_one - 1);
  std::int64_t last_place = -1;
  int last_id = 0;
  for (Entity& entity : entities) {
    const std::int64_t place = in.difference(last_place);
    if (place == last_place) {
      entity.id = static_cast<int>(in.difference(last_id));
    } else {
      io::require(place >= 0 && place < std::ssize(seen_.entities), "an entity comes from nowhere");
      std::swap(entity, seen_.entities[place]);
    }
    last_place = place;
    last_id = entity.id;
  }
  seen_.entities = std::move(entities);
}

void DeltaState::apply_entities(io::ByteReader& in) {
  apply_order(in);
  apply_changes(seen_.entities.size(), in, [&](std::size_t index) {
    Entity& entity = seen_.entities[index];
    const std::uint64_t parts = in.number_up_to(kind_part * 2 - 1);
    const auto values = coordinates(entity);
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (parts >> i & 1) *values[i] = static_cast<int>(in.difference(*values[i]));
    }
    if (parts & attributes_part) apply_fields(in, entity.attributes);
    if (parts & kind_part) entity.kind = in.text();
  });
}

void DeltaState::apply_picture(io::ByteReader& in) {
  seen_.picture.reset();
  has_picture_ = in.number_up_to(1) == 1;
  if (!has_picture_) return;
  const char* const too_large = "a picture has more pixels than 3840x2160";
  const std::uint64_t width = in.number_up_to(limits::pixels, too_large);
  const std::uint64_t height = in.number_up_to(limits::pixels, too_large);
  io::require(width * height <= limits::pixels, too_large);
  if (width * height != canvas_.pixels.size()) spend(width * height);
  canvas_.width = static_cast<int>(width);
  canvas_.height = static_cast<int>(height);
  canvas_.pixels.resize(width * height);

  const auto colour = [&] { return static_cast<sim::Colour>(in.little_endian(colour_bytes)); };
  for (auto pixel = canvas_.pixels.begin(); pixel != canvas_.pixels.end();) {
    const std::uint64_t code = in.number();
    const auto length = static_cast<std::int64_t>(code >> 2);
    const std::uint64_t run = code & 3;
    io::require(run <= literal_run && length <= canvas_.pixels.end() - pixel,
                "a picture overflows");
    if (run != keep_run) spend(length);
    if (run == fill_run) std::fill_n(pixel, length, colour());
    if (run == literal_run) std::generate_n(pixel, length, colour);
    pixel += length;
  }
}

}  // namespace replays
