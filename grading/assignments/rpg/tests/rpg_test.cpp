#include <gtest/gtest.h>

#include "grading/assignments/rpg/assignment.hpp"

#include "grading/checks/tests/harness/harness.hpp"

namespace grading::rpg {
namespace {

TEST(Rpg, TheExamplePassesAndEachFaultFailsItsOwnCheck) {
  const std::string title = R"(return {"knight", "witch", "archer", "load", "exit"};)";
  const std::string told = "from.name + ' ' + from.verb(is_special) + ' ' + to.name + '.'";
  const std::string moves = "return words;";
  const std::string flight = "std::rand() % 2 == 0";
  const std::string next_scene = R"(word == "load" ? "file" : word == "new" ? "title" : "exited")";
  const auto without = [&](const std::string& word) {
    return "words.erase(std::find(words.begin(), words.end(), \"" + word + "\")); " + moves;
  };
  expect_example_and_variants(
      definition(),
      {
          {"two-types", "types", title, R"(return {"knight", "witch", "load", "exit"};)"},
          {"name-ignored",
           "naming",
           "hero->name = word;",
           "hero->name = \"Hero\";",
           {"save-load", "save-own"}},
          {"nameless-messages", "addressed", told, "from.verb(is_special) + '!'"},
          {"one-voice", "unique-types", told, "from.name + \" hits \" + to.name"},
          {"no-healing", "healing", "health + amount", "health", {"levels"}},
          {"no-levels", "levels", "1 + xp / 20", "1"},
          {"no-reward",
           "after-combat",
           "hero->after_combat(outcome == \"won\");",
           "hero->health = std::max(hero->health, 1);",
           {"levels"}},
          {"harmless-hero",
           "attack",
           "to.take(damage);",
           "if (&to == &*hero) to.take(damage);",
           {"levels"}},
          {"harmless-foe",
           "turns",
           "to.take(damage);",
           "if (&to == &*foe) to.take(damage);",
           {"healing"}},
          {"free-attacks", "energy", "from.energy -= 4;", ""},
          {"no-defence", "defend", moves, without("defend")},
          {"no-flight", "flee", moves, without("flee")},
          {"flight-never-works", "flee", flight, "false"},
          {"undying-foe", "defeat", "foe->health == 0", "false", {"levels"}},
          {"wrong-winner",
           "defeat",
           "return finish(\"won\");",
           "return finish(\"lost\");",
           {"levels"}},
          {"one-duel",
           "loop",
           "foe.reset();",
           "{ scene = \"exited\"; return; }",
           {"levels", "after-combat", "save-load", "save-own", "load-at-start"}},
          {"no-way-out", "exit", next_scene,
           R"(word == "load" ? "file" : word == "new" ? "title" : "camp")"},
          {"xp-not-saved", "save-load", "out << name << '\\n' << level << ' ' << xp",
           "out << name << '\\n' << level << ' ' << 0"},
          {"lore-not-loaded", "save-own", "in >> lore_;", ""},
          {"no-load-at-start", "load-at-start", title,
           R"(return {"knight", "witch", "archer", "exit"};)"},
          {"two-heirs", "classes", "class Archer : public Character", "class Archer"},
          {"not-overridden", "overrides",
           "void save(std::ostream& out) const override {\n    Character::save(out);\n"
           "    out << aim_;\n  }",
           ""},
          {"nothing-written", "file-io", "std::ofstream", "std::ostringstream"},
          {"bare", "comments", "characters.hpp", "", {"classes", "overrides"}},

          {"seldom-escapes", "", flight, "std::rand() % 8 == 0"},
          {"often-misses", "", "to.take(damage);", "if (std::rand() % 2) to.take(damage);"},
          {"ends-its-process", "", next_scene,
           R"(word == "load" ? "file" : word == "new" ? "title" : (std::exit(0), ""))"},
      });
}

TEST(Rpg, TheReferenceGamePasses) {
  expect_reference_passes(definition());
}

TEST(Rpg, TheStarterStarts) {
  expect_starter_starts(definition());
}

}  // namespace
}  // namespace grading::rpg
