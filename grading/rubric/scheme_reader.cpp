#include "grading/rubric/scheme_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace grading {
namespace {

using Item = Scheme::Item;

constexpr std::int64_t most_points = 1'000'000;

struct GroupKind {
  std::string_view list;
  bool pools;
  bool takes_count;
};

constexpr std::array group_kinds{GroupKind{"all", false, false}, GroupKind{"any", false, true},
                                 GroupKind{"sum", true, false}, GroupKind{"best", true, true}};

const GroupKind& kind_of(const Toml& group) {
  group.allow_only({"all", "any", "sum", "best", "count", "points", "needs", "extra_credit"});
  const auto is_given = [&](const GroupKind& kind) { return group.find(kind.list) != nullptr; };
  if (std::ranges::count_if(group_kinds, is_given) != 1) {
    group.fail(fmt::format("the group {} must have one of all, any, sum and best", group.key));
  }
  return *std::ranges::find_if(group_kinds, is_given);
}

Item with_points(const Toml& table) {
  const Toml* points = table.find("points");
  return {.points = points ? points->fixed_point(2, most_points) : 0,
          .account =
              table.is_set("extra_credit") ? Item::Account::extra_credit : Item::Account::regular,
          .veto = table.is_set("veto")};
}

class SchemeReader {
 public:
  explicit SchemeReader(const Toml& rubric) : rubric_(rubric) {}

  Scheme read(const std::vector<std::string_view>& checks) && {
    const Toml* tables = rubric_.find("checks");
    for (const std::string_view id : checks) {
      const Toml* table = tables ? tables->find(id) : nullptr;
      add(id, table ? with_points(*table) : Item{});
    }
    for (const Toml& group : rubric_.entries_of("groups")) place_of(group.key, group);
    return std::move(scheme_);
  }

 private:
  std::size_t add(std::string_view id, Item item) {
    scheme_.items.push_back(std::move(item));
    return places_[id] = scheme_.items.size() - 1;
  }

  // Reads a group when it is first named, so that it stands after its members.
  std::size_t place_of(std::string_view id, const Toml& mention) {
    if (const auto known = places_.find(id); known != places_.end()) return known->second;
    if (!begun_.insert(id).second) mention.fail(fmt::format("the group {} depends on itself", id));
    return add(id, read_group(*rubric_.find("groups")->find(id)));
  }

  std::vector<std::size_t> places_of(const Toml& list) {
    std::vector<std::size_t> places;
    for (const Toml* name : list.list()) {
      const std::size_t place = place_of(name->text(), *name);
      if (std::ranges::count(places, place) > 0) name->fail(name->text() + " is listed twice");
      places.push_back(place);
    }
    return places;
  }

  Item read_group(const Toml& table) {
    const GroupKind& kind = kind_of(table);
    const Toml& list = *table.find(kind.list);
    Item group = with_points(table);
    group.group_id = table.key;
    group.pools = kind.pools;
    group.members = places_of(list);
    if (group.members.empty()) list.fail(fmt::format("the group {} has no members", table.key));
    group.count = kind.takes_count ? 1 : group.members.size();
    if (const Toml* count = table.find("count")) {
      if (!kind.takes_count) count->fail("count goes with any or best");
      group.count = count->integer(1, std::ssize(group.members));
    }
    if (const Toml* needs = table.find("needs")) group.needs = places_of(*needs);
    if (!kind.pools) return group;
    if (const Toml* points = table.find("points")) {
      points->fail(fmt::format(
          "a {} is worth what its members earn, so it has no points of its own", kind.list));
    }
    for (const Toml* name : list.list()) take_points_of(*name, group);
    return group;
  }

  void take_points_of(const Toml& name, const Item& group) {
    Item& member = scheme_.items[places_.at(name.text())];
    if (member.points == 0 && !member.pools) {
      name.fail(fmt::format("{} has no points to add to this {}", name.text(), name.key));
    }
    if (member.account == Item::Account::through_group) {
      name.fail(fmt::format("{} already counts through another sum or best", name.text()));
    }
    if (member.account == Item::Account::extra_credit && group.account != member.account) {
      name.fail(fmt::format("{} is extra credit, but this {} is not", name.text(), name.key));
    }
    member.account = Item::Account::through_group;
  }

  const Toml& rubric_;
  Scheme scheme_;
  std::map<std::string_view, std::size_t> places_;
  std::set<std::string_view> begun_;
};

}  // namespace

std::vector<const Toml*> names_in_groups(const Toml& rubric) {
  std::vector<const Toml*> names;
  for (const Toml& group : rubric.entries_of("groups")) {
    for (const Toml* list : {group.find(kind_of(group).list), group.find("needs")}) {
      if (list) std::ranges::copy(list->list(), std::back_inserter(names));
    }
  }
  return names;
}

Scheme read_scheme(const Toml& rubric, const std::vector<std::string_view>& checks) {
  return SchemeReader(rubric).read(checks);
}

}  // namespace grading
