#include "events/watch.hpp"

#include "hashing/leap.hpp"
#include "pattern/access.hpp"
#include "tree/root.hpp"
#include "tree/windows.hpp"

namespace hashlife {
namespace {

// Along one axis, the quarters of a square that hold the window's first and last bits: -1 if that is before
// the square, and 4 if after.
struct Cut {
  int first;
  int last;

  static Cut clamped(int first, int last) { return {std::clamp(first, -1, 4), std::clamp(last, -1, 4)}; }
  bool misses_square() const { return first == 4 || last == -1; }
  bool meets_centre() const { return first <= 2 && last >= 1; }
  bool covers_centre() const { return first <= 0 && last >= 3; }
  // On one level, `last` follows from `first` if that is within the square.
  unsigned number() const { return first >= 0 ? first : 4 + last; }
  static constexpr unsigned kNumbers = 9;
};

struct Placing {
  Cut across;
  Cut down;

  unsigned number() const {
    if (across.misses_square() || down.misses_square()) return Cut::kNumbers * Cut::kNumbers;
    return across.number() * Cut::kNumbers + down.number();
  }
};

struct WatchedSquare {
  Quad key;
  Placing placing;
};

// For each of some squares, 0 if it is known to be quiet.
using Eventful = Vector<std::uint8_t>;

class WatchingRecursion : public Recursion {
 public:
  struct Order {
    const Condition& condition;
    std::uint64_t serial;
    BigInt generation;
    const std::function<bool()>& should_stop;
    const WindowWatch::Visit& visit;
    bool has_ended = false;
  };

  WatchingRecursion(Leap& leap, Stack& stack, Order& order)
      : Recursion(leap, stack), order_(order), coding_{program_.shift} {
    const Rule& rule = program_.rule;
    for (unsigned state = 1; state < rule.states(); ++state)
      seen_[state] = rule.has_marks() ? static_cast<std::uint8_t>(rule.is_alive(state) ? 1 : 0) : state;
  }

 private:
  // It may be started again after a collection, and then passes over the time that is done.
  Id solve_top(Node top) override {
    const Rect window = order_.condition.window.moved(-root_corner(top.level - coding_.shift));
    first_ = {window.x << coding_.shift, window.y << coding_.shift};
    last_ = {(window.right() << coding_.shift) - 1, (window.bottom() << coding_.shift) - 1};
    const auto quarter = [&](const BigInt& bit) {
      return static_cast<int>(std::clamp<BigInt>(bit >> (top.level - 2), -1, 4).int64());
    };
    const Placing placing{{quarter(first_.x), quarter(last_.x)}, {quarter(first_.y), quarter(last_.y)}};
    quiet_memos_.assign(top.level + 1, {});
    const WatchedSquare whole{store_.children(top.level, top.id), placing};
    if (matters(placing)) scan(top.level, Pace::kRest, {&whole, 1}, 0);
    return 0;
  }

  bool matters(const Placing& at) const {
    if (order_.condition.kind == Condition::Kind::kLeaves)
      return !at.across.covers_centre() || !at.down.covers_centre();
    return at.across.meets_centre() && at.down.meets_centre();
  }

  // Of the square of half the side that starts so many eighths into one of this level.
  Placing inner(unsigned level, const Placing& outer, int x, int y) const {
    const auto cut = [&](Cut whole, const BigInt& first, const BigInt& last, int eighths) {
      const auto within = [&](int quarter, const BigInt& bit) {
        return quarter == -1 || quarter == 4 ? quarter : 2 * quarter + (bit.bit(level - 3) ? 1 : 0) - eighths;
      };
      return Cut::clamped(within(whole.first, first), within(whole.last, last));
    };
    return {cut(outer.across, first_.x, last_.x, x), cut(outer.down, first_.y, last_.y, y)};
  }

  // A square's result here is a leaf, with a bit for each placing in which it is quiet.
  SquareTable& quiet_memo(unsigned level, Pace pace) {
    SquareTable*& memo = quiet_memos_[level][static_cast<std::size_t>(pace)];
    if (memo == nullptr) {
      const BigInt name = (plan_.ticks(level, pace) << 64) + order_.serial;
      memo = &leap_.side_memo(level, Task::kWatch, name);
    }
    return *memo;
  }
  Leaf quiet_placings(const Square& square) const {
    return square.solved() ? store_.leaf(square.result) : Leaf{};
  }

  // The squares' steps begin after `start` ticks.
  Eventful scan(unsigned level, Pace pace, std::span<const WatchedSquare> squares, const BigInt& start) {
    Eventful eventful(squares.size(), 0, store_.budget());
    if (pace == Pace::kNone || squares.empty()) return eventful;
    const BigInt end = start + plan_.ticks(level, pace);
    if (end <= done_ || order_.has_ended) return {squares.size(), 1, store_.budget()};
    if (++calls_ % 64 == 0) order_.should_stop();
    require_stack(std::size_t{256} << 10);

    SquareTable& memo = quiet_memo(level, pace);
    Vector<WatchedSquare> unknown(store_.budget());
    Vector<Id> ids(store_.budget());
    Vector<std::uint32_t> places(squares.size(), 0, store_.budget());  // in `unknown`, from 1
    FlatMap<std::uint64_t, std::uint32_t> listed(store_.budget());
    for (std::size_t i = 0; i < squares.size(); ++i) {
      const Id id = memo.intern(squares[i].key, store_.pool());
      const unsigned number = squares[i].placing.number();
      if (id == 0) continue;
      if (const std::uint8_t clock = engine_.memory.clock(engine_.work().total); clock != 0)
        memo.touch<false>(&id, 1, clock);
      if ((quiet_placings(memo[id]).rows[number / kLeafSide] >> (number % kLeafSide) & 1) != 0) continue;
      places[i] = listed.remembered(std::uint64_t{id} << 8 | number, [&] {
        unknown.push_back(squares[i]);
        ids.push_back(id);
        return static_cast<std::uint32_t>(ids.size());
      });
    }
    if (!unknown.empty()) {
      const Eventful found =
          level == kLevel32 ? look_at(unknown, start, end) : scan_halves(level, pace, unknown, start);
      for (std::size_t i = 0; i < unknown.size(); ++i) {
        if (found[i] != 0) continue;
        const unsigned number = unknown[i].placing.number();
        Leaf placings = quiet_placings(memo[ids[i]]);
        placings.rows[number / kLeafSide] |= 1U << (number % kLeafSide);
        memo[ids[i]].result = store_.make(placings);
      }
      for (std::size_t i = 0; i < squares.size(); ++i)
        eventful[i] = places[i] == 0 ? 0 : found[places[i] - 1];
    }
    if (end > done_) ++engine_.work().total;
    done_ = std::max(done_, end);
    return eventful;
  }

  Eventful scan_halves(unsigned level, Pace pace, std::span<const WatchedSquare> squares,
                       const BigInt& start) {
    const auto [first_pace, second_pace] = plan_.halves(level, pace);
    Eventful eventful(squares.size(), 0, store_.budget());
    // Scans those that matter of `side` by `side` smaller squares in each, which start `offset` eighths in.
    const auto scan_parts = [&](int side, int offset, Pace part_pace, const BigInt& from,
                                const auto& key_of) {
      Vector<WatchedSquare> parts(store_.budget());
      Vector<std::uint32_t> owners(store_.budget());
      for (std::uint32_t i = 0; i < squares.size(); ++i) {
        for (int part = 0; part < side * side; ++part) {
          const Placing placing =
              inner(level, squares[i].placing, offset + part % side * 2, offset + part / side * 2);
          if (!matters(placing)) continue;
          parts.push_back({key_of(9 * std::size_t{i} + part / side * 3 + part % side), placing});
          owners.push_back(i);
        }
      }
      const Eventful found = scan(level - 1, part_pace, parts, from);
      for (std::size_t i = 0; i < parts.size(); ++i) eventful[owners[i]] |= found[i];
    };

    Vector<Quad> nine(store_.budget());
    for (const WatchedSquare& square : squares) {
      for (std::size_t part = 0; part < 9; ++part)
        nine.push_back(inner_window(store_, level - 1, square.key, part % 3, part / 3));
    }
    scan_parts(3, 0, first_pace, start, [&](std::size_t at) { return nine[at]; });
    if (order_.has_ended) return {squares.size(), 1, store_.budget()};
    if (second_pace == Pace::kNone) return eventful;
    const Vector<Id> results = results_of(level - 1, first_pace, nine);
    scan_parts(2, 1, second_pace, start + plan_.ticks(level - 1, first_pace), [&](std::size_t at) {
      return Quad{results[at], results[at + 1], results[at + 3], results[at + 4]};
    });
    return eventful;
  }

  Vector<Id> results_of(unsigned level, Pace pace, std::span<const Quad> keys) {
    Vector<Id> results(store_.budget());
    Half& half = frames_[level + 1].nine;
    for (; !keys.empty(); keys = keys.subspan(std::exchange(half.count, 0))) {
      const std::size_t count = std::min(keys.size(), SquareTable::kBlock);
      solve_half(level, {Task::kStep, pace}, half, count, [&](const Finds& finds) {
        finds.table.reserve(count, store_.pool(), Alone{});
        const std::size_t claims =
            finds.table.intern<true>(keys.data(), count, finds.ids, finds.claimed, Alone{});
        if (finds.clock != 0) finds.table.touch<false>(finds.ids, count, finds.clock);
        return claims;
      });
      for (std::size_t i = 0; i < count; ++i) results.push_back(half.result(i));
    }
    return results;
  }

  // The bits of a 32x32 square's centre that the condition concerns.
  Leaf watched_bits(const Placing& at) const {
    const auto span = [](Cut cut, const BigInt& first, const BigInt& last) -> unsigned {
      if (cut.misses_square()) return 0;
      const auto below = [](int bit) { return (std::uint64_t{1} << std::clamp(bit, 0, 32)) - 1; };
      const std::uint64_t bits = below(8 * cut.last + static_cast<int>(last.low_bits() % 8) + 1) &
                                 ~below(8 * cut.first + static_cast<int>(first.low_bits() % 8));
      return bits >> 8 & 0xffff;
    };
    const unsigned columns = span(at.across, first_.x, last_.x);
    const unsigned rows = span(at.down, first_.y, last_.y);
    const unsigned outside = order_.condition.kind == Condition::Kind::kLeaves ? 0xffff : 0;
    Leaf bits{};
    for (unsigned y = 0; y < kLeafSide; ++y) bits.rows[y] = ((rows >> y & 1) != 0 ? columns : 0) ^ outside;
    return bits;
  }

  Leaf seen_in(Leaf centre, const Leaf& watched) const {
    for (unsigned y = 0; y < kLeafSide; ++y) centre.rows[y] &= watched.rows[y];
    if (!program_.rule.has_marks() || centre.empty()) return centre;
    Leaf seen{};
    const unsigned side = coding_.cells_in_leaf_row();
    for (unsigned i = 0; i < side * side; ++i)
      coding_.put(seen, i % side, i / side, seen_[coding_.state(centre, i % side, i / side)]);
    return seen;
  }

  Leaf centre_of(const Quad& key) const {
    Leaf centre{};
    for (unsigned y = 0; y < kLeafSide; ++y)
      centre.rows[y] = window_row(store_, key, y + kLeafSide / 2) >> (kLeafSide / 2);
    return centre;
  }

  // Steps 32x32 squares to each generation in turn.
  Eventful look_at(std::span<const WatchedSquare> squares, const BigInt& start, const BigInt& end) {
    Eventful eventful(squares.size(), 0, store_.budget());
    Vector<Quad> keys(store_.budget());
    Vector<Leaf> watched(store_.budget());
    Vector<Leaf> before(store_.budget());
    Vector<Leaf> centres(squares.size(), store_.budget());
    const bool wants_changes = order_.condition.kind == Condition::Kind::kChanges;
    for (const WatchedSquare& square : squares) {
      keys.push_back(square.key);
      watched.push_back(watched_bits(square.placing));
      before.push_back(wants_changes ? seen_in(centre_of(square.key), watched.back()) : Leaf{});
    }
    for (unsigned steps = 1; start + (steps << coding_.shift) <= end; ++steps) {
      program_.kernel.advance_32({&program_, steps, leap_.odd}, &store_.leaves().entries()->key, keys.data(),
                                 keys.size(), centres.data());
      bool holds = false;
      for (std::size_t i = 0; i < squares.size(); ++i) {
        const Leaf seen = seen_in(centres[i], watched[i]);
        if (seen == before[i]) continue;
        holds = true;
        eventful[i] = 1;
        if (wants_changes) before[i] = seen;
      }
      const BigInt now = start + (steps << coding_.shift);
      if (!holds || now <= done_ || order_.has_ended) continue;
      done_ = now;
      order_.has_ended = !order_.visit(order_.generation + (now >> coding_.shift));
    }
    return eventful;
  }

  Order& order_;
  const Coding coding_;
  StateMap seen_{};
  Point first_;  // the window's corner bits, from the top square's corner
  Point last_;
  std::vector<std::array<SquareTable*, kPaces>> quiet_memos_;
  BigInt done_;  // ticks
  unsigned calls_ = 0;
};

}  // namespace

bool WindowWatch::suits(const Pattern& pattern, const Condition& condition) {
  return condition.kind <= Condition::Kind::kLeaves && !pattern.rule().grid().bounded() &&
         pattern.rule().range() == 1 && Access(pattern).engine() != EngineKind::kPlain;
}

WindowWatch::WindowWatch(Condition condition) : condition_(std::move(condition)) {
  static std::atomic<std::uint64_t> watches;
  serial_ = ++watches;
}

void WindowWatch::watch(const Pattern& from, const BigInt& generations, const Visit& visit) const {
  if (generations.is_zero() || from.empty()) return;
  // The memo's steps of a rule that strobes start from even generations.
  const bool odd = from.rule().strobes() && from.generation().is_odd();
  const std::function<bool()> should_stop = [&] {
    check_stop(from);
    return false;
  };
  const Access access(from);
  WatchingRecursion::Order order{condition_, serial_, from.generation(), should_stop, visit};
  Leap(access.hashlife(from.rule()), Leap::by<WatchingRecursion>(order), odd ? 1 : generations, odd,
       should_stop)
      .run(Access::held_root(from));
  if (odd && !order.has_ended) watch(from.advance(1), generations - 1, visit);
}

}  // namespace hashlife
