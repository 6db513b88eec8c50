#include "metacell/lesson.hpp"

namespace hashlife::metacell {
namespace {

// The tiles near a place, at its time, worked out on demand. Each level has a grid of squares, which are the
// children of those above. Where the time has the level's bit set, the grid takes a full step too, and so
// moves by half a square. Squares are numbered from the one that holds the place.
class TilesNear {
 public:
  TilesNear(const TilePlace& place, Store& store, Node top, SlowLeap& leap, const Courses& courses)
      : place_(place), store_(store), top_(top), leap_(leap), courses_(courses), squares_(store.budget()) {
    for (unsigned level = kLeafLevel; level < top.level; ++level) {
      const auto carry = [&](const BigInt& at) {
        return static_cast<int>((index(at, level) - index(at, level + 1) * 2).int64());
      };
      carries_.push_back({carry(place.x), carry(place.y)});
    }
  }

  /// The kinds of the 5x5 tiles round this one, which counts from the place.
  std::array<TileKind, 25> kinds_round(int x, int y) {
    std::array<TileKind, 49> even;
    const bool is_odd = place_.time.is_odd();
    const int side = is_odd ? 7 : 5;
    for (int i = 0; i < side * side; ++i)
      even[i] = courses_.end(even_course(x + i % side - side / 2, y + i / side - side / 2));
    std::array<TileKind, 25> kinds;
    for (int i = 0; i < 25; ++i) {
      if (!is_odd) {
        kinds[i] = even[i];
      } else if (const auto course = courses_.course_in(NineKinds::at(&even[i / 5 * 7 + i % 5], 7))) {
        kinds[i] = courses_.end(*course);
      } else {
        throw NewSurroundings({place_.x + x + i % 5 - 2, place_.y + y + i / 5 - 2, place_.time - 1});
      }
    }
    return kinds;
  }

 private:
  // It is also how far the grid has moved.
  BigInt time_at(unsigned level) const { return place_.time >> (level - 3) << (level - 3); }
  BigInt index(const BigInt& at, unsigned level) const {
    return (at - time_at(level)) >> (level - kTileBits);
  }

  // At the last even time.
  Course even_course(int x, int y) {
    x += in_leaf_[0];
    y += in_leaf_[1];
    return store_.leaves()[square(kLeafLevel, x >> 2, y >> 2)].key.rows[4 * (y & 3) + (x & 3)];
  }

  Id child(unsigned level, int x, int y) {
    x += carries_[level - kLeafLevel][0];
    y += carries_[level - kLeafLevel][1];
    return store_.children(level + 1, square(level + 1, x >> 1, y >> 1))[2 * (y & 1) + (x & 1)];
  }

  Id square(unsigned level, int x, int y) {
    if (level == top_.level) return x == 0 && y == 0 ? top_.id : 0;
    return squares_.remembered({level, static_cast<Id>(x), static_cast<Id>(y), 0}, [&] {
      if (!place_.time.bit(level - 3)) return child(level, x, y);
      const Quad key{child(level, x, y), child(level, x + 1, y), child(level, x, y + 1),
                     child(level, x + 1, y + 1)};
      try {
        return leap_.solve(level + 1, Pace::kFull, key);
      } catch (const NewSurroundings& within) {
        const BigInt start = time_at(level + 1);
        const auto corner = [&](const BigInt& at, int more) {
          return start + ((index(at, level) + more) << (level - kTileBits));
        };
        throw NewSurroundings({corner(place_.x, x) + within.place.x, corner(place_.y, y) + within.place.y,
                               start + within.place.time});
      }
    });
  }

  const TilePlace& place_;
  Store& store_;
  const Node top_;
  SlowLeap& leap_;
  const Courses& courses_;
  const std::array<int, 2> in_leaf_{static_cast<int>((place_.x - time_at(kLeafLevel)).low_bits() % 4),
                                    static_cast<int>((place_.y - time_at(kLeafLevel)).low_bits() % 4)};
  // By level from the leaves, where the square with the place is among the children of the one above.
  std::vector<std::array<int, 2>> carries_;
  FlatMap<Quad, Id> squares_;
};

}  // namespace

Lesson lesson_at(const TilePlace& place, Store& store, Node top, SlowLeap& leap, const Courses& courses) {
  TilesNear near(place, store, top, leap, courses);
  Budget& budget = store.budget();
  Lesson lesson{Vector<NineKinds>(budget), Vector<std::array<std::uint32_t, 9>>(budget)};
  Vector<std::array<int, 2>> places(budget);
  FlatMap<NineKinds, std::uint32_t> numbers(budget);
  const auto number_of = [&](const NineKinds& surroundings, int x, int y) -> std::uint32_t {
    if (const std::optional<Course> known = courses.course_in(surroundings)) return *known;
    return numbers.remembered(surroundings, [&] {
      lesson.surroundings.push_back(surroundings);
      places.push_back({x, y});
      return static_cast<std::uint32_t>(Lesson::kFirstNew + places.size() - 1);
    });
  };
  number_of(NineKinds::at(&near.kinds_round(0, 0)[5 + 1], 5), 0, 0);
  if (places.empty()) throw Unproved();
  while (lesson.tiles.size() < places.size()) {
    const auto [x, y] = places[lesson.tiles.size()];
    const std::array<TileKind, 25> kinds = near.kinds_round(x, y);
    std::array<std::uint32_t, 9> nine;
    for (int i = 0; i < 9; ++i)
      nine[i] = number_of(NineKinds::at(&kinds[i / 3 * 5 + i % 3], 5), x + i % 3 - 1, y + i / 3 - 1);
    lesson.tiles.push_back(nine);
  }
  return lesson;
}

}  // namespace hashlife::metacell
