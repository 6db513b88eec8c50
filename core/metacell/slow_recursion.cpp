#include "metacell/slow_recursion.hpp"

namespace hashlife::metacell {

TileSquare tiles_of(const Store& store, const Quad& leaves) {
  TileSquare tiles;
  for (std::size_t q = 0; q < 4; ++q) {
    const Leaf& leaf = store.leaves()[leaves[q]].key;
    for (std::size_t y = 0; y < 4; ++y)
      std::copy_n(&leaf.rows[4 * y], 4, &tiles[q / 2 * 32 + 8 * y + q % 2 * 4]);
  }
  return tiles;
}

void SlowNotes::note_blocks(const Courses& courses, const Course* first) {
  for (std::size_t i = 0; i < 16; ++i) {
    const Course* const at = first + i / 4 * 8 + i % 4;
    const CourseBlock block =
        at[0] | CourseBlock{at[1]} << 16 | CourseBlock{at[8]} << 32 | CourseBlock{at[9]} << 48;
    if (courses.is_proved(block) || listed.find(block) != nullptr) continue;
    blocks.push_back(block);
    listed[block] = true;
  }
}

// New surroundings, at a place within a square that is being solved.
struct SlowLeap::Gap : NewSurroundings {
  Gap(TilePlace at, const SquareTable& in, Id square)
      : NewSurroundings(std::move(at)), table(&in), id(square) {}

  const SquareTable* table;
  Id id;
};

class SlowLeap::Base final : public Recursion {
 public:
  Base(Leap& leap, Stack& stack, const Courses& courses, std::vector<SlowNotes>& notes)
      : Recursion(leap, stack), courses_(courses), notes_(notes[stack.worker]) {}

 private:
  void compute(unsigned level, Job job, const Squares& squares) override {
    if (level == kLevel32) return step(squares, steps(level, job.pace).generations >> kTileBits);
    if (job.pace == Pace::kNone) return operations_.centre(squares, store_.nodes(level - 1));
    if (level >= notes_.batches.size()) notes_.batches.resize(level + 1);
    notes_.batches[level] = {&squares.table, squares.ids};
    recurse(level, job.pace, squares);
  }

  void step(const Squares& squares, std::size_t periods) {
    operations_.reserve(store_.leaves(), squares.count, 1);
    operations_.for_blocks(squares.count, [&](std::size_t first, std::size_t size, auto caller) {
      const Squares block = squares.part(first, size);
      std::array<Leaf, loops::kBlock> centres;
      for (std::size_t i = 0; i < size; ++i) centres[i] = centre_after(block, i, periods);
      loops::record(block, store_.leaves(), centres.data(), caller);
    });
  }

  // The squares of one time overlap by half, so between them they note every block.
  Leaf centre_after(const Squares& squares, std::size_t index, std::size_t periods) {
    constexpr std::size_t kCentre = 2 * 8 + 2;
    TileSquare tiles = tiles_of(store_, squares.key(index));
    for (std::size_t time = 0; time < periods; ++time) {
      notes_.note_blocks(courses_, &tiles[kCentre]);
      std::array<TileKind, 64> kinds;
      std::ranges::transform(tiles, kinds.begin(), [&](Course course) { return courses_.end(course); });
      const std::size_t margin = 3 + time - periods;
      for (std::size_t y = margin; y < 8 - margin; ++y) {
        for (std::size_t x = margin; x < 8 - margin; ++x) {
          const std::optional<Course> next = courses_.course_in(NineKinds::at(&kinds[8 * y + x - 9], 8));
          if (!next) throw Gap({x, y, time}, squares.table, squares.ids[index]);
          tiles[8 * y + x] = *next;
        }
      }
    }
    Leaf centre;
    for (std::size_t y = 0; y < 4; ++y) std::copy_n(&tiles[kCentre + 8 * y], 4, &centre.rows[4 * y]);
    return centre;
  }

  const Courses& courses_;
  SlowNotes& notes_;
};

SlowLeap::SlowLeap(Hashlife& engine, const Courses& courses, std::vector<SlowNotes>& notes,
                   const BigInt& periods, const std::function<bool()>& should_stop)
    : notes_(notes),
      leap_(engine, Leap::by<Base>(courses, notes), periods << kTileBits, false, should_stop) {}

Id SlowLeap::solve(unsigned level, Pace pace, const Quad& key) {
  try {
    Id result = 0;
    leap_.solve(level, pace, {&key, 1}, &result);
    return result;
  } catch (Gap& gap) {
    for (unsigned above = kLeafLevel + 2; above <= level; ++above) climb(above, gap);
    throw NewSurroundings(gap.place);
  }
}

// Moves the gap to a square of this level that wanted the one it is in. Every thread has stopped, and their
// frames are as they left them.
void SlowLeap::climb(unsigned level, Gap& gap) const {
  const BigInt eighth = BigInt::power_of_two(level - kTileBits - 3);
  for (const Stack& stack : leap_.engine.stacks) {
    if (level >= stack.frames.size()) continue;
    const Frame& frame = stack.frames[level];
    for (const Half* half : {&frame.four, &frame.nine}) {
      const std::span ids(half->ids.data(), half->table == gap.table ? half->count : 0);
      const auto index = static_cast<std::size_t>(std::ranges::find(ids, gap.id) - ids.begin());
      if (index == ids.size()) continue;
      const bool is_later = half == &frame.four;
      const loops::Part part =
          is_later ? loops::part_of_four(index) : loops::part_of_nine(index, ids.size() / 9);
      gap.place.x += eighth * (2 * part.x + (is_later ? 1 : 0));
      gap.place.y += eighth * (2 * part.y + (is_later ? 1 : 0));
      if (is_later && frame.nine.table == &leap_.engine.store.nodes(level - 1)) gap.place.time += eighth;
      const auto [table, squares] = notes_[stack.worker].batches[level];
      gap.table = table;
      gap.id = squares[part.square];
      return;
    }
  }
  throw Unproved();
}

}  // namespace hashlife::metacell
