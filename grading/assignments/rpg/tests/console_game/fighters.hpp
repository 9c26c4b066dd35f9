// The fighters.
#pragma once

#include <algorithm>
#include <random>

#include "screen.hpp"

// From 0 to sides - 1.
inline int roll(int sides) {
  static std::mt19937 dice{std::random_device()()};
  return static_cast<int>(dice() % sides);
}

// What every fighter has and does.
class Character {
 public:
  virtual ~Character() = default;

  virtual Say type() const = 0;
  virtual Say special() const = 0;
  virtual std::string verb() const = 0;
  // What the special attack spends, which each type has its own kind of.
  virtual std::string pool_name() const = 0;
  virtual int& pool() = 0;

  virtual void save(std::ostream& out) const {
    out << name << '\n' << level << ' ' << xp << ' ' << health << ' ' << strength << ' ';
  }
  virtual void load(std::istream& in) {
    std::getline(in, name);
    in >> level >> xp >> health >> strength;
  }

  int max_health() const { return 70 + 10 * level; }
  void heal(int amount) { health = std::min(max_health(), health + amount); }
  void take(int damage) { health = std::max(0, health - damage); }

  // Every 30 xp bring a level.
  void gain_xp(int amount) {
    xp += amount;
    if (xp < 30 * level) return;
    ++level;
    strength += 2;
    tell(name + say(Say::risen));
  }

  std::string name;
  int level = 1, xp = 0, health = 80;
  int strength = 10 + roll(3);
};

class Knight : public Character {
 public:
  Say type() const override { return Say::knight; }
  Say special() const override { return Say::charge; }
  std::string verb() const override { return say(Say::hews); }
  std::string pool_name() const override { return say(Say::stamina); }
  int& pool() override { return stamina_; }

  void save(std::ostream& out) const override {
    Character::save(out);
    out << stamina_;
  }
  void load(std::istream& in) override {
    Character::load(in);
    in >> stamina_;
  }

 private:
  int stamina_ = 40;
};

class Witch : public Character {
 public:
  Say type() const override { return Say::witch; }
  Say special() const override { return Say::hex; }
  std::string verb() const override { return say(Say::hurls); }
  std::string pool_name() const override { return say(Say::mana); }
  int& pool() override { return mana_; }

  void save(std::ostream& out) const override {
    Character::save(out);
    out << mana_;
  }
  void load(std::istream& in) override {
    Character::load(in);
    in >> mana_;
  }

 private:
  int mana_ = 60;
};

class Archer : public Character {
 public:
  Say type() const override { return Say::archer; }
  Say special() const override { return Say::volley; }
  std::string verb() const override { return say(Say::shoots); }
  std::string pool_name() const override { return say(Say::focus); }
  int& pool() override { return focus_; }

  void save(std::ostream& out) const override {
    Character::save(out);
    out << focus_;
  }
  void load(std::istream& in) override {
    Character::load(in);
    in >> focus_;
  }

 private:
  int focus_ = 50;
};
