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

// What is known of each of some squares: that it never makes the condition hold, nothing, or that it always
// does.
using Eventful = Vector<std::uint8_t>;
constexpr std::uint8_t kQuiet = 0;
constexpr std::uint8_t kMixed = 1;
constexpr std::uint8_t kBusy = 2;

// A square's result in a watch's memo is a leaf, with a bit for each placing in which it is quiet, and
// another for each in which it is busy.
unsigned memo_bit(const Placing& placing, std::uint8_t outcome) {
  return placing.number() + (outcome == kBusy ? kLeafSide * kLeafSide / 2 : 0);
}

// Sets of squares between which the condition holds throughout a step. A set is a path in a trie.
class BusySets {
 public:
  explicit BusySets(Budget& budget) : budget_(budget), members_(budget), paths_(budget) {}

  // `members` are sorted, and none is 0.
  bool has(std::span<const std::uint64_t> members) const {
    std::uint32_t path = 0;
    for (const std::uint64_t member : members) {
      const std::uint32_t* const number = members_.find(member);
      const std::uint32_t* const next =
          number != nullptr ? paths_.find(std::uint64_t{path} << 32 | *number) : nullptr;
      if (next == nullptr) return false;
      path = *next;
    }
    return true;
  }

  void add(std::span<const std::uint64_t> members) {
    if (paths_.size() > std::min<std::size_t>(budget_.limit() / 1024, 1 << 20)) clear();
    std::uint32_t path = 0;
    for (const std::uint64_t member : members) {
      const std::uint32_t number =
          members_.remembered(member, [&] { return static_cast<std::uint32_t>(members_.size() + 1); });
      path = paths_.remembered(std::uint64_t{path} << 32 | number,
                               [&] { return static_cast<std::uint32_t>(paths_.size() + 1); });
    }
  }

  void clear() {
    members_.clear();
    paths_.clear();
  }

 private:
  Budget& budget_;
  FlatMap<std::uint64_t, std::uint32_t> members_;
  FlatMap<std::uint64_t, std::uint32_t> paths_;
};

class WatchingRecursion : public Recursion {
 public:
  struct Order {
    const Condition& condition;
    std::uint64_t serial;
    BigInt generation;
    BigInt seen;  // generations that need no watching
    const std::function<bool()>& should_stop;
    const WindowWatch::Visit& visit;
    bool has_ended = false;
  };

  WatchingRecursion(Leap& leap, Stack& stack, Order& order)
      : Recursion(leap, stack),
        order_(order),
        coding_{program_.shift},
        wants_changes_(order.condition.kind == Condition::Kind::kChanges),
        busy_sets_(store_.budget()),
        done_(order.seen << coding_.shift) {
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
    busy_sets_.clear();
    const WatchedSquare whole{store_.children(top.level, top.id), placing};
    if (matters(placing)) scan(top.level, Pace::kRemainder, {&whole, 1}, 0);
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

  SquareTable& quiet_memo(unsigned level, Pace pace) {
    SquareTable*& memo = quiet_memos_[level][static_cast<std::size_t>(pace)];
    if (memo == nullptr) {
      const BigInt name = (plan_.ticks(level, pace) << 64) + order_.serial;
      memo = &leap_.side_memo(level, Task::kWatch, name);
    }
    return *memo;
  }
  Leaf known_placings(const Square& square) const {
    return square.solved() ? store_.leaf(square.result) : Leaf{};
  }
  std::uint8_t recall(const Square& square, const Placing& placing) const {
    const Leaf known = known_placings(square);
    for (const std::uint8_t outcome : {kQuiet, kBusy}) {
      const unsigned bit = memo_bit(placing, outcome);
      if ((known.rows[bit / kLeafSide] >> (bit % kLeafSide) & 1) != 0) return outcome;
    }
    return kMixed;
  }
  void remember(SquareTable& memo, Id id, const Placing& placing, std::uint8_t outcome) {
    if (outcome == kMixed) return;
    const unsigned bit = memo_bit(placing, outcome);
    Leaf known = known_placings(memo[id]);
    known.rows[bit / kLeafSide] |= 1U << (bit % kLeafSide);
    memo[id].result = store_.make(known);
  }

  // The condition holds at each generation after the tick `start`, up to `end`.
  void hold(const BigInt& start, const BigInt& end) {
    if (end <= done_ || order_.has_ended) return;
    const BigInt from = std::max(start, done_);
    if (from != held_to_) held_from_ = from;
    done_ = held_to_ = end;
    order_.has_ended = !order_.visit(order_.generation + (from >> coding_.shift) + 1,
                                     order_.generation + (end >> coding_.shift));
  }

  // The squares' steps begin after `start` ticks.
  Eventful scan(unsigned level, Pace pace, std::span<const WatchedSquare> squares, const BigInt& start) {
    Eventful eventful(squares.size(), kQuiet, store_.budget());
    if (pace == Pace::kNone || squares.empty()) return eventful;
    const BigInt end = start + plan_.ticks(level, pace);
    if (end <= done_ || order_.has_ended) return {squares.size(), kMixed, store_.budget()};
    if (++calls_ % 64 == 0) order_.should_stop();
    require_stack(std::size_t{256} << 10);

    SquareTable& memo = quiet_memo(level, pace);
    Vector<WatchedSquare> unknown(store_.budget());
    Vector<std::uint64_t> names(store_.budget());                      // the id and placing of each
    Vector<std::uint32_t> places(squares.size(), 0, store_.budget());  // in `unknown`, from 1
    FlatMap<std::uint64_t, std::uint32_t> listed(store_.budget());
    for (std::size_t i = 0; i < squares.size(); ++i) {
      const Id id = memo.intern(squares[i].key, store_.pool());
      if (id == 0) continue;
      if (const std::uint8_t clock = engine_.memory.clock(engine_.work().total); clock != 0)
        memo.touch<false>(&id, 1, clock);
      eventful[i] = recall(memo[id], squares[i].placing);
      if (eventful[i] != kMixed) continue;
      const std::uint64_t name = std::uint64_t{id} << 8 | squares[i].placing.number();
      places[i] = listed.remembered(name, [&] {
        unknown.push_back(squares[i]);
        names.push_back(name);
        return static_cast<std::uint32_t>(names.size());
      });
    }
    if (std::ranges::count(eventful, kBusy) > 0) {
      hold(start, end);
    } else if (!unknown.empty()) {
      const Eventful found = scan_unknown(level, pace, unknown, names, start);
      for (std::size_t i = 0; i < unknown.size(); ++i)
        remember(memo, static_cast<Id>(names[i] >> 8), unknown[i].placing, found[i]);
      for (std::size_t i = 0; i < squares.size(); ++i)
        eventful[i] = places[i] == 0 ? kQuiet : found[places[i] - 1];
    }
    if (end > done_ || held_to_ == end) ++engine_.work().total;
    done_ = std::max(done_, end);
    return eventful;
  }

  Eventful scan_unknown(unsigned level, Pace pace, std::span<const WatchedSquare> squares,
                        Vector<std::uint64_t> set, const BigInt& start) {
    const BigInt end = start + plan_.ticks(level, pace);
    if (level == kLevel32) return look_at(squares, start, end);
    if (wants_changes_) return scan_halves(level, pace, squares, start);
    // The step comes last, above any square's name, so that no set is the start of another.
    std::ranges::sort(set);
    set.push_back((std::uint64_t{level} * kPaces + static_cast<unsigned>(pace)) << 48);
    if (busy_sets_.has(set)) {
      hold(start, end);
      return {squares.size(), kMixed, store_.budget()};
    }
    Eventful found = scan_halves(level, pace, squares, start);
    if (held_to_ == end && held_from_ <= start) busy_sets_.add(set);
    return found;
  }

  Eventful scan_halves(unsigned level, Pace pace, std::span<const WatchedSquare> squares,
                       const BigInt& start) {
    const auto [first_pace, second_pace] = plan_.halves(level, pace);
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
      Eventful eventful(squares.size(), kQuiet, store_.budget());
      for (std::size_t i = 0; i < parts.size(); ++i)
        eventful[owners[i]] = std::max(eventful[owners[i]], found[i]);
      return eventful;
    };

    Vector<Quad> nine(store_.budget());
    for (const WatchedSquare& square : squares) {
      for (std::size_t part = 0; part < 9; ++part)
        nine.push_back(inner_window(store_, level - 1, square.key, part % 3, part / 3));
    }
    Eventful first = scan_parts(3, 0, first_pace, start, [&](std::size_t at) { return nine[at]; });
    if (order_.has_ended) return {squares.size(), kMixed, store_.budget()};
    if (second_pace == Pace::kNone) return first;
    const Vector<Id> results = results_of(level - 1, first_pace, nine);
    Eventful second = scan_parts(
        2, 1, second_pace, start + plan_.ticks(level - 1, first_pace),
        [&](std::size_t at) { return Quad{results[at], results[at + 1], results[at + 3], results[at + 4]}; });
    for (std::size_t i = 0; i < squares.size() && first_pace != Pace::kNone; ++i)
      second[i] = first[i] == second[i] ? first[i] : kMixed;
    return second;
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
    Eventful eventful(squares.size(), kQuiet, store_.budget());
    Vector<Quad> keys(store_.budget());
    Vector<Leaf> watched(store_.budget());
    Vector<Leaf> before(store_.budget());
    Vector<Leaf> centres(squares.size(), store_.budget());
    for (const WatchedSquare& square : squares) {
      keys.push_back(square.key);
      watched.push_back(watched_bits(square.placing));
      before.push_back(wants_changes_ ? seen_in(centre_of(square.key), watched.back()) : Leaf{});
    }
    for (unsigned steps = 1; start + (steps << coding_.shift) <= end; ++steps) {
      program_.kernel.advance_32({&program_, steps, leap_.odd}, &store_.leaves().entries()->key, keys.data(),
                                 keys.size(), centres.data());
      bool holds = false;
      for (std::size_t i = 0; i < squares.size(); ++i) {
        const Leaf seen = seen_in(centres[i], watched[i]);
        const bool is_so = seen != before[i];
        const std::uint8_t outcome = !is_so ? kQuiet : wants_changes_ ? kMixed : kBusy;
        eventful[i] = steps == 1 || eventful[i] == outcome ? outcome : kMixed;
        holds = holds || is_so;
        if (wants_changes_) before[i] = seen;
      }
      if (holds) hold(start + ((steps - 1) << coding_.shift), start + (steps << coding_.shift));
    }
    return eventful;
  }

  Order& order_;
  const Coding coding_;
  const bool wants_changes_;
  BusySets busy_sets_;
  StateMap seen_{};
  Point first_;  // the window's corner bits, from the top square's corner
  Point last_;
  std::vector<std::array<SquareTable*, kPaces>> quiet_memos_;
  // In ticks: how far it has watched, and the latest time for which the condition held throughout.
  BigInt done_;
  BigInt held_from_;
  BigInt held_to_;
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

bool WindowWatch::watch(const Pattern& from, const BigInt& seen, const BigInt& end,
                        const Visit& visit) const {
  if (end <= seen || from.empty()) return true;
  // The memo's steps of a rule that strobes start from even generations.
  const bool odd = from.rule().strobes() && from.generation().is_odd();
  const std::function<bool()> should_stop = [&] {
    check_stop(from);
    return false;
  };
  const Access access(from);
  WatchingRecursion::Order order{condition_,        serial_,
                                 from.generation(), std::max<BigInt>(seen - from.generation(), 0),
                                 should_stop,       visit};
  Leap(access.hashlife(from.rule()), Leap::by<WatchingRecursion>(order), odd ? 1 : end - from.generation(),
       odd, should_stop)
      .run(Access::held_root(from));
  return !order.has_ended &&
         (!odd || watch(from.advance(1), std::max(seen, from.generation() + 1), end, visit));
}

}  // namespace hashlife
