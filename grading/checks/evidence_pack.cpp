#include "grading/checks/evidence_pack.hpp"

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "grading/subjects/recording_entry.hpp"
#include "io/compression.hpp"
#include "replays/observation_delta.hpp"
#include "sim/core/games.hpp"
#include "sim/core/hasher.hpp"

namespace grading {
namespace {

using io::ByteReader;
using io::ByteWriter;
using replays::DeltaState;
using SharedPicture = std::shared_ptr<const sim::Picture>;

constexpr int compression_level = 3;
constexpr std::size_t most_bytes = 256 << 20;
constexpr int checksum_bytes = 8;

// Observations, each written as its difference from the one before.
class DeltaStream {
 public:
  void write(const sim::Observation& observation, ByteWriter& out) {
    start_afresh_if_spent();
    const std::size_t start = out.bytes.size();
    state_.write_delta(observation, false, out);
    ByteReader written(std::string_view(out.bytes).substr(start));
    state_.apply_delta(written);
  }

  sim::Observation read(ByteReader& in) {
    start_afresh_if_spent();
    state_.apply_delta(in);
    return state_.observation(0);
  }

 private:
  void start_afresh_if_spent() {
    if (state_.work() > DeltaState::work_per_chunk) state_ = {};
  }

  DeltaState state_;
};

// A game that an assignment has described for itself, with the text that its views point into.
struct OwnGame {
  std::string_view keep(std::string_view text) { return texts.emplace_back(text); }

  std::deque<std::string> texts;
  sim::GameInfo info;
};

template <class Range, class Write>
void write_each(const Range& range, ByteWriter& out, Write write) {
  out.number(range.size());
  for (const auto& item : range) write(item);
}

template <class Read>
void read_each(ByteReader& in, Read read) {
  for (std::uint64_t left = in.number_up_to(in.left()); left > 0; --left) read();
}

int read_int(ByteReader& in) {
  return static_cast<int>(in.difference(0));
}

void write_game(const sim::GameInfo& game, ByteWriter& out) {
  const bool is_in_table = std::ranges::count(sim::all_games(), &game) > 0;
  out.text(game.name);
  out.number(is_in_table ? 1 : 0);
  if (is_in_table) return;
  const auto write_text = [&](std::string_view text) { out.text(text); };
  for (const int value : {game.tick_ms, game.size.x, game.size.y}) out.difference(0, value);
  write_each(game.keys, out, write_text);
  write_each(game.fields, out, write_text);
  write_each(game.settings, out, [&](const sim::SettingSpec& spec) {
    out.text(spec.name);
    for (const int value : {spec.initial, spec.lowest, spec.highest}) out.difference(0, value);
    write_each(spec.choices, out, write_text);
  });
}

const sim::GameInfo& read_game(ByteReader& in, EvidenceSet& owner) {
  const std::string_view name = in.text();
  if (in.number() != 0) return sim::find_game(name);
  const auto own = std::make_shared<OwnGame>();
  owner.games.push_back(own);
  const auto read_texts = [&] {
    std::vector<std::string_view> texts;
    read_each(in, [&] { texts.push_back(own->keep(in.text())); });
    return texts;
  };
  sim::GameInfo& game = own->info;
  game.name = own->keep(name);
  for (int* value : {&game.tick_ms, &game.size.x, &game.size.y}) *value = read_int(in);
  game.keys = read_texts();
  game.fields = read_texts();
  read_each(in, [&] {
    sim::SettingSpec& spec = game.settings.emplace_back();
    spec.name = own->keep(in.text());
    for (int* value : {&spec.initial, &spec.lowest, &spec.highest}) *value = read_int(in);
    spec.choices = read_texts();
  });
  return game;
}

// Less any firmware, which is the submission itself.
void write_setup(const sim::Setup& setup, ByteWriter& out) {
  out.number(setup.seed);
  out.difference(0, setup.rules_version);
  write_each(setup.settings.values(), out, [&](const sim::Field& setting) {
    out.text(setting.name);
    out.text(sim::to_text(setting.value));
  });
  out.number(setup.level ? 1 : 0);
  if (!setup.level) return;
  out.text(setup.level->title);
  out.text(setup.level->text);
}

sim::Setup read_setup(ByteReader& in, const sim::GameInfo& game) {
  sim::Setup setup{.seed = in.number(), .rules_version = read_int(in)};
  read_each(in, [&] {
    if (setup.settings == sim::Settings()) setup.settings = sim::Settings(game.settings);
    const std::string_view name = in.text();
    setup.settings.set(name, in.text());
  });
  if (in.number() != 0) setup.level = sim::Level{std::string(in.text()), std::string(in.text())};
  return setup;
}

void write_stretch(const Stretch& stretch, ByteWriter& out) {
  const sim::Input& input = stretch.input;
  out.number(stretch.ticks);
  out.number(input.keys);
  out.number(input.has_event() ? 1 + (input.click ? 1 : 0) : 0);
  if (!input.has_event()) return;
  out.text(input.text);
  out.text(input.data);
  if (!input.click) return;
  out.difference(0, input.click->x);
  out.difference(0, input.click->y);
}

Stretch read_stretch(ByteReader& in) {
  Stretch stretch{.ticks = static_cast<sim::Tick>(in.number())};
  stretch.input.keys = static_cast<sim::KeySet>(in.number());
  const std::uint64_t events = in.number();
  if (events == 0) return stretch;
  stretch.input.text = in.text();
  stretch.input.data = in.text();
  if (events > 1) stretch.input.click = sim::Point{read_int(in), read_int(in)};
  return stretch;
}

void write_caveats(const std::vector<Doubt>& doubts, const std::optional<Fault>& fault,
                   ByteWriter& out) {
  write_each(doubts, out, [&](const Doubt& doubt) {
    out.text(doubt.why);
    out.text(doubt.about);
    out.number(doubt.is_narrow ? 1 : 0);
  });
  out.number(fault ? 1 + static_cast<int>(fault->kind) : 0);
  if (!fault) return;
  out.text(fault->name);
  out.text(fault->detail);
}

void read_caveats(ByteReader& in, std::vector<Doubt>& doubts, std::optional<Fault>& fault) {
  read_each(in, [&] {
    doubts.push_back({std::string(in.text()), std::string(in.text()), in.number() != 0});
  });
  if (const std::uint64_t kind = in.number(); kind != 0) {
    fault =
        Fault{static_cast<Fault::Kind>(kind - 1), std::string(in.text()), std::string(in.text())};
  }
}

}  // namespace

// Setups, entries and pictures are numbered from 1 as they are first written, and named by their
// numbers after that.
class EvidencePacker {
 public:
  std::string pack(const EvidenceSet& set) && {
    write_each(set.by_check, out_, [&](const auto& entry) {
      const auto& [check, evidence] = entry;
      out_.text(check);
      out_.text(evidence.obstacle);
      write_caveats(evidence.doubts, evidence.fault, out_);
      observations_.write({.fields = evidence.facts}, out_);
      out_.number(evidence.finding ? 1 : 0);
      if (evidence.finding) write(*evidence.finding);
      write_each(evidence.recordings, out_, [&](const Recording& run) { write(run); });
    });
    return std::move(out_.bytes);
  }

 private:
  template <class T>
  bool write_number(std::unordered_map<const T*, std::size_t>& numbers, const T* thing) {
    const auto [place, is_new] = numbers.emplace(thing, numbers.size());
    out_.number(place->second);
    return is_new;
  }

  void write(const Finding& finding) {
    const auto write_text = [&](std::string_view text) { out_.text(text); };
    out_.number(static_cast<int>(finding.outcome));
    out_.text(finding.message);
    observations_.write({.fields = finding.measured}, out_);
    out_.number(finding.moment ? finding.moment->recording + 1 : 0);
    if (finding.moment) out_.difference(0, finding.moment->tick);
    write_each(finding.notes, out_, write_text);
    out_.number(static_cast<int>(finding.grounds));
    write_each(finding.rests_on, out_, write_text);
    out_.number(finding.span ? 1 : 0);
    if (!finding.span) return;
    for (const sim::Tick tick : {finding.span->from, finding.span->to}) out_.difference(0, tick);
  }

  void write(const Recording& recording) {
    if (write_number(setups_, &recording.setup())) {
      write_game(recording.game(), out_);
      write_setup(recording.setup(), out_);
    }
    out_.number(recording.length());
    std::vector<const Recording::Entry*> unwritten;
    const Recording::Entry* entry = recording.newest_.get();
    for (; !entries_.contains(entry); entry = entry->earlier.get()) unwritten.push_back(entry);
    std::ranges::reverse(unwritten);
    out_.number(entries_.at(entry));
    write_each(unwritten, out_, [&](const Recording::Entry* next) {
      entries_.emplace(next, entries_.size());
      write(*next);
    });
  }

  void write(const Recording::Entry& entry) {
    out_.number(entry.content.index());
    if (const auto* stretch = std::get_if<Stretch>(&entry.content)) {
      write_stretch(*stretch, out_);
    } else if (const auto* frame = std::get_if<Frame>(&entry.content)) {
      write(frame->reading.seen);
      write_caveats(frame->reading.doubts, frame->reading.fault, out_);
      write_each(frame->runs, out_, [&](std::uint32_t word) { out_.number(word); });
    } else if (const auto* reading = std::get_if<LabelledReading>(&entry.content)) {
      out_.text(reading->label);
      write(reading->observation);
    }
  }

  void write(sim::Observation observation) {
    out_.difference(tick_, observation.tick);
    tick_ = observation.tick;
    const SharedPicture picture = std::move(observation.picture);
    observations_.write(observation, out_);
    if (write_number(pictures_, picture.get())) pixels_.write({.picture = picture}, out_);
  }

  ByteWriter out_;
  DeltaStream observations_;
  DeltaStream pixels_;
  sim::Tick tick_ = 0;
  std::unordered_map<const sim::Setup*, std::size_t> setups_;
  std::unordered_map<const Recording::Entry*, std::size_t> entries_{{nullptr, 0}};
  std::unordered_map<const sim::Picture*, std::size_t> pictures_{{nullptr, 0}};
};

class EvidenceUnpacker {
 public:
  explicit EvidenceUnpacker(std::string_view bytes) : in_(bytes) {}

  EvidenceSet unpack() && {
    read_each(in_, [&] {
      Evidence& evidence = set_.by_check[std::string(in_.text())];
      evidence.obstacle = in_.text();
      read_caveats(in_, evidence.doubts, evidence.fault);
      evidence.facts = observations_.read(in_).fields;
      if (in_.number() != 0) evidence.finding = read_finding();
      read_each(in_, [&] { evidence.recordings.push_back(read_recording()); });
    });
    return std::move(set_);
  }

 private:
  Finding read_finding() {
    Finding finding{static_cast<Finding::Outcome>(in_.number()), std::string(in_.text()),
                    observations_.read(in_).fields};
    if (const std::size_t place = in_.number()) finding.moment = {place - 1, in_.difference(0)};
    read_each(in_, [&] { finding.notes.emplace_back(in_.text()); });
    finding.grounds = static_cast<Grounds>(in_.number());
    read_each(in_, [&] { finding.rests_on.emplace_back(in_.text()); });
    if (in_.number() != 0) finding.span = {in_.difference(0), in_.difference(0)};
    return finding;
  }

  Recording read_recording() {
    const std::size_t start = in_.number_up_to(starts_.size());
    if (start == starts_.size()) {
      const sim::GameInfo& game = read_game(in_, set_);
      starts_.emplace_back(game, read_setup(in_, game));
    }
    Recording recording = starts_[start];
    recording.length_ = static_cast<sim::Tick>(in_.number());
    recording.newest_ = entries_[in_.number_up_to(entries_.size() - 1)];
    read_each(in_, [&] {
      read_content(recording.add_entry());
      entries_.push_back(recording.newest_);
    });
    return recording;
  }

  void read_content(Recording::Entry& entry) {
    const std::uint64_t kind = in_.number_up_to(2);
    if (kind == 0) {
      entry.content = read_stretch(in_);
    } else if (kind == 1) {
      Frame frame{{read_observation()}};
      read_caveats(in_, frame.reading.doubts, frame.reading.fault);
      read_each(in_, [&] { frame.runs.push_back(static_cast<std::uint32_t>(in_.number())); });
      entry.content = std::move(frame);
    } else {
      entry.content = LabelledReading{std::string(in_.text()), read_observation()};
    }
  }

  sim::Observation read_observation() {
    tick_ = in_.difference(tick_);
    sim::Observation observation = observations_.read(in_);
    observation.tick = tick_;
    const std::size_t picture = in_.number_up_to(pictures_.size());
    if (picture == pictures_.size()) pictures_.push_back(pixels_.read(in_).picture);
    observation.picture = pictures_[picture];
    return observation;
  }

  ByteReader in_;
  EvidenceSet set_;
  DeltaStream observations_;
  DeltaStream pixels_;
  sim::Tick tick_ = 0;
  std::vector<Recording> starts_;
  std::vector<std::shared_ptr<Recording::Entry>> entries_{nullptr};
  std::vector<SharedPicture> pictures_{nullptr};
};

std::string pack_evidence(const EvidenceSet& evidence) {
  const std::string plain = EvidencePacker().pack(evidence);
  io::require(plain.size() <= most_bytes, "the evidence is too large");
  ByteWriter out;
  out.little_endian(sim::hash_bytes(plain), checksum_bytes);
  out.text(io::compress(plain, compression_level));
  return std::move(out.bytes);
}

EvidenceSet unpack_evidence(std::string_view bytes) {
  ByteReader in(bytes);
  const std::uint64_t checksum = in.little_endian(checksum_bytes);
  const std::string plain = io::decompress(in.text(), most_bytes);
  io::require(sim::hash_bytes(plain) == checksum, "the evidence is damaged");
  return EvidenceUnpacker(plain).unpack();
}

}  // namespace grading
