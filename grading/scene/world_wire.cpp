#include "grading/scene/world_wire.hpp"

#include "grading/scene/wire_columns.hpp"

namespace grading::scene {
namespace {

constexpr std::size_t most_bodies = 10'000;
constexpr std::size_t most_variables = 1'000;
constexpr int deepest_body = 1'000;
constexpr int highest_id = 1 << 30;
constexpr int furthest = 100'000'000;

sim::Vector3 read_vector(Columns& columns) {
  return {columns.number(-furthest, furthest), columns.number(-furthest, furthest),
          columns.number(-furthest, furthest)};
}

Body read_body(Columns& columns) {
  return {.id = columns.number(1, highest_id),
          .parent = columns.number(0, highest_id),
          .traits = columns.number(0),
          .shape = columns.sentence(),
          .colour = static_cast<sim::Colour>(columns.number(0, 0xFF'FFFF)),
          .position = read_vector(columns),
          .scale = read_vector(columns),
          .rotation = {columns.number(), columns.number(), columns.number(), columns.number()},
          .middle = read_vector(columns),
          .extent = read_vector(columns),
          .name = columns.sentence(),
          .tag = columns.sentence(),
          .doubt = columns.sentence()};
}

}  // namespace

World read_world(const World& before, const std::function<std::string()>& next_line) {
  World next{.bodies = before.bodies, .variables = before.variables};
  std::map<std::string, int> variables;
  for (std::string line; (line = next_line()) != "end";) {
    Columns columns(line);
    const std::string_view kind = columns.text();
    if (kind == "s") {
      next.level = columns.sentence();
      next.loads = columns.number(0);
      next.sky = columns.number(-1, 0xFF'FFFF);
      next.field_of_view = columns.number(1, 179);
      next.light = columns.number(0);
      next.unshown_changes = columns.number(0);
      next.error = columns.sentence();
    } else if (kind == "b") {
      auto body = std::make_shared<const Body>(read_body(columns));
      // A parent is sent before its children, so this keeps any from being its own ancestor.
      if (body->parent != 0 && !next.find(body->parent)) garbled();
      int depth = 0;
      for (const Body* above = body.get(); above; above = next.find(above->parent)) {
        if (above->parent == body->id || ++depth > deepest_body) garbled();
      }
      next.bodies[body->id] = std::move(body);
    } else if (kind == "x") {
      next.bodies.erase(columns.number(1, highest_id));
    } else if (kind == "v") {
      const std::string name = columns.sentence();
      if (variables.size() < most_variables) variables[name] = columns.number();
    } else if (kind == "f") {
      next.is_whole = false;
    } else {
      garbled();
    }
    if (next.bodies.size() > most_bodies) garbled();
  }
  if (!next.variables || next.loads != before.loads) {
    next.variables = std::make_shared<const std::map<std::string, int>>(std::move(variables));
  }
  return next;
}

}  // namespace grading::scene
