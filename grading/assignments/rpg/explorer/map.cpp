#include "grading/assignments/rpg/explorer/map.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

namespace grading::rpg {
namespace {

using FileKind = scene::FileUse::Kind;

// A duel that fights itself may pause at every blow.
constexpr int most_steps_between_choices = 500;
constexpr int most_repeats_of_a_page = 4;

// The file that the run has written last, in each way that a game may want it named.
std::vector<std::string> names_of_the_save(const Node& node) {
  for (const Node* earlier = &node; earlier; earlier = earlier->parent) {
    for (const auto& [kind, path] : earlier->files) {
      const std::filesystem::path file = path;
      if (kind == FileKind::written) return {file.filename(), file.stem(), path};
    }
  }
  return {};
}

}  // namespace

bool Node::uses_a_file(FileKind kind) const {
  return std::ranges::count(files, kind, &scene::FileUse::kind) > 0;
}

const std::vector<Option>& Node::options() const {
  static const std::vector<Option> none;
  return prompt ? prompt->options : none;
}

bool Node::offers(std::string_view meaning, const Words& words) const {
  return std::ranges::any_of(
      options(), [&](const Option& one) { return words.meaning_of(one.label) == meaning; });
}

Path path_to(const Node& to, const Node* from) {
  Path path;
  for (const Node* node = &to; node && node != from; node = node->parent) path.push_back(node);
  std::ranges::reverse(path);
  return path;
}

const Node& Map::start(std::uint64_t seed) {
  return arrive({}, spots_.start(seed));
}

const Node& Map::choose(const Node& node, const Option& option) {
  const Spot* spot = node.spot;
  for (const std::string& key : option.moves) spot = &spots_.after(*spot, key);
  Node next{
      .parent = &node, .choice = option, .hero_type = node.hero_type, .depth = node.depth + 1};
  if (next.hero_type.empty() && words_.has(option.label, "type") &&
      !(node.prompt && words_.has(node.prompt->question, "foe")))
    next.hero_type = option.label;
  return arrive(std::move(next), spots_.after(*spot, option.key));
}

const Node* Map::choose_again(const Node& node, const Option& earlier) {
  const std::vector<Option>& options = node.options();
  const std::string label = without_digits(earlier.label);
  const auto is_alike = [&](const Option& one) { return without_digits(one.label) == label; };
  auto found = std::ranges::find_if(
      options, [&](const Option& one) { return is_alike(one) && one.key == earlier.key; });
  if (found == options.end() && !label.empty()) found = std::ranges::find_if(options, is_alike);
  return found == options.end() ? nullptr : &choose(node, *found);
}

const Node* Map::follow(const Node& from, const Path& earlier) {
  const Node* node = &from;
  for (const Node* step : earlier) {
    if (node && step->parent)
      node = step->is_a_restart ? &restart(*node) : choose_again(*node, step->choice);
  }
  return node;
}

const Node& Map::restart(const Node& node) {
  return arrive(
      {.parent = &node, .is_a_restart = true, .hero_type = node.hero_type, .depth = node.depth + 1},
      spots_.restarted(*node.spot));
}

std::string Map::heading_of(const Node& node) const {
  if (!goes_by_headings_) return {};
  // The very last line may be the question under the menu.
  std::string heading;
  for (auto line = node.lines.end() - std::min<std::ptrdiff_t>(std::ssize(node.lines), 2);
       line != node.lines.end(); ++line)
    heading += without_digits(line->text) + '\n';
  return heading;
}

void Map::learn_route(std::uint64_t seed, const std::vector<std::string>& lines) {
  const Spot* spot = &spots_.start(seed);
  for (const std::string& line : lines) {
    if (spot->has_ended() || spots_.steps() > most_steps / 4) return;
    if (!words_.has(spot->question(), "name")) prompts_.learn(*spot, line);
    spot = &spots_.after(*spot, line);
  }
}

const Node& Map::arrive(Node node, const Spot& first) {
  const Node*& known = by_first_spot_[&first];
  if (known) return *known;
  const Prompt* last_menu = node.parent && !node.is_a_restart ? node.parent->prompt : nullptr;
  std::map<std::size_t, int> times_shown;
  std::string_view last_question;
  const Spot* spot = &first;
  for (int steps = 0;; ++steps) {
    node.spot = spot;
    node.text_hash = node.text_hash * 31 + spot->text_hash;
    std::ranges::copy(spot->page().files, std::back_inserter(node.files));
    const Prompts::Asked asked =
        spot->has_ended() || is_spent() ? Prompts::Asked{} : prompts_.at(*spot, last_menu);
    const auto kind = asked.prompt ? asked.prompt->kind : Prompt::Kind::riddle;
    for (std::size_t index = 0; index < spot->lines.size(); ++index) {
      if (kind != Prompt::Kind::choice || index < asked.first || index >= asked.end)
        node.lines.push_back(spot->lines[index]);
    }
    if (kind == Prompt::Kind::choice) node.prompt = asked.prompt;
    const bool is_a_loop = ++times_shown[spot->text_hash] > most_repeats_of_a_page &&
                           spot->before && spot->text_hash == spot->before->text_hash;
    if (node.prompt || kind == Prompt::Kind::riddle || is_a_loop ||
        steps == most_steps_between_choices)
      break;
    if (kind == Prompt::Kind::pause) {
      spot = &spots_.after(*spot, asked.prompt->options[0].key);
    } else {
      spot =
          &answer(node, *spot, std::exchange(last_question, spot->question()) == spot->question());
    }
  }
  return *(known = &nodes_.emplace_back(std::move(node)));
}

const Spot& Map::answer(Node& node, const Spot& spot, bool is_asked_again) {
  constexpr int choices_in_a_creation = 4;
  std::string question(spot.question());
  // A box may have a hint under its question.
  if (spot.lines.size() > 1 && !words_.has(question, "name") && length_in_words(question) < 2)
    question.insert(0, spot.lines[spot.lines.size() - 2].text);
  const auto is_another_name = [&](const std::string& earlier) {
    return earlier != question && words_.has(earlier, "name") && !words_.has(earlier, "file");
  };
  bool is_for_a_rival = false;
  const Node* earlier = &node;
  for (int back = 0; earlier && back < choices_in_a_creation; ++back) {
    is_for_a_rival |= std::ranges::any_of(earlier->questions, is_another_name);
    earlier = earlier->is_a_restart ? nullptr : earlier->parent;
  }
  // "Name your character" may follow a question for the player's own name.
  const bool is_for_the_hero = words_.has(question, "hero") && words_.has(question, "class") &&
                               std::ranges::none_of(question, is_digit) &&
                               !find_phrase(question, "second");
  is_for_a_rival &= !is_for_the_hero;
  is_for_a_rival = words_.has(question, "name") && !words_.has(question, "file") &&
                   (is_for_a_rival || words_.has(question, "foe"));
  node.questions.push_back(question);

  const Spot& named =
      spots_.after(spot, std::string(is_for_a_rival || is_asked_again ? rivals_name : heros_name));
  if (!named.uses_a_file(FileKind::missing) || named.uses_a_file(FileKind::read)) return named;
  for (const std::string& file : names_of_the_save(node)) {
    const Spot& next = spots_.after(spot, file);
    if (next.uses_a_file(FileKind::read)) return next;
  }
  return named;
}

}  // namespace grading::rpg
