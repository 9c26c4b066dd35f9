#include "grading/similar/passages.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

namespace grading::similar {
namespace {

// A passage goes on past so many prints that differ, as after a statement that was put in.
constexpr std::size_t widest_gap = 40;
constexpr std::size_t fewest_prints = 12;
// A print that a program repeats more often than this starts no passage.
constexpr std::size_t most_repeats = 16;

struct Place {
  std::size_t file = 0;
  std::size_t print = 0;
};

struct Passage {
  Place a;
  Place b;
  std::size_t a_last = 0;
  std::size_t b_last = 0;
  std::size_t shared = 1;
};

// The steps on from both places to the nearest prints that agree.
std::optional<std::pair<std::size_t, std::size_t>> next_agreement(std::span<const Print> a,
                                                                  std::span<const Print> b) {
  for (std::size_t sum = 0; sum < 2 * widest_gap; ++sum) {
    for (std::size_t i = sum - std::min(sum, widest_gap); i <= std::min(sum, widest_gap); ++i) {
      if (i < a.size() && sum - i < b.size() && a[i].hash == b[sum - i].hash) return {{i, sum - i}};
    }
  }
  return std::nullopt;
}

class PassageFinder {
 public:
  PassageFinder(const std::vector<PrintedFile>& a, const std::vector<PrintedFile>& b)
      : a_(a), b_(b) {
    for (std::size_t file = 0; file < b.size(); ++file) {
      is_taken_.emplace_back(b[file].prints.size());
      for (std::size_t i = 0; i < b[file].prints.size(); ++i) {
        std::vector<Place>& places = places_[b[file].prints[i].hash];
        if (places.size() < most_repeats) places.push_back({file, i});
      }
    }
  }

  std::vector<Passage> find(std::size_t fewest) {
    std::vector<Passage> passages;
    for (Place at; at.file < a_.size(); at = {at.file + 1}) {
      for (; at.print < a_[at.file].prints.size(); ++at.print) {
        const std::optional<Passage> best = best_from(at);
        if (!best || best->shared < fewest) continue;
        passages.push_back(*best);
        std::vector<bool>& taken = is_taken_[best->b.file];
        for (std::size_t i = best->b.print; i <= best->b_last; ++i) taken[i] = true;
        at.print = best->a_last;
      }
    }
    return passages;
  }

 private:
  std::optional<Passage> best_from(Place at) const {
    const auto found = places_.find(a_[at.file].prints[at.print].hash);
    if (found == places_.end()) return std::nullopt;
    std::optional<Passage> best;
    for (const Place& other : found->second) {
      if (is_taken_[other.file][other.print]) continue;
      const Passage passage = extended({at, other, at.print, other.print});
      if (!best || passage.shared > best->shared) best = passage;
    }
    return best;
  }

  Passage extended(Passage passage) const {
    const std::span<const Print> a = a_[passage.a.file].prints;
    const std::span<const Print> b = b_[passage.b.file].prints;
    while (const auto steps =
               next_agreement(a.subspan(passage.a_last + 1), b.subspan(passage.b_last + 1))) {
      if (is_taken_[passage.b.file][passage.b_last + 1 + steps->second]) break;
      passage.a_last += 1 + steps->first;
      passage.b_last += 1 + steps->second;
      ++passage.shared;
    }
    return passage;
  }

  const std::vector<PrintedFile>& a_;
  const std::vector<PrintedFile>& b_;
  std::unordered_map<std::uint64_t, std::vector<Place>> places_;  // In b.
  std::vector<std::vector<bool>> is_taken_;
};

Lines lines_of(const PrintedFile& file, std::size_t first, std::size_t last) {
  return {file.name, file.prints[first].first_line, file.prints[last].last_line};
}

}  // namespace

std::vector<Match> passages_of(const std::vector<PrintedFile>& a, const std::vector<PrintedFile>& b,
                               std::size_t sampling) {
  std::vector<Passage> passages =
      PassageFinder(a, b).find(std::max<std::size_t>(fewest_prints / sampling, 3));
  std::ranges::stable_sort(passages, std::greater(), &Passage::shared);
  std::vector<Match> matches;
  matches.reserve(passages.size());
  for (const Passage& passage : passages) {
    matches.push_back({lines_of(a[passage.a.file], passage.a.print, passage.a_last),
                       lines_of(b[passage.b.file], passage.b.print, passage.b_last)});
  }
  return matches;
}

}  // namespace grading::similar
