#include "grading/assignments/mario/reader/composer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "grading/assignments/mario/geometry.hpp"
#include "grading/assignments/mario/reader/figure.hpp"
#include "grading/assignments/mario/reader/pixels.hpp"
#include "grading/reading/text.hpp"

namespace grading::mario {
namespace {

constexpr int fewest_shapes = 6;
constexpr int longest_part = 260;
constexpr int smallest_tile = 28;
// Above the numbers of the program's own looks.
constexpr int first_composed_look = 1 << 20;

bool is_a_shape(const scene::Node& node) {
  return node.look->role == scene::Look::Role::shape && node.opacity > 0;
}

// A letter or a mark, such as the question mark on a box.
bool is_a_sign(const scene::Node& node) {
  const std::string& text = node.look->text;
  return node.look->role == scene::Look::Role::text && text.size() <= 4 &&
         std::ranges::none_of(text, reading::is_digit);
}

// A picture that the game has drawn for itself, or a coloured label with a sign on it.
bool needs_a_name(const scene::Node& node, const scene::Scene& screen) {
  const scene::Look& look = *node.look;
  if (!look.file.empty() || look.pixels.empty() || std::min(node.width, node.height) > longest_part)
    return false;
  return look.role == scene::Look::Role::picture ||
         (is_a_sign(node) && node.y > screen.size.y / 8 && node.width <= longest_part / 2 &&
          percent_filled(look) > 60);
}

Box bounds_of(const std::vector<const scene::Node*>& shapes) {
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
  const Box whole = bounds_of(shapes);
  const Box part = outline_of(next);
  if (next.id > 0 || std::max({whole.width, whole.height, part.width, part.height}) > longest_part)
    return false;
  // An item of a scene, or a widget, is one thing with all that it paints.
  if (shapes.front()->id > 0 && grown(whole, 4).overlaps(part)) return true;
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

scene::Node Composer::sprite_of(const Shapes& shapes, std::string_view sign) {
  const scene::Look& first = *shapes.front()->look;
  const Box whole = bounds_of(shapes);
  std::set<std::string_view> colours;
  for (const scene::Node* shape : shapes) colours.insert(shape->look->file);
  std::string name;
  for (const std::string_view colour : colours) name += colour;
  name += sign;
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

scene::Node Composer::with_a_name(scene::Node node) {
  std::shared_ptr<const scene::Look>& renamed = (*renamed_)[node.look];
  if (!renamed) {
    scene::Look look = *node.look;
    look.role = scene::Look::Role::picture;
    look.file = name_by_colours(look);
    look.text.clear();
    renamed = std::make_shared<const scene::Look>(std::move(look));
  }
  node.look = renamed;
  return node;
}

const scene::Scene& Composer::compose(const scene::Scene& screen) {
  const auto is_nameless = [&](const scene::Node& node) { return needs_a_name(node, screen); };
  if (last_id_ == 0 && std::ranges::count_if(screen.nodes, is_a_shape) < fewest_shapes &&
      std::ranges::none_of(screen.nodes, is_nameless)) {
    return screen;
  }
  scene::Scene now = screen;
  now.nodes.clear();
  Shapes shapes;
  const auto finish = [&](const scene::Node* next) {
    // Further out, the host may have left some of a thing's shapes out.
    const Box watched = grown({0, 0, screen.size.x, screen.size.y}, 200);
    if (!shapes.empty() && bounds_of(shapes).overlaps(watched)) {
      const bool is_signed = next && is_a_sign(*next) && !is_nameless(*next) &&
                             overlap_deeply(bounds_of(shapes), outline_of(*next)) &&
                             bounds_of(shapes).width <= longest_part / 2;
      now.nodes.push_back(sprite_of(shapes, is_signed ? next->look->text : ""));
    }
    shapes.clear();
  };
  for (const scene::Node& node : screen.nodes) {
    if (!shapes.empty() && !(is_a_shape(node) && goes_on(shapes, node))) finish(&node);
    if (is_a_shape(node)) {
      shapes.push_back(&node);
    } else {
      now.nodes.push_back(is_nameless(node) ? with_a_name(node) : node);
    }
  }
  finish(nullptr);
  for (scene::Node& node : now.nodes) node.id = std::max(node.id, 0);
  scene::track_nodes(last_, now, last_id_);
  return last_ = std::move(now);
}

scene::Stage composed(scene::Stage stage) {
  return scene::Stage(std::make_unique<ComposedDriver>(std::move(stage)));
}

}  // namespace grading::mario
