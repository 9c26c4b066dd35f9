#include "grading/scene/wire.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "grading/scene/wire_columns.hpp"
#include "sim/core/text.hpp"

namespace grading::scene {
namespace {

constexpr std::size_t most_looks = 50'000;
constexpr std::size_t most_nodes = 4'000;
constexpr std::size_t most_doubts = 16;
constexpr std::string_view roles = "pstbi";
// In a recording, this stands before a class that is the toolkit's own.
constexpr std::string_view stock_sign = "::";

Look read_look(Columns& columns) {
  Look look;
  const std::string_view role = columns.text();
  if (role.size() != 1 || roles.find(role) == std::string_view::npos) garbled();
  look.role = Look::Role(role[0]);
  for (std::string* text : {&look.file, &look.type, &look.text}) {
    *text = columns.sentence();
  }
  look.width = columns.number(0);
  const std::string_view hex = columns.text();
  if (look.width == 0) return look;
  look.pixels.resize(hex.size() / 8 / look.width * look.width);
  const char* digit = hex.data();
  for (std::uint32_t& pixel : look.pixels) {
    for (const int shift : {4, 0, 12, 8, 20, 16, 28, 24}) {
      const auto code = static_cast<unsigned char>(*digit++);
      pixel |= ((code + (code >> 6) * 9U) & 15U) << shift;
    }
  }
  look.is_opaque = std::ranges::all_of(look.pixels, [](auto pixel) { return pixel >> 24 == 0xFF; });
  return look;
}

void read_details(Columns& columns, Node& node) {
  node.angle = columns.number(0, 35'999);
  node.button = columns.number(0, 1 << 30);
  node.pane = columns.number(0);
  node.is_enabled = columns.number() != 0;
  node.has_focus = columns.number() != 0;
  node.name = columns.sentence();
  node.is_covered = columns.has_more() && columns.number() != 0;
}

// Empty if they are as a host leaves them that does not give them.
std::string details_of(const Node& node) {
  std::string details = fmt::format("\t{}\t{}\t{}\t{:d}\t{:d}\t{}", node.angle, node.button,
                                    node.pane, node.is_enabled, node.has_focus, node.name);
  if (node.is_covered) details += "\t1";
  return details == "\t0\t0\t0\t1\t0\t" ? "" : details;
}

std::string line_of(const Look& look, bool with_pixels) {
  std::string line = fmt::format("l\t{}\t{}\t{}{}\t{}\t{}\t", static_cast<char>(look.role),
                                 look.file, look.has_stock_type ? stock_sign : "", look.type,
                                 look.text, with_pixels ? look.width : 0);
  if (!with_pixels) return line + '\n';
  for (const std::uint32_t pixel : look.pixels)
    line += fmt::format("{:08x}", __builtin_bswap32(pixel));
  return line + '\n';
}

}  // namespace

bool is_marked_stock(std::string_view type) {
  return type.starts_with(stock_sign);
}

void WireDecoder::add(Look look) {
  if (looks_->size() == most_looks || look.pixels.size() > pixels_left_) garbled();
  pixels_left_ -= look.pixels.size();
  if (looks_.use_count() > 1) looks_ = std::make_shared<Looks>(*looks_);
  look.number = static_cast<int>(looks_->size());
  look.has_stock_type = is_stock_(look.type);
  if (is_marked_stock(look.type)) look.type.erase(0, stock_sign.size());
  looks_->push_back(keep_ ? keep_(std::move(look)) : std::make_shared<const Look>(std::move(look)));
}

Scene WireDecoder::read(const Scene& before, const std::function<std::string()>& next_line) {
  Scene next;
  next.nodes.reserve(before.nodes.size() + 8);
  for (std::string line; (line = next_line()) != "end";) {
    Columns columns(line);
    const std::string_view kind = columns.text();
    if (kind == "w") {
      next.size = {columns.number(1), columns.number(1)};
      next.scroll_x = columns.number();
      next.has_dialog = columns.number() != 0;
    } else if (kind == "t") {
      next.title = columns.sentence();
    } else if (kind == "d") {
      if (next.doubts.size() < most_doubts) next.doubts.push_back(columns.sentence());
    } else if (kind == "c") {
      next.shortest_timer_ms = columns.number(0);
      next.is_frozen = columns.number() != 0;
    } else if (kind == "l") {
      add(read_look(columns));
    } else if (kind == "k") {
      const int first = columns.number(0);
      const int end = first + columns.number(0);
      if (end > std::ssize(before.nodes)) garbled();
      next.nodes.insert(next.nodes.end(), before.nodes.begin() + first, before.nodes.begin() + end);
    } else {
      const int id = columns.number(0, 1 << 30);
      const std::size_t look = columns.number(0);
      if (look >= looks_->size()) garbled();
      next.nodes.push_back({id, (*looks_)[look], columns.number(), columns.number(),
                            columns.number(1), columns.number(1), columns.number(0, 100)});
      if (columns.has_more()) read_details(columns, next.nodes.back());
    }
    if (next.nodes.size() > most_nodes) garbled();
  }
  return next;
}

void WireReader::read(const std::function<std::string()>& next_line) {
  Scene next = decoder_.read(scene_, next_line);
  hide_covered(next, Covers::backdrops);
  track_nodes(scene_, next, last_id_);
  scene_ = std::move(next);
}

std::string write_scenes(const std::vector<Scene>& scenes, bool with_pixels) {
  std::string text;
  std::map<const Look*, std::size_t> numbers;
  for (const Scene& scene : scenes) {
    if (scene.size.x > 0) {
      text += fmt::format("w\t{}\t{}\t{}\t{:d}\n", scene.size.x, scene.size.y, scene.scroll_x,
                          scene.has_dialog);
    }
    if (!scene.title.empty()) text += fmt::format("t\t{}\n", scene.title);
    for (const std::string& doubt : scene.doubts) text += fmt::format("d\t{}\n", doubt);
    if (scene.shortest_timer_ms != 0 || scene.is_frozen) {
      text += fmt::format("c\t{}\t{:d}\n", scene.shortest_timer_ms, scene.is_frozen);
    }
    for (const Node& node : scene.nodes) {
      const auto [number, is_new] = numbers.emplace(node.look.get(), numbers.size());
      if (is_new) text += line_of(*node.look, with_pixels);
      text += fmt::format("p\t{}\t{}\t{}\t{}\t{}\t{}\t{}{}\n", std::max(node.id, 0), number->second,
                          node.x, node.y, node.width, node.height, node.opacity, details_of(node));
    }
    text += "end\n";
  }
  return text;
}

std::vector<Scene> read_scenes(std::string_view text) {
  const std::vector<std::string_view> lines = sim::split_lines(text);
  WireReader reader(is_marked_stock);
  std::vector<Scene> scenes;
  for (auto line = lines.begin(); line != lines.end();) {
    reader.read([&] {
      if (line == lines.end()) garbled();
      return std::string(*line++);
    });
    scenes.push_back(reader.scene());
  }
  return scenes;
}

}  // namespace grading::scene
