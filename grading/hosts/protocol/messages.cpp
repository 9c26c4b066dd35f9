#include "grading/hosts/protocol/messages.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <unordered_map>
#include <unordered_set>

#include "io/json.hpp"
#include "replays/limits.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::protocol {
namespace {

using Parsed = nlohmann::json;
using io::Json;
using sim::InputError;

// Small enough that a judge can add and subtract them, or multiply two coordinates.
constexpr double largest_coordinate = 1e8;
constexpr double largest_number = 1e15;
// Leaves room for those that Playgrade and its scenarios add.
constexpr std::size_t most_fields = replays::limits::fields / 2;

Parsed parse(std::string_view line) {
  if (line.size() > longest_line) throw InputError("a line is longer than 1 MiB");
  try {
    Parsed parsed = sim::is_utf8(line) ? Parsed::parse(line) : Parsed::parse(sim::as_utf8(line));
    if (parsed.is_object()) return parsed;
  } catch (const Parsed::parse_error& error) {
    const std::size_t near = std::min(line.size(), error.byte - std::min(error.byte, size_t{20}));
    throw InputError(fmt::format("broken JSON at byte {}, near {}", error.byte,
                                 sim::excerpt(line.substr(near))));
  } catch (const Parsed::out_of_range&) {
    throw InputError("a number is too large");
  }
  throw InputError("not a JSON object: " + sim::excerpt(line));
}

// Null counts as missing.
const Parsed* find(const Parsed& object, const char* name) {
  const auto found = object.find(name);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

const Parsed& require(const Parsed& object, const char* name) {
  if (const Parsed* found = find(object, name)) return *found;
  throw InputError(fmt::format("\"{}\" is missing", name));
}

void require_type(bool is_right, std::string_view name, std::string_view type) {
  if (!is_right) throw InputError(fmt::format("\"{}\" must be {}", sim::printable(name), type));
}

std::int64_t number(const Parsed& value, std::string_view name, double largest = largest_number) {
  require_type(value.is_number(), name, "a number");
  return std::llround(std::clamp(value.get<double>(), -largest, largest));
}

int id_number(const Parsed& value) {
  const std::int64_t id = number(value, "id");
  require_type(id == static_cast<int>(id), "id", "a 32-bit number");
  return static_cast<int>(id);
}

const std::string& text(const Parsed& value, std::string_view name) {
  require_type(value.is_string(), name, "text");
  return value.get_ref<const std::string&>();
}

std::string text_or_empty(const Parsed& object, const char* name) {
  const Parsed* found = find(object, name);
  return found ? text(*found, name) : std::string();
}

const Parsed::array_t& list_or_empty(const Parsed& object, const char* name) {
  static const Parsed::array_t empty;
  const Parsed* found = find(object, name);
  if (!found) return empty;
  require_type(found->is_array(), name, "an array");
  return found->get_ref<const Parsed::array_t&>();
}

sim::Vector3 vector_or_zero(const Parsed& object, const char* name) {
  if (!find(object, name)) return {};
  const Parsed::array_t& list = list_or_empty(object, name);
  require_type(list.size() == 2 || list.size() == 3, name, "two or three numbers");
  const auto at = [&](std::size_t index) {
    return index < list.size() ? static_cast<int>(number(list[index], name, largest_coordinate))
                               : 0;
  };
  return {at(0), at(1), at(2)};
}

sim::Fields fields_or_empty(const Parsed& object, const char* name) {
  sim::Fields fields;
  const Parsed* found = find(object, name);
  if (!found) return fields;
  require_type(found->is_object(), name, "an object");
  if (found->size() > most_fields) {
    throw InputError(fmt::format("\"{}\" has more than {} values", name, most_fields));
  }
  for (const auto& [key, value] : found->get_ref<const Parsed::object_t&>()) {
    // A replay shows Playgrade's own findings under these names.
    if (value.is_null() || key == "fault" || key == "fault_detail" || key == "unemulated") continue;
    require_type(value.is_primitive(), key, "a number, text, true or false");
    if (value.is_number()) fields.set(key, number(value, key));
    if (value.is_boolean()) fields.set(key, value.get<bool>());
    if (value.is_string()) fields.set(key, text(value, key));
  }
  return fields;
}

void require_version(const Parsed& message, const char* name) {
  const std::int64_t found = number(require(message, name), name);
  if (found != version) {
    throw InputError(
        fmt::format("version {} of the protocol is unknown; this is version {}", found, version));
  }
}

using EntitiesById = std::unordered_map<int, const sim::Entity*>;

EntitiesById by_id(const sim::Observation& observation) {
  EntitiesById entities(observation.entities.size());
  for (const sim::Entity& entity : observation.entities) entities[entity.id] = &entity;
  return entities;
}

sim::Entity read_entity(const Parsed& item, const EntitiesById& earlier) {
  if (item.is_number()) {
    const auto found = earlier.find(id_number(item));
    if (found != earlier.end()) return *found->second;
    throw InputError(fmt::format("entity {} was not in the last reply", id_number(item)));
  }
  require_type(item.is_object(), "entities", "objects or ids");
  return {id_number(require(item, "id")), text(require(item, "kind"), "kind"),
          vector_or_zero(item, "position"), vector_or_zero(item, "size"),
          fields_or_empty(item, "attributes")};
}

sim::Status read_status(const Parsed& reply) {
  const Parsed* status = find(reply, "status");
  if (!status) return sim::Status::playing;
  const std::vector<std::string_view> names{"playing", "won", "lost", "quit"};
  const std::string& name = text(*status, "status");
  if (const auto index = sim::index_of(names, name)) return static_cast<sim::Status>(*index);
  throw InputError(sim::unknown_name("status", name, names));
}

Start read_start(const Parsed& request) {
  require_version(request, "protocol");
  Start start{.game = text(require(request, "game"), "game"),
              .settings = fields_or_empty(request, "settings")};
  if (const Parsed* seed = find(request, "seed")) {
    require_type(seed->is_number_unsigned(), "seed", "a whole number, 0 or more");
    start.seed = seed->get<std::uint64_t>();
  }
  if (const Parsed* level = find(request, "level")) start.level = text(*level, "level");
  return start;
}

Step read_step(const Parsed& request, const sim::GameInfo& game, UnknownKeys unknown_keys) {
  Step step{.ticks = number(require(request, "ticks"), "ticks")};
  require_type(step.ticks >= 1 && step.ticks <= longest_step, "ticks",
               fmt::format("from 1 to {}", longest_step));
  for (const Parsed& key : list_or_empty(request, "keys")) {
    const std::string& name = text(key, "keys");
    if (unknown_keys == UnknownKeys::ignored && !sim::index_of(game.keys, name)) continue;
    step.input.keys |= game.key(name);
  }
  if (find(request, "click")) {
    const sim::Vector3 point = vector_or_zero(request, "click");
    step.input.click = sim::Point{point.x, point.y};
  }
  step.input.text = text_or_empty(request, "text");
  step.input.data = text_or_empty(request, "data");
  return step;
}

Json json_of(sim::Vector3 vector) {
  return vector.z == 0 ? Json::array({vector.x, vector.y})
                       : Json::array({vector.x, vector.y, vector.z});
}

// A script's taps are timed by Playgrade, so their settings are none of the program's business.
sim::Fields staged_settings(const sim::Setup& setup) {
  sim::Fields staged;
  for (const sim::Field& setting : setup.settings.changed_values()) {
    if (setting.name != "tap_ms" && setting.name != "tap_period_ms") {
      staged.set(setting.name, setting.value);
    }
  }
  return staged;
}

}  // namespace

std::vector<std::string> staged_in(const sim::Setup& setup) {
  std::vector<std::string> names;
  if (setup.level) names.emplace_back("level");
  for (const sim::Field& setting : staged_settings(setup)) names.push_back(setting.name);
  return names;
}

sim::Setup setup_of(const Start& start, const sim::GameInfo& game) {
  if (start.game != game.name) {
    throw InputError(fmt::format("the game is {}, not {}", game.name, sim::excerpt(start.game)));
  }
  sim::Setup setup = game.setup(start.seed);
  for (const sim::Field& setting : start.settings) {
    setup.settings.set(setting.name, sim::to_text(setting.value));
  }
  if (start.level) {
    if (!game.read_level) throw InputError(fmt::format("{} takes no level", game.name));
    setup.level = game.read_level(*start.level, "level", 1);
  }
  return setup;
}

std::variant<Start, Step> read_request(std::string_view line, const sim::GameInfo& game,
                                       UnknownKeys unknown_keys) {
  const Parsed request = parse(line);
  const std::string& action = text(require(request, "do"), "do");
  if (action == "start") return read_start(request);
  if (action == "step") return read_step(request, game, unknown_keys);
  throw InputError(sim::unknown_name("request", action, {"start", "step"}));
}

std::string start_line(const sim::GameInfo& game, const sim::Setup& setup) {
  Json line = Json::object({{"do", "start"},
                            {"protocol", version},
                            {"game", game.name},
                            {"seed", setup.seed},
                            {"tick_ms", game.tick_ms}});
  const sim::Fields settings = staged_settings(setup);
  if (!settings.empty()) line.set("settings", settings);
  if (setup.level) line.set("level", setup.level->text);
  return line.dump_line();
}

std::string step_line(const sim::GameInfo& game, const Step& step) {
  const sim::Input& input = step.input;
  Json line = Json::object({{"do", "step"}, {"ticks", step.ticks}});
  std::vector<std::string_view> keys;
  for (int index = 0; index < std::ssize(game.keys); ++index) {
    if (input.keys & sim::key_bit(index)) keys.push_back(game.keys[index]);
  }
  if (!keys.empty()) line.set("keys", Json::array_of(keys));
  if (input.click) line.set("click", Json::array({input.click->x, input.click->y}));
  if (!input.text.empty()) line.set("text", input.text);
  if (!input.data.empty()) line.set("data", input.data);
  return line.dump_line();
}

std::optional<std::string_view> message_in(std::string_view line) {
  // A debug print with no newline of its own stands before the message.
  constexpr std::string_view name = "\"playgrade\"";
  for (std::size_t at = 0; (at = line.find(name, at)) != std::string_view::npos; ++at) {
    const std::size_t before = line.substr(0, at).find_last_not_of(' ');
    if (before != std::string_view::npos && line[before] == '{') return line.substr(before);
  }
  // Some JSON libraries choose the order of an object's members.
  if (line.starts_with('{') && line.find("\"playgrade\":") != std::string_view::npos) return line;
  return std::nullopt;
}

std::string greeting_line(const Greeting& greeting) {
  return Json::object({{"playgrade", version},
                       {"takes", Json::array_of(greeting.takes)},
                       {"reusable", greeting.reusable}})
      .dump_line();
}

Greeting read_greeting(std::string_view message) {
  const Parsed parsed = parse(message);
  require_version(parsed, "playgrade");
  Greeting greeting;
  for (const Parsed& name : list_or_empty(parsed, "takes")) {
    greeting.takes.push_back(text(name, "takes"));
  }
  if (const Parsed* reusable = find(parsed, "reusable")) {
    require_type(reusable->is_boolean(), "reusable", "true or false");
    greeting.reusable = reusable->get<bool>();
  }
  return greeting;
}

std::string reply_line(const sim::Observation& observation, const sim::Observation& before) {
  const EntitiesById earlier = by_id(before);
  Json entities = Json::array();
  for (const sim::Entity& entity : observation.entities) {
    const auto found = earlier.find(entity.id);
    if (found != earlier.end() && *found->second == entity) {
      entities.push(entity.id);
      continue;
    }
    Json item = Json::object({{"id", entity.id},
                              {"kind", entity.kind},
                              {"position", json_of(entity.position)},
                              {"size", json_of(entity.size)}});
    if (!entity.attributes.empty()) item.set("attributes", entity.attributes);
    entities.push(std::move(item));
  }
  Json line = Json::object({{"playgrade", version},
                            {"tick", observation.tick},
                            {"status", sim::to_text(observation.status)},
                            {"fields", observation.fields}});
  line.set("entities", std::move(entities));
  if (!observation.text.empty()) line.set("text", observation.text);
  return line.dump_line();
}

sim::Observation read_reply(std::string_view message, const sim::Observation& before) {
  const Parsed reply = parse(message);
  require_version(reply, "playgrade");
  sim::Observation observation{.tick = number(require(reply, "tick"), "tick"),
                               .status = read_status(reply),
                               .fields = fields_or_empty(reply, "fields"),
                               .text = text_or_empty(reply, "text")};
  const Parsed::array_t& items = list_or_empty(reply, "entities");
  if (items.size() > most_entities) {
    throw InputError(fmt::format("more than {} entities", most_entities));
  }
  const EntitiesById earlier = by_id(before);
  std::unordered_set<int> ids(items.size());
  observation.entities.reserve(items.size());
  for (const Parsed& item : items) {
    const int id = observation.entities.emplace_back(read_entity(item, earlier)).id;
    if (!ids.insert(id).second) throw InputError(fmt::format("two entities have the id {}", id));
  }
  return observation;
}

std::size_t weight_of(const sim::Observation& observation) {
  const auto of_fields = [](const sim::Fields& fields) {
    std::size_t bytes = 0;
    for (const sim::Field& field : fields) {
      const auto* text = std::get_if<std::string>(&field.value);
      bytes += sizeof field + field.name.size() + (text ? text->size() : 0);
    }
    return bytes;
  };
  std::size_t bytes = sizeof observation + observation.text.size() + of_fields(observation.fields);
  for (const sim::Entity& entity : observation.entities) {
    bytes += sizeof entity + entity.kind.size() + of_fields(entity.attributes);
  }
  return bytes;
}

}  // namespace grading::protocol
