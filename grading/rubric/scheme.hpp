#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace grading {

// In hundredths, so that sums are exact.
using Points = std::int64_t;

// "80", "12.5", "0.25"
std::string points_text(Points points);

// What a check's verdict does to its points.
enum class Standing {
  earned,
  pending,
  failed,
  lost,  // Skipped behind a check that failed, which does not set off a veto.
};

struct Total {
  Points earned = 0;   // With all that is pending failed.
  Points pending = 0;  // What passing all of that would add.
  Points most = 0;

  bool operator==(const Total&) const = default;
};

struct Score {
  Total regular;
  Total extra_credit;

  bool operator==(const Score&) const = default;
};

// How verdicts become a score. Passing one more check can never lower it.
struct Scheme {
  // A check, or a group of items that stand before it.
  struct Item {
    enum class Account { regular, extra_credit, through_group };

    Points points = 0;
    Account account = Account::regular;
    bool veto = false;
    std::vector<std::size_t> members;  // A check has none.
    std::size_t count = 0;             // How many of them must pass.
    bool pools = false;                // It is worth its `count` best members, not its points.
    std::vector<std::size_t> needs;
    std::string group_id;
  };

  std::vector<Item> items;  // The checks come first, in the rubric's order.

  Score score(const std::vector<Standing>& checks) const;
};

}  // namespace grading
