#include "grading/assignments/mario/reader/frames.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "grading/assignments/mario/geometry.hpp"
#include "grading/checks/runs.hpp"

namespace grading::mario {

void Frames::watch(const Recording& run) {
  struct Past {
    int height = 0;
    std::vector<std::string> names;
  };
  std::map<int, Past> pasts;
  const Run whole(run, 0);
  for (const sim::Observation* seen : whole.seen()) {
    for (const sim::Entity& thing : seen->entities) {
      const std::string_view name = thing.attributes.text("sprite");
      if (name.empty()) continue;
      auto& [height, names] = pasts[thing.id];
      if (!names.empty() && names.back() == name) continue;
      if (10 * std::abs(thing.size.y - height) > height) names.clear();
      height = thing.size.y;
      const auto loop = is_solid(thing) ? std::ranges::find(names, name) : names.begin();
      for (auto frame = loop; frame != names.end(); ++frame) join(*frame, std::string(name));
      names.erase(loop, names.end());
      names.emplace_back(name);
    }
  }
}

std::string Frames::name_of(const sim::Entity& thing) const {
  return first_of(std::string(thing.attributes.text("sprite")));
}

void Frames::share(std::map<std::string, std::string>& kinds) const {
  for (const auto& [name, earlier] : earlier_) {
    const auto known = kinds.find(first_of(earlier));
    if (known != kinds.end()) kinds.emplace(name, known->second);
  }
}

std::string Frames::first_of(std::string name) const {
  while (earlier_.contains(name)) name = earlier_.at(name);
  return name;
}

void Frames::join(const std::string& earlier, const std::string& later) {
  if (first_of(earlier) != first_of(later)) earlier_[first_of(later)] = first_of(earlier);
}

}  // namespace grading::mario
