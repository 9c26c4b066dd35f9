#include "hil/judging/lockouts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hil/judging/lockout_trials.hpp"

namespace hil {
namespace {

struct Sample {
  const sim::Fields* fields;
  grading::Moment moment;

  std::int64_t operator[](std::string_view name) const { return fields->number(name); }
};

Lockout lockout_of(std::string_view key, std::vector<Sample> samples) {
  std::ranges::stable_sort(samples, {}, [](const Sample& sample) { return sample["most_us"]; });
  Lockout lockout{.key = std::string(key),
                  .trials = static_cast<int>(samples.size()),
                  .moment = samples.front().moment};
  const auto first_double =
      std::ranges::find_if(samples, [](const Sample& one) { return one["trial_triggers"] >= 2; });
  for (const Sample& sample : samples) {
    if (sample["trial_triggers"] >= 2 && ++lockout.doubles <= witnesses)
      lockout.below_us = sample["most_us"];
    const bool is_shorter =
        first_double == samples.end() || sample["most_us"] < (*first_double)["least_us"];
    if (sample["trial_triggers"] != 1 || !is_shorter) continue;
    lockout.above_us = std::max(lockout.above_us, sample["least_us"] - sample["blind_us"]);
    lockout.moment = sample.moment;
  }
  if (first_double != samples.end()) {
    lockout.shortest_us = (*first_double)["most_us"];
    lockout.pattern = first_double->fields->text("pattern");
    lockout.moment = first_double->moment;
  }
  return lockout;
}

}  // namespace

bool Lockout::is_surely_under(int ms) const {
  return doubles >= witnesses && below_us < ms * 1000;
}

std::string Lockout::text() const {
  if (doubles == 0) return fmt::format("over {} ms", above_us / 1000);
  const auto error_in_tenths = (error_us() + 99) / 100;
  return fmt::format("{:.1f} ± {:.1f} ms", middle_us() / 1000.0, error_in_tenths / 10.0);
}

std::vector<Lockout> lockouts_in(std::span<const grading::Recording> recordings) {
  std::vector<std::pair<std::string_view, std::vector<Sample>>> by_key;
  for (std::size_t i = 0; i < recordings.size(); ++i) {
    for (const sim::Observation* reading : recordings[i].readings(trial_label)) {
      const std::string_view key = reading->fields.text("trial_key");
      if (by_key.empty() || by_key.back().first != key) by_key.push_back({key, {}});
      by_key.back().second.push_back({&reading->fields, {i, reading->tick}});
    }
  }
  std::vector<Lockout> lockouts;
  lockouts.reserve(by_key.size());
  for (auto& [key, samples] : by_key) lockouts.push_back(lockout_of(key, std::move(samples)));
  return lockouts;
}

const Lockout* shortest_of(const std::vector<Lockout>& lockouts) {
  const auto rank = [](const Lockout& lockout) {
    return lockout.doubles > 0 ? lockout.below_us : lockout.above_us;
  };
  const Lockout* shortest = nullptr;
  for (const Lockout& lockout : lockouts) {
    if (lockout.is_arrow() && (!shortest || rank(lockout) < rank(*shortest))) shortest = &lockout;
  }
  return shortest;
}

}  // namespace hil
