#include "grading/subjects/qt/screen.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <tuple>

namespace grading::qt {
namespace {

constexpr int longest_stride = 60;
constexpr int smallest_cover = 300;
constexpr std::size_t most_covers = 16;
constexpr std::size_t most_followed = 600;

// How far most of them have moved sideways. Tiles repeat, so of equals the shortest way wins.
int common_shift(const std::vector<const Piece*>& before, const std::vector<Piece*>& now) {
  std::map<int, int> votes;
  for (const Piece* piece : now) {
    for (const Piece* old : before) {
      const int shift = piece->x - old->x;
      if (old->look == piece->look && old->y == piece->y && std::abs(shift) <= longest_stride / 2) {
        ++votes[shift];
      }
    }
  }
  const auto best = std::ranges::max_element(
      votes, {}, [](const auto& vote) { return std::pair(vote.second, -std::abs(vote.first)); });
  return best == votes.end() ? 0 : best->first;
}

}  // namespace

const Piece* Screen::find(int id) const {
  const auto found = std::ranges::find(pieces, id, &Piece::id);
  return found == pieces.end() ? nullptr : &*found;
}

bool Screen::has_in_sight(const Piece& piece) const {
  const sim::Point middle = piece.middle();
  return piece.opacity > 0 && middle.x >= 0 && middle.y >= 0 && middle.x < size.x &&
         middle.y < size.y;
}

bool look_alike(const Screen& one, const Screen& other) {
  const auto outline = [](const Piece& piece) {
    return std::tie(piece.look->file, piece.look->text, piece.x, piece.y, piece.width, piece.height,
                    piece.opacity);
  };
  return one.size == other.size &&
         std::ranges::equal(one.pieces, other.pieces, {}, outline, outline);
}

void hide_covered(Screen& screen) {
  std::vector<const Piece*> covers;
  const auto is_covered = [&](int x, int y) {
    return std::ranges::any_of(covers, [&](const Piece* cover) {
      return x >= cover->x && x < cover->x + cover->width && y >= cover->y &&
             y < cover->y + cover->height;
    });
  };
  for (std::size_t index = screen.pieces.size(); index-- > 0;) {
    Piece* const piece = &screen.pieces[index];
    if (std::min(piece->width, piece->height) >= smallest_cover) {
      if (piece->look->is_opaque && piece->opacity == 100 && covers.size() < most_covers) {
        covers.push_back(piece);
      }
    } else if (is_covered(piece->x + 2, piece->y + 2) &&
               is_covered(piece->x + piece->width - 3, piece->y + piece->height - 3)) {
      piece->opacity = 0;
    }
  }
}

void follow_pieces(const Screen& before, Screen& now, int& last_id) {
  std::vector<const Piece*> old;
  std::vector<Piece*> nameless;
  for (const Piece& piece : before.pieces) {
    if (piece.id < 0 && old.size() < most_followed) old.push_back(&piece);
  }
  for (Piece& piece : now.pieces) {
    if (piece.id == 0) nameless.push_back(&piece);
  }
  const int shift = common_shift(old, nameless);
  // The surest first: scenery, then what walks, then what has changed its picture as well.
  for (const auto& [reach, must_look_the_same] :
       {std::pair(1, true), {longest_stride / 2, true}, {longest_stride, false}}) {
    for (Piece* piece : nameless) {
      if (piece->id != 0) continue;
      const auto distance = [&, same = must_look_the_same](const Piece* one) {
        if (same ? one->look != piece->look : one->look->role != piece->look->role) return 1 << 30;
        const int across = piece->x - one->x;
        return std::min(std::abs(across - shift), std::abs(across) + 2) +
               std::abs(piece->y + piece->height - one->y - one->height) +
               std::abs(piece->width - one->width);
      };
      const auto nearest = std::ranges::min_element(old, {}, distance);
      if (nearest == old.end() || distance(*nearest) > reach) continue;
      piece->id = (*nearest)->id;
      old.erase(nearest);
    }
  }
  for (Piece* piece : nameless) {
    if (piece->id == 0) piece->id = --last_id;
  }
}

}  // namespace grading::qt
