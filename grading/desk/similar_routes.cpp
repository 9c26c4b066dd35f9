// Pairs of submissions that share code.
#include <thread>

#include "grading/desk/routes.hpp"
#include "grading/similar/similar.hpp"

namespace grading::desk {
namespace {

// It is made when first asked for, and again once anyone's work has changed.
std::shared_ptr<const similar::Comparison> comparison_of(Shared& shared) {
  const std::string works = shared.with_class([](const ClassView& view) {
    std::string all;
    for (const Student& student : view.students()) all += student.key + student.result.fingerprint;
    return all;
  });
  const std::lock_guard lock(shared.comparison_mutex);
  if (!shared.comparison || shared.compared_works != works) {
    const int jobs = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
    shared.comparison = std::make_shared<similar::Comparison>(
        similar::compare_class(shared.options.folder, {}, jobs));
    shared.compared_works = works;
  }
  return shared.comparison;
}

Reply get_similar(Shared& shared, const Request& /*request*/) {
  constexpr std::size_t most_pairs = 200;
  const auto comparison = comparison_of(shared);
  return json_reply(shared.with_class([&](const ClassView& view) {
    json pairs = json::array();
    for (const similar::Pair& pair : comparison->pairs()) {
      const Student* a = view.with_id(pair.a);
      const Student* b = view.with_id(pair.b);
      if (!a || !b || pairs.size() == most_pairs) continue;
      pairs.push_back({{"keys", json::array({a->key, b->key})}, {"percent", pair.percent}});
    }
    return pairs;
  }));
}

Reply get_matches(Shared& shared, const Request& request) {
  const Student a = shared.student(request["a"]);
  const Student b = shared.student(request["b"]);
  const auto passage = [](const Student& student, const similar::Lines& lines) {
    return json{{"file", student.disguise.file_name(lines.file)},
                {"first", lines.first},
                {"last", lines.last}};
  };
  json matches = json::array();
  for (const similar::Match& match : comparison_of(shared)->matches(a.result.id, b.result.id)) {
    matches.push_back(json::array({passage(a, match.a), passage(b, match.b)}));
  }
  return json_reply(matches);
}

}  // namespace

Routes similar_routes() {
  return {{"GET api/similar", get_similar}, {"GET api/matches", get_matches}};
}

}  // namespace grading::desk
