#include "grading/assignments/mario/reader/composer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include <utility>
#include "grading/assignments/mario/geometry.hpp"

namespace grading::mario {
namespace {

constexpr int fewest_shapes = 12;
constexpr int longest_part = 260;
constexpr int smallest_tile = 28;
// Above the numbers of the program's own looks.
constexpr int first_composed_look = 1 << 20;

bool is_a_shape(const scene::Node& node) {
  return node.look->role == scene::Look::Role::shape && node.opacity > 0;
}

Box outline_of(const scene::Node& node) {
  return {node.x, node.y, node.width, node.height};
}

Box outline_of(const std::vector<const scene::Node*>& shapes) {
  Box all = outline_of(*shapes.front());
  for (const scene::Node* shape : shapes) {
    const sim::Point corner{std::min(all.x, shape->x), std::min(all.y, shape->y)};
    all = {corner.x, corner.y, std::max(all.right(), shape->x + shape->width) - corner.x,
           std::max(all.bottom(), shape->y + shape->height) - corner.y};
  }
  return all;
}

// As a brick's or a pipe's body does, and nothing round.
bool is_filled_by_one(const Box& whole, const std::vector<const scene::Node*>& shapes) {
  return std::ranges::any_of(shapes, [&](const scene::Node* shape) {
    const std::vector<std::uint32_t>& pixels = shape->look->pixels;
    const bool is_square = shape->look->is_opaque ||
                           (pixels.size() > 100 && pixels[2 * shape->look->width + 2] >> 31 != 0);
    return is_square && 10 * std::int64_t{shape->width} * shape->height >=
                            7 * std::int64_t{whole.width} * whole.height;
  });
}

class ComposedDriver final : public scene::Stage::Driver {
 public:
  explicit ComposedDriver(scene::Stage stage)
      : stage_(std::move(stage)), scene_(composer_.compose(stage_.scene())) {}

  void step(const scene::Step& step) override {
    try {
      stage_.step(step.events, step.ms);
    } catch (const Fault&) {
      // The scene has it as its `end`.
    }
    scene_ = composer_.compose(stage_.scene());
  }
  const scene::Scene& scene() const override { return scene_; }
  std::unique_ptr<Driver> fork() const override { return std::make_unique<ComposedDriver>(*this); }

 private:
  scene::Stage stage_;
  Composer composer_;
  scene::Scene scene_;
};

}  // namespace

bool Composer::goes_on(const Shapes& shapes, const scene::Node& next) {
  const Box whole = outline_of(shapes);
  const Box part = outline_of(next);
  if (next.id > 0 || std::max({whole.width, whole.height, part.width, part.height}) > longest_part)
    return false;
  const auto hash_of = [](const scene::Node& node) {
    return std::hash<std::string>()(node.look->file) + node.width * std::size_t{1'009} +
           node.height;
  };
  const std::size_t pair = hash_of(*shapes.back()) * 1'000'003 + hash_of(next);
  const bool are_tiles =
      std::min({whole.width, whole.height, part.width, part.height}) >= smallest_tile;

  if (!grown(whole, are_tiles ? -3 : 4).overlaps(part)) strangers_.insert(pair);
  return !strangers_.contains(pair);
}

scene::Node Composer::sprite_of(const Shapes& shapes) {
  const scene::Look& first = *shapes.front()->look;
  const Box whole = outline_of(shapes);
  std::set<std::string_view> colours;
  for (const scene::Node* shape : shapes) colours.insert(shape->look->file);
  std::string name;
  for (const std::string_view colour : colours) name += colour;
  const bool is_opaque = is_filled_by_one(whole, shapes);
  std::shared_ptr<const scene::Look>& look =
      (*looks_)[fmt::format("{} {} {}", name, first.type, is_opaque)];
  if (!look) {
    look = std::make_shared<const scene::Look>(
        scene::Look{.number = first_composed_look + static_cast<int>(looks_->size()),
                    .role = scene::Look::Role::shape,
                    .file = name,
                    .type = first.type,
                    .has_stock_type = first.has_stock_type,
                    .is_opaque = is_opaque});
  }
  return {shapes.front()->id,     look, whole.x, whole.y, whole.width, whole.height,
          shapes.front()->opacity};
}

const scene::Scene& Composer::compose(const scene::Scene& screen) {
  if (last_id_ == 0 && std::ranges::count_if(screen.nodes, is_a_shape) < fewest_shapes)
    return screen;
  scene::Scene now = screen;
  now.nodes.clear();
  Shapes shapes;
  const auto finish = [&] {
    // Further out, the host may have left some of a thing's shapes out.
    const Box watched = grown({0, 0, screen.size.x, screen.size.y}, 200);
    if (!shapes.empty() && outline_of(shapes).overlaps(watched))
      now.nodes.push_back(sprite_of(shapes));
    shapes.clear();
  };
  for (const scene::Node& node : screen.nodes) {
    if (!shapes.empty() && !(is_a_shape(node) && goes_on(shapes, node))) finish();
    if (is_a_shape(node)) {
      shapes.push_back(&node);
    } else {
      now.nodes.push_back(node);
    }
  }
  finish();
  for (scene::Node& node : now.nodes) node.id = std::max(node.id, 0);
  scene::track_nodes(last_, now, last_id_);
  return last_ = std::move(now);
}

scene::Stage composed(scene::Stage stage) {
  return scene::Stage(std::make_unique<ComposedDriver>(std::move(stage)));
}

}  // namespace grading::mario
