#include "grading/similar/similar.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>
#include <utility>

#include "grading/assignments/assignments.hpp"
#include "grading/batch/inputs.hpp"
#include "grading/sandbox/scratch.hpp"
#include "grading/similar/overlap.hpp"
#include "grading/similar/passages.hpp"
#include "grading/similar/sources.hpp"
#include "io/parallel.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"

namespace grading::similar {
namespace {

static_assert(most_students <= owner_bits);

// About 25 lines.
constexpr double least_prints = 200;
// Past so much code in a class, only a sample of its prints is kept, to bound the memory.
constexpr std::uint64_t bytes_kept_whole = std::uint64_t{48} << 20;

void sort_as_set(std::vector<std::uint64_t>& hashes) {
  std::ranges::sort(hashes);
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
}

void add_prints(std::vector<std::uint64_t>& hashes, std::string_view name, std::string_view bytes) {
  for (const Print& print : prints_of_file(name, bytes)) hashes.push_back(print.hash & ~owner_bits);
}

}  // namespace

Comparison::Comparison(const std::vector<Submission>& submissions,
                       const std::vector<std::string>& starters, int jobs) {
  leave_out_starters(starters);
  std::vector<const Submission*> handed_in;
  for (const Submission& submission : submissions) {
    if (!submission.origin.missing) handed_in.push_back(&submission);
  }
  works_.resize(handed_in.size());
  io::in_parallel(works_.size(), jobs, [&](std::size_t i) {
    works_[i].id = handed_in[i]->id;
    try {
      works_[i].files = sources_of(*handed_in[i]);
    } catch (const std::runtime_error&) {  // It is listed as having no code.
    }
  });
  leave_out_common_files(jobs);

  std::vector<std::vector<std::uint64_t>> sets(works_.size());
  io::in_parallel(works_.size(), jobs, [&](std::size_t i) { sets[i] = own_prints(works_[i]); });
  const Overlaps overlaps =
      overlaps_of(std::move(sets), least_prints / static_cast<double>(sampling_));
  left_out_.insert(left_out_.end(), overlaps.common.begin(), overlaps.common.end());
  sort_as_set(left_out_);
  for (const auto& [a, b, share] : overlaps.nearest) {
    pairs_.push_back({works_[a].id, works_[b].id, std::round(share * 1000) / 10});
  }
  for (std::size_t i = 0; i < works_.size(); ++i) {
    if (!overlaps.has_own[i]) without_code_.push_back(works_[i].id);
  }
}

void Comparison::leave_out_starters(const std::vector<std::string>& starters) {
  for (const Assignment* assignment : all_assignments()) {
    for (const auto& [name, text] : assignment->starter) add_prints(left_out_, name, text);
  }
  for (const std::string& path : starters) {
    const Scratch unpacked;
    const Submission starter = take_in_submission(path, unpacked.path());
    const std::vector<HandedInFile> files = sources_of(starter);
    if (files.empty()) throw sim::InputError(path + ": it has no source code. " + starter.refusal);
    for (const HandedInFile& file : files) add_prints(left_out_, file.name, read_source(file));
  }
}

// A course's libraries can be a hundred times the size of a student's code, so each is read once.
void Comparison::leave_out_common_files(int jobs) {
  struct Content {
    std::uint64_t hash = 0;
    std::size_t bytes = 0;
  };
  std::vector<std::vector<Content>> contents(works_.size());
  io::in_parallel(works_.size(), jobs, [&](std::size_t i) {
    for (const HandedInFile& file : works_[i].files) {
      const std::string bytes = read_source(file);
      contents[i].push_back({sim::hash_bytes(bytes), bytes.size()});
    }
  });
  std::unordered_map<std::uint64_t, std::size_t> owners;
  std::size_t class_size = 0;
  for (const std::vector<Content>& files : contents) {
    std::set<std::uint64_t> hashes;
    for (const Content& file : files) owners[file.hash] += hashes.insert(file.hash).second;
    class_size += !files.empty();
  }
  std::set<std::uint64_t> read;
  std::uint64_t own_bytes = 0;
  for (std::size_t i = 0; i < works_.size(); ++i) {
    std::size_t place = 0;
    for (HandedInFile& file : std::exchange(works_[i].files, {})) {
      const Content& content = contents[i][place++];
      if (!is_common(owners[content.hash], class_size)) {
        own_bytes += content.bytes;
        works_[i].files.push_back(std::move(file));
      } else if (read.insert(content.hash).second) {
        add_prints(left_out_, file.name, read_source(file));
      }
    }
  }
  sort_as_set(left_out_);
  sampling_ = own_bytes / bytes_kept_whole + 1;
}

bool Comparison::counts(std::uint64_t print) const {
  return (print >> 32) % sampling_ == 0 && !std::ranges::binary_search(left_out_, print);
}

std::vector<std::uint64_t> Comparison::own_prints(const Work& work) const {
  std::vector<std::uint64_t> prints;
  for (const HandedInFile& file : work.files) add_prints(prints, file.name, read_source(file));
  std::erase_if(prints, [&](std::uint64_t print) { return !counts(print); });
  sort_as_set(prints);
  prints.shrink_to_fit();
  return prints;
}

std::vector<Match> Comparison::matches(std::string_view a, std::string_view b) const {
  const auto files_of_id = [&](std::string_view id) {
    const auto work = std::ranges::find(works_, id, &Work::id);
    if (work == works_.end()) throw sim::InputError(std::string(id) + " was not compared");
    std::vector<PrintedFile> files;
    for (const HandedInFile& file : work->files) {
      PrintedFile& printed =
          files.emplace_back(PrintedFile{file.name, prints_of_file(file.name, read_source(file))});
      std::erase_if(printed.prints,
                    [&](const Print& print) { return !counts(print.hash & ~owner_bits); });
    }
    return files;
  };
  return passages_of(files_of_id(a), files_of_id(b), sampling_);
}

Comparison compare_class(const std::string& folder, const std::vector<std::string>& starters,
                         int jobs) {
  Gradebook::open(folder);  // For its message, where there are no results.
  return {take_in_again(folder).submissions, starters, jobs};
}

}  // namespace grading::similar
