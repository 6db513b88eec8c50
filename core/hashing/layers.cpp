#include "hashing/layers.hpp"

#include "stream/first_steps.hpp"

namespace hashlife {
namespace {

using loops::kBlock;

Quad pair_of(Id forward, Id backward) { return {forward, backward, 0, 0}; }

// Calls visit(early, square, i) for each of the 32x32 squares `keys`.
template <class Visit>
void for_each_stepped(const Program& program, const LeafTable& leaves, const Quad* keys, std::size_t count,
                      unsigned generations, const Visit& visit) {
  for (std::size_t first = 0; first < count; first += FirstSteps::kMostSquares) {
    const std::size_t size = std::min(FirstSteps::kMostSquares, count - first);
    const FirstSteps early(program, loops::leaf_array(leaves), keys + first, size, generations);
    for (std::size_t i = 0; i < size; ++i) visit(early, i, first + i);
  }
}

// Finds the layers of each pair, which are `nodes`, as squares of `memo`.
template <class Caller>
std::size_t find_layers(const Squares& pairs, const SquareTable& nodes, SquareTable& memo, Id* found,
                        Id* claimed, Caller caller) {
  std::array<Quad, 2 * kBlock> keys;
  for (std::size_t i = 0; i < 2 * pairs.count; ++i) keys[i] = nodes[pairs.key(i / 2)[i % 2]].key;
  return memo.intern<true>(keys.data(), 2 * pairs.count, found, claimed, caller);
}

// Finds `count` pairs in `memo`, given the ids of all their first layers and then of all their second.
template <class Caller>
std::size_t find_pairs(const Id* layers, std::size_t count, SquareTable& memo, Id* found, Id* claimed,
                       Caller caller) {
  std::array<Quad, 5 * kBlock> keys;
  for (std::size_t i = 0; i < count; ++i) keys[i] = pair_of(layers[i], layers[count + i]);
  return memo.intern<true>(keys.data(), count, found, claimed, caller);
}

// Like `loops::split`, for pairs. Their layers are `nodes`, whose children are `parts`.
template <class Caller>
std::size_t split_pairs(const Squares& pairs, const SquareTable& nodes, SquareTable& parts, SquareTable& memo,
                        Id* nine, Id* claimed, Caller caller) {
  const std::size_t count = pairs.count;
  std::array<Id, 2 * (5 * kBlock)> inner;
  std::array<Id, 2 * (4 * kBlock)> corners;
  for (const Layer layer : {kForward, kBackward}) {
    std::array<Quad, 5 * kBlock> keys;
    for (std::size_t i = 0; i < count; ++i) {
      const Quad children = nodes[pairs.key(i)[layer]].key;
      std::ranges::copy(children.child, &corners[4 * (layer * count + i)]);
      const std::array<Quad, 4> quadrants{parts[children[0]].key, parts[children[1]].key,
                                          parts[children[2]].key, parts[children[3]].key};
      loops::inner_five(quadrants.data(), &keys[5 * i]);
    }
    parts.intern(keys.data(), 5 * count, &inner[5 * count * layer], caller);
  }
  const std::size_t claims = find_pairs(inner.data(), 5 * count, memo, nine, claimed, caller);
  return claims + find_pairs(corners.data(), 4 * count, memo, nine + 5 * count, claimed + claims, caller);
}

// Like `loops::regroup`. `result(id)` gives the layers of the result of one of the nine. It is asked once for
// each, since another thread may put in its place one whose cells are parted differently.
template <class Result, class Caller>
std::size_t regroup_pairs(std::size_t count, const Id* nine, const Result& result, SquareTable& parts,
                          SquareTable& memo, Id* four, Id* claimed, Caller caller) {
  std::array<std::array<Id, 9 * kBlock>, 2> results;
  for (std::size_t i = 0; i < 9 * count; ++i) {
    const Quad pair = result(nine[i]);
    for (const Layer layer : {kForward, kBackward}) results[layer][i] = pair[layer];
  }
  std::array<Id, 2 * (4 * kBlock)> layers;
  for (const Layer layer : {kForward, kBackward}) {
    std::array<Quad, 4 * kBlock> keys;
    for (std::size_t n = 0; n < count; ++n)
      std::ranges::copy(loops::four_of_nine(n, count, results[layer].data(), std::identity()), &keys[4 * n]);
    parts.intern(keys.data(), 4 * count, &layers[4 * count * layer], caller);
  }
  return find_pairs(layers.data(), 4 * count, memo, four, claimed, caller);
}

// Records, for each pair, the two `layers` of its result, which are interned in `parts`.
template <class Entry, class Key, class Caller>
void record_layers(const Squares& pairs, Table<Entry>& parts, const Key* layers, SquareTable& nodes,
                   Caller caller) {
  std::array<Id, 2 * kBlock> ids;
  std::array<Quad, kBlock> results;
  parts.intern(layers, 2 * pairs.count, ids.data(), caller);
  for (std::size_t i = 0; i < pairs.count; ++i) results[i] = pair_of(ids[2 * i], ids[2 * i + 1]);
  loops::record(pairs, nodes, results.data(), caller);
}

}  // namespace

Id LayeredRecursion::solve_top(Node top) {
  Frame& frame = frames_[top.level + 2];
  const Id layers = solve_one(top.level + 1, {Task::kPair, Pace::kRemainder}, frame.nine, pair_of(top.id, 0));
  engine_.gather();
  const std::uint64_t before = engine_.work().total;
  const Id merged = solve_one(top.level, {Task::kMerge}, frame.four, store_.children(top.level, layers));
  engine_.gather();
  // Each leap pays for this merge, and about three times as much to sort the ships into layers at its start.
  // Counting both as short steps makes the slicer choose longer leaps.
  engine_.work().on_short_steps += 4 * (engine_.work().total - before);
  frame.nine.count = frame.four.count = 0;
  return merged;
}

void LayeredRecursion::compute(unsigned level, Job job, const Squares& squares) {
  switch (job.task) {
    case Task::kStep: return Recursion::compute(level, job, squares);
    case Task::kPair: return compute_pairs(level, job.pace, squares);
    case Task::kMerge: return compute_merges(level, squares);
    case Task::kMotion: return compute_motions(level, squares);
    case Task::kWatch: break;  // has a recursion of its own
  }
}

void LayeredRecursion::compute_pairs(unsigned level, Pace pace, const Squares& squares) {
  if (pace == Pace::kNone) return step_layers_alone(level, pace, squares);
  if (level - 1 == kLevel32) return sort_ships(squares);
  if (level - 1 <= (pace == Pace::kFull ? stack_.merge_chooser.level() : kLeastMergedLevel))
    return step_merged(level, squares);

  Frame& frame = frames_[level];
  const SquareTable& nodes = store_.nodes(level - 1);
  solve_blocks(level - 1, {Task::kMotion}, frame.nine, squares.count, 2,
               [&](std::size_t first, std::size_t size, Id* found, Id* claimed, auto caller) {
                 return find_layers(squares.part(first, size), nodes, *frame.nine.table, found, claimed,
                                    caller);
               });
  // Those that cannot meet go to the front, and the others to the back.
  Id* const sorted = frame.chosen.room_for(squares.count);
  std::size_t apart = 0;
  for (std::size_t i = 0, together = squares.count; i < squares.count; ++i) {
    const auto motion = [&](Layer layer) { return Motion(store_.leaf(frame.nine.result(2 * i + layer))); };
    const std::optional<std::uint64_t> gap = passing_gap(motion(kForward), motion(kBackward));
    sorted[gap ? apart++ : --together] = squares.ids[i];
    if (!gap || squares.key(i)[kForward] == 0 || squares.key(i)[kBackward] == 0) continue;
    ++stack_.passing_pairs;
    stack_.merge_chooser.note(*gap);
  }
  frame.nine.count = 0;
  if (apart > 0) step_layers_alone(level, pace, {squares.table, sorted, apart});
  if (apart < squares.count)
    recurse_on_pairs(level, pace, {squares.table, sorted + apart, squares.count - apart});
}

void LayeredRecursion::step_layers_alone(unsigned level, Pace pace, const Squares& squares) {
  Half& layers = frames_[level].nine;
  SquareTable& nodes = store_.nodes(level - 1);
  solve_blocks(level - 1, {Task::kStep, pace}, layers, squares.count, 2,
               [&](std::size_t first, std::size_t size, Id* found, Id* claimed, auto caller) {
                 return find_layers(squares.part(first, size), nodes, *layers.table, found, claimed, caller);
               });
  operations_.reserve(nodes, squares.count, 1);
  operations_.for_blocks(squares.count, [&](std::size_t first, std::size_t size, auto caller) {
    std::array<Quad, kBlock> results;
    for (std::size_t i = 0; i < size; ++i)
      results[i] = pair_of(layers.result(2 * (first + i)), layers.result(2 * (first + i) + 1));
    loops::record(squares.part(first, size), nodes, results.data(), caller);
  });
  layers.count = 0;
}

void LayeredRecursion::recurse_on_pairs(unsigned level, Pace pace, const Squares& squares) {
  Frame& frame = frames_[level];
  const SquareTable& nodes = store_.nodes(level - 1);
  SquareTable& parts = store_.nodes(level - 2);
  const auto [first_pace, second_pace] = plan_.halves(level - 1, pace);
  operations_.reserve(parts, squares.count, 10);
  solve_blocks(level - 1, {Task::kPair, first_pace}, frame.nine, squares.count, 9,
               [&](std::size_t first, std::size_t size, Id* nine, Id* claimed, auto caller) {
                 return split_pairs(squares.part(first, size), nodes, parts, *frame.nine.table, nine, claimed,
                                    caller);
               });
  finish_pairs(level, second_pace, squares,
               [&](Id id) { return parts[(*frame.nine.table)[id].known()].key; });
}

void LayeredRecursion::step_merged(unsigned level, const Squares& squares) {
  Frame& frame = frames_[level];
  SquareTable& nodes = store_.nodes(level - 1);
  const SquareTable& parts = store_.nodes(level - 2);
  Id* const merged = frame.chosen.room_for(squares.count);
  Id backward = 0;
  for (std::size_t i = 0; i < squares.count; ++i) {
    merged[i] = squares.key(i)[kForward];
    backward |= squares.key(i)[kBackward];
  }
  if (backward != 0) {
    merge(level, frame.four, squares.count, 1, [&](std::size_t i) { return squares.key(i); });
    for (std::size_t i = 0; i < squares.count; ++i) merged[i] = union_of(squares.key(i), frame.four, i);
    frame.four.count = 0;
  }
  solve_blocks(level - 2, {Task::kStep}, frame.nine, squares.count, 9,
               [&](std::size_t first, std::size_t size, Id* nine, Id* claimed, auto caller) {
                 return loops::split({nodes, merged + first, size}, parts, *frame.nine.table, nine, claimed,
                                     caller);
               });
  finish_pairs(level, Pace::kFull, squares, [&](Id id) { return pair_of(parts[id].known(), 0); });
}

// The second half of a step, once the nine are solved.
template <class Result>
void LayeredRecursion::finish_pairs(unsigned level, Pace pace, const Squares& squares,
                                    const Result& result_of_nine) {
  Frame& frame = frames_[level];
  SquareTable& nodes = store_.nodes(level - 1);
  SquareTable& parts = store_.nodes(level - 2);
  operations_.reserve(parts, squares.count, 8);
  solve_blocks(level - 1, {Task::kPair, pace}, frame.four, squares.count, 4,
               [&](std::size_t first, std::size_t size, Id* four, Id* claimed, auto caller) {
                 return regroup_pairs(size, &frame.nine.ids[9 * first], result_of_nine, parts,
                                      *frame.four.table, four, claimed, caller);
               });
  operations_.reserve(parts, squares.count, 2);
  operations_.reserve(nodes, squares.count, 1);
  operations_.for_blocks(squares.count, [&](std::size_t first, std::size_t size, auto caller) {
    std::array<Quad, 2 * kBlock> layers;
    for (std::size_t i = 0; i < 4 * size; ++i) {
      const Quad result = parts[frame.four.result(4 * first + i)].key;
      for (const Layer layer : {kForward, kBackward}) layers[i / 4 * 2 + layer][i % 4] = result[layer];
    }
    record_layers(squares.part(first, size), parts, layers.data(), nodes, caller);
  });
  frame.nine.count = frame.four.count = 0;
}

void LayeredRecursion::sort_ships(const Squares& squares) {
  SquareTable& nodes = store_.nodes(kLevel32);
  operations_.reserve(store_.leaves(), squares.count, 2);
  operations_.reserve(nodes, squares.count, 1);
  operations_.for_blocks(squares.count, [&](std::size_t first, std::size_t size, auto caller) {
    const Squares pairs = squares.part(first, size);
    std::array<Quad, kBlock> keys;
    std::array<Leaf, 2 * kBlock> layers;
    for (std::size_t i = 0; i < size; ++i) keys[i] = nodes[pairs.key(i)[kForward]].key;
    for_each_stepped(program_, store_.leaves(), keys.data(), size, 8,
                     [&](const FirstSteps& early, std::size_t square, std::size_t i) {
                       std::ranges::copy(early.layers(square), &layers[2 * i]);
                     });
    record_layers(pairs, store_.leaves(), layers.data(), nodes, caller);
  });
}

// Solves the unions of the pairs `pair(i)`, leaving out those with an empty layer.
template <class Pair>
void LayeredRecursion::merge(unsigned level, Half& half, std::size_t count, std::size_t per_square,
                             const Pair& pair) {
  solve_blocks(level, {Task::kMerge}, half, count, per_square,
               [&](std::size_t first, std::size_t size, Id* found, Id* claimed, auto caller) {
                 std::array<Quad, 4 * kBlock> keys;
                 for (std::size_t i = 0; i < size * per_square; ++i) {
                   const Quad key = pair(first * per_square + i);
                   keys[i] = key[kForward] == 0 || key[kBackward] == 0 ? Quad{} : key;
                 }
                 return half.table->intern<true>(keys.data(), size * per_square, found, claimed, caller);
               });
}

Id LayeredRecursion::union_of(const Quad& pair, const Half& merged, std::size_t i) {
  return merged.ids[i] == 0 ? pair[kForward] | pair[kBackward] : merged.result(i);
}

void LayeredRecursion::compute_merges(unsigned level, const Squares& squares) {
  if (level - 1 == kLeafLevel) {
    operations_.reserve(store_.leaves(), squares.count, 1);
    return operations_.for_blocks(squares.count, [&](std::size_t first, std::size_t size, auto caller) {
      const Squares pairs = squares.part(first, size);
      std::array<Leaf, kBlock> leaves;
      for (std::size_t i = 0; i < size; ++i) {
        std::ranges::transform(store_.leaf(pairs.key(i)[kForward]).rows,
                               store_.leaf(pairs.key(i)[kBackward]).rows, leaves[i].rows.begin(),
                               std::bit_or());
      }
      loops::record(pairs, store_.leaves(), leaves.data(), caller);
    });
  }
  Half& quadrants = frames_[level].nine;
  SquareTable& nodes = store_.nodes(level - 1);
  const auto quadrant = [&](std::size_t i) {
    const Quad& pair = squares.key(i / 4);
    return pair_of(nodes[pair[kForward]].key[i % 4], nodes[pair[kBackward]].key[i % 4]);
  };
  merge(level - 1, quadrants, squares.count, 4, quadrant);
  operations_.reserve(nodes, squares.count, 1);
  operations_.for_blocks(squares.count, [&](std::size_t first, std::size_t size, auto caller) {
    std::array<Quad, kBlock> keys;
    for (std::size_t i = 0; i < 4 * size; ++i)
      keys[i / 4][i % 4] = union_of(quadrant(4 * first + i), quadrants, 4 * first + i);
    loops::record(squares.part(first, size), nodes, keys.data(), caller);
  });
  quadrants.count = 0;
}

void LayeredRecursion::find_motions(const Squares& squares) {
  operations_.reserve(store_.leaves(), squares.count, 1);
  operations_.for_blocks(squares.count, [&](std::size_t first, std::size_t size, auto caller) {
    const Squares block = squares.part(first, size);
    std::array<Quad, kBlock> keys;
    std::array<Leaf, kBlock> motions;
    for (std::size_t i = 0; i < size; ++i) keys[i] = block.key(i);
    for_each_stepped(program_, store_.leaves(), keys.data(), size, 4,
                     [&](const FirstSteps& early, std::size_t square, std::size_t i) {
                       motions[i] = early.motion(square).stored();
                     });
    loops::record(block, store_.leaves(), motions.data(), caller);
  });
}

// The corners come first. Most squares that do not move are found out by them, with no new squares made.
void LayeredRecursion::compute_motions(unsigned level, const Squares& squares) {
  if (level == kLevel32) return find_motions(squares);
  Frame& frame = frames_[level];
  const SquareTable& nodes = store_.nodes(level - 1);
  const Leaf nowhere = Motion::none().stored();
  Id none = 0;
  operations_.reserve(store_.leaves(), 1, 1);
  operations_.for_blocks(
      1, [&](std::size_t, std::size_t, auto caller) { store_.leaves().intern(&nowhere, 1, &none, caller); });
  solve_blocks(level - 1, {Task::kMotion}, frame.four, squares.count, 4,
               [&](std::size_t first, std::size_t size, Id* four, Id* claimed, auto caller) {
                 std::array<Quad, 4 * kBlock> corners;
                 loops::fetch_quadrants(squares.part(first, size), nodes, corners.data());
                 return frame.four.table->intern<true>(corners.data(), 4 * size, four, claimed, caller);
               });
  Id* const hopeful = frame.chosen.room_for(squares.count);
  std::size_t hopes = 0;
  for (std::size_t i = 0; i < squares.count; ++i) {
    bool may_move = level <= Motion::kHighestLevel;
    for (std::size_t q = 0; q < 4; ++q) may_move = may_move && frame.four.result(4 * i + q) != none;
    if (may_move) {
      hopeful[hopes++] = static_cast<Id>(i);
    } else {
      squares.table[squares.ids[i]].set(none);
    }
  }
  if (hopes > 0) combine_motions(level, squares, hopes);
  frame.nine.count = frame.four.count = 0;
}

void LayeredRecursion::combine_motions(unsigned level, const Squares& squares, std::size_t count) {
  Frame& frame = frames_[level];
  const Id* const hopeful = frame.chosen.data();
  solve_blocks(level - 1, {Task::kMotion}, frame.nine, count, 5,
               [&](std::size_t first, std::size_t size, Id* five, Id* claimed, auto caller) {
                 std::array<Quad, 5 * kBlock> keys;
                 for (std::size_t i = 0; i < size; ++i) {
                   std::array<Quad, 4> corners;
                   for (std::size_t q = 0; q < 4; ++q)
                     corners[q] = (*frame.four.table)[frame.four.ids[4 * hopeful[first + i] + q]].key;
                   loops::inner_five(corners.data(), &keys[5 * i]);
                 }
                 return frame.nine.table->intern<true>(keys.data(), 5 * size, five, claimed, caller);
               });
  operations_.reserve(store_.leaves(), count, 1);
  const std::uint64_t quarter = std::uint64_t{1} << (level - 2);
  operations_.for_blocks(count, [&](std::size_t first, std::size_t size, auto caller) {
    std::array<Id, kBlock> ids;
    std::array<Leaf, kBlock> motions;
    for (std::size_t i = 0; i < size; ++i) {
      constexpr std::array<std::size_t, 9> kPlaces{0, 2, 6, 8, 1,
                                                   3, 4, 5, 7};  // in reading order, of the 3x3
      Motion motion;
      for (std::size_t part = 0; part < 9; ++part) {
        const Id id = part < 4 ? frame.four.result(4 * hopeful[first + i] + part)
                               : frame.nine.result(5 * (first + i) + part - 4);
        if (id != 0)
          motion.add(Motion(store_.leaf(id)), kPlaces[part] % 3 * quarter, kPlaces[part] / 3 * quarter,
                     4 * quarter);
      }
      ids[i] = squares.ids[hopeful[first + i]];
      motions[i] = motion.stored();
    }
    loops::record({squares.table, ids.data(), size}, store_.leaves(), motions.data(), caller);
  });
}

}  // namespace hashlife
