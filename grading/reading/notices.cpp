#include "grading/reading/notices.hpp"

#include "grading/reading/text.hpp"

namespace grading::reading {

Notices notices_on(const scene::Scene& scene, const std::set<int>& ignored) {
  constexpr int narrowest_banner = 100;
  Notices notices{spaced(scene.title)};
  for (const scene::Node& node : scene.nodes) {
    if (node.button != 0 || !scene.shows(node) || ignored.contains(node.id)) continue;
    const scene::Look& look = *node.look;
    if (look.role == scene::Look::Role::text) notices.push_back(spaced(look.text));
    if (look.role == scene::Look::Role::picture && node.width >= narrowest_banner) {
      notices.push_back(look.file.empty() ? "a picture" : spaced(stem_of(look.file)));
    }
  }
  std::erase(notices, "");
  return notices;
}

std::string news_in(const Notices& notices, const std::set<std::string>& usual) {
  std::string news;
  for (const std::string& notice : notices) {
    if (!usual.contains(notice)) news += (news.empty() ? "" : " ") + notice;
  }
  return news;
}

}  // namespace grading::reading
