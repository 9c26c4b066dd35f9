#include "grading/assignments/geometry/reader/progress.hpp"

#include <algorithm>

#include "grading/reading/labels.hpp"

namespace grading::geometry {
namespace {

constexpr std::size_t longest_plain_ending = 40;
constexpr int percent_of_a_veil = 40;

// What could dim a scene besides the screen: its lamps and colours, what hangs before the camera,
// and changes that the host does not show. Each is greater where it may be darker.
std::array<int, 3> lighting_of(const World& world) {
  const Body* camera = camera_in(world);
  int brightest = 0;
  int before_the_camera = 0;
  for (const auto& [id, body] : world.bodies) {
    if (!is_seen(*body)) continue;
    before_the_camera += camera && is_below(world, *body, camera->id);
    const sim::Colour colour = body->colour;
    if (!body->has(Body::solid) || body->has(Body::weight)) continue;
    brightest = std::max(brightest,
                         static_cast<int>((colour >> 16) + (colour >> 8 & 255) + (colour & 255)));
  }
  return {-world.light - brightest, before_the_camera, world.unshown_changes};
}

}  // namespace

void Progress::note_causes(const Part& part, const View& view) {
  if (view.scene != "play") return;
  for (const Thing& pickup : pickups_) {
    const int margin = part.player.width() / 2;
    Block reach = pickup.box.widened(margin);
    reach.low.y -= margin;
    reach.high.y += margin;
    if (part.number == 2 && view.has_player && reach.overlaps(view.player)) {
      last_cause_ms_[Status::lost] = now_ms_;
    } else if (std::ranges::count(view.pickups, pickup.id, &Thing::id) == 0) {
      last_cause_ms_[Status::won] = now_ms_;
    }
  }
  pickups_ = view.pickups;
}

// One text may serve for several endings, and then the last cause tells them apart.
Status Progress::meaning_of(const Node& text, const Part& part, const reading::Words& words) const {
  std::pair best{-2, Status::playing};
  for (const auto& [status, ending] : part.endings) {
    if (!ending.messages.contains(wording_of(text))) continue;
    const auto cause = last_cause_ms_.find(status);
    best = std::max(best, {cause == last_cause_ms_.end() ? -1 : cause->second, status});
  }
  if (best.second != Status::playing || text.look->text.size() > longest_plain_ending) {
    return best.second;
  }
  const reading::Outcome outcome = reading::outcome_in(text.look->text, words);
  return outcome == reading::Outcome::won    ? Status::won
         : outcome == reading::Outcome::lost ? Status::lost
                                             : Status::playing;
}

// Only now does it show that the round had ended, as long ago as such an ending takes.
void Progress::read_silent_ending(const Part& part, Reading& reading) {
  for (const Status status : {Status::quit, Status::lost, Status::won}) {
    const auto ending = part.endings.find(status);
    const int ms = ending == part.endings.end() ? -1 : ending->second.silent_ms.value_or(-1);
    const auto cause = last_cause_ms_.find(status);
    // With no delay, the scene is gone before the touch or the hit can be seen.
    const bool may_be_unseen = status == Status::won && ms < sure_ms;
    const int patience_ms = ms + (status == Status::won ? loading_ms : 1'000);
    const bool has_cause = cause != last_cause_ms_.end() && now_ms_ - cause->second <= patience_ms;
    if (ms < 0 || (!has_cause && !may_be_unseen)) continue;
    status_ = status;
    reading.seen.fields.set(unseen_ending_ms, ms);
    return;
  }
}

void Progress::read_dimming(const Part& part, const Scene& scene, bool has_world,
                            Reading& reading) const {
  bool is_dimmed = false;
  bool may_be = status_ != Status::playing &&
                !std::ranges::equal(lighting_of(*scene.world), usual_lighting_, std::less_equal());
  for (const Node& node : scene.nodes) {
    const auto usual = part.usual_veils.find(node.name);
    if (node.opacity <= (usual == part.usual_veils.end() ? 0 : usual->second) + 3) continue;
    const int covered = percent_covered_by(node, scene);
    const bool is_picture = node.look->role == scene::Look::Role::picture;
    is_dimmed |= has_world && covered >= percent_of_a_veil && node.opacity < 98;
    may_be |= covered > 0 && (is_picture || node.opacity < 98);
  }
  reading.seen.fields.set("dimmed", is_dimmed);
  if (is_dimmed || !may_be) return;
  reading.doubts.push_back(
      {"The scene may be dimmed in a way of its own.", doubted::dimming, true});
}

void Progress::read(const Part& part, const Menu& menu, const Scene& scene, bool leaves,
                    const reading::Words& words, Reading& reading) {
  sim::Fields& fields = reading.seen.fields;
  const bool is_menu = fields.text("scene") == "menu";
  const bool is_in_play = fields.text("scene") == "play";
  const bool is_another_round = !is_in_play && part.player.find_in(*scene.world);
  note_causes(part, View(reading.seen));
  std::string message;
  for (const Node* text : texts_on(scene)) {
    if ((is_menu ? menu.texts : part.usual_texts).contains(wording_of(*text))) continue;
    if (is_menu) {
      reading.doubts.push_back({"The menu has a new text.", doubted::message});
    } else if (!is_another_round) {
      message += (message.empty() ? "" : " ") + text->look->text;
      if (status_ == Status::playing) status_ = meaning_of(*text, part, words);
    }
  }
  if (leaves && status_ == Status::playing) read_silent_ending(part, reading);
  if (!is_menu && status_ != Status::playing && (is_in_play || !message.empty())) {
    fields.set("scene", std::string("message"));
  }
  reading.seen.status = status_;
  fields.set("message", message);
  if (part.counter) {
    const std::map<std::string, int> numbers = numbers_on(scene);
    if (is_in_play && numbers.contains(*part.counter)) count_ = numbers.at(*part.counter);
    fields.set("collected", count_);
  }
  if (status_ == Status::playing) usual_lighting_ = lighting_of(*scene.world);
  if (is_menu) return;
  read_dimming(part, scene, is_in_play, reading);
  if (status_ != Status::playing && !buttons_on(scene).empty()) {
    reading.doubts.push_back({"A button may lead back to the menu.", doubted::way_back, true});
  }
  const auto is_new_picture = [&](const Node& node) {
    return node.look->role == scene::Look::Role::picture && node.opacity > 0 &&
           (!part.usual_veils.contains(node.name) || part.usual_veils.at(node.name) == 0);
  };
  if (std::ranges::any_of(scene.nodes, is_new_picture)) {
    reading.doubts.push_back({"A picture on the screen may be a message."});
  }
}

}  // namespace grading::geometry
