// The fighters of a small duelling game.
// main.cpp has the menus and the duel, for the keyboard and for Playgrade alike.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>

// What every fighter has and does.
class Character {
 public:
  virtual ~Character() = default;

  virtual std::string type() const = 0;
  // The name of its special attack, which costs energy.
  virtual std::string special() const = 0;
  // How its attacks are told.
  virtual std::string verb(bool is_special) const = 0;
  // The variable that only this type has. It grows with use, and adds to the special attack.
  virtual std::string gift_name() const = 0;
  virtual int& gift() = 0;

  virtual void save(std::ostream& out) const {
    out << name << '\n' << level << ' ' << xp << ' ' << health << ' ' << energy << ' ';
    out << might << ' ' << potions << ' ';
  }
  virtual void load(std::istream& in) {
    std::getline(in, name);
    in >> level >> xp >> health >> energy >> might >> potions;
  }

  int max_health() const { return 50 + 10 * level; }
  void heal(int amount) { health = std::min(max_health(), health + amount); }

  // A guard halves a blow.
  void take(int damage) { health = std::max(0, health - (guarding ? damage / 2 : damage)); }

  // Every 20 xp bring a level.
  void gain_xp(int amount) {
    xp += amount;
    level = 1 + xp / 20;
  }

  // A fallen fighter gets up again, to fight another day.
  void after_combat(bool has_won) {
    energy = 12;
    health = std::max(health, 1);
    if (has_won) gain_xp(10);
  }

  std::string name;
  int level = 1, xp = 0, health = 60, energy = 12, potions = 2;
  int might = 9 + std::rand() % 4;
  bool guarding = false;
};

// Fights with a lance, and earns honour.
class Knight : public Character {
 public:
  std::string type() const override { return "knight"; }
  std::string special() const override { return "charge"; }
  std::string verb(bool is_special) const override { return is_special ? "rides down" : "hews"; }
  std::string gift_name() const override { return "honour"; }
  int& gift() override { return honour_; }

  void save(std::ostream& out) const override {
    Character::save(out);
    out << honour_;
  }
  void load(std::istream& in) override {
    Character::load(in);
    in >> honour_;
  }

 private:
  int honour_ = 0;
};

// Casts spells, and gathers lore.
class Witch : public Character {
 public:
  std::string type() const override { return "witch"; }
  std::string special() const override { return "hex"; }
  std::string verb(bool is_special) const override { return is_special ? "curses" : "singes"; }
  std::string gift_name() const override { return "lore"; }
  int& gift() override { return lore_; }

  void save(std::ostream& out) const override {
    Character::save(out);
    out << lore_;
  }
  void load(std::istream& in) override {
    Character::load(in);
    in >> lore_;
  }

 private:
  int lore_ = 0;
};

// Shoots from afar, and sharpens his aim.
class Archer : public Character {
 public:
  std::string type() const override { return "archer"; }
  std::string special() const override { return "volley"; }
  std::string verb(bool is_special) const override { return is_special ? "riddles" : "shoots"; }
  std::string gift_name() const override { return "aim"; }
  int& gift() override { return aim_; }

  void save(std::ostream& out) const override {
    Character::save(out);
    out << aim_;
  }
  void load(std::istream& in) override {
    Character::load(in);
    in >> aim_;
  }

 private:
  int aim_ = 0;
};
