#include "metacell/courses.hpp"

#include "hashing/steppers.hpp"

namespace hashlife::metacell {
namespace {

constexpr std::size_t kMostNumbers = std::size_t{1} << 16;
constexpr std::size_t kMostStepsOfACourse = std::size_t{1} << 16;
constexpr std::size_t kStepsProvedTogether = 4096;
constexpr int kMostRestarts = 8;

Quad middle_of(const Store& store, unsigned level, const Quad& block) {
  Quad middle{};
  for (std::size_t q = 0; q < 4; ++q) middle[q] = store.children(level, block[q])[3 - q];
  return middle;
}

}  // namespace

Courses::Courses(Hashlife& engine, const Lattice& lattice)
    : engine_(engine),
      store_(engine.store),
      level_(lattice.level),
      stride_(StepPlan(1, engine.beat).ticks(level_ + 1, Pace::kFull).low_bits() >>
              engine.program->tick_shift),
      full_steps_(static_cast<std::size_t>(lattice.period / stride_)),
      rest_(lattice.period % stride_),
      steps_(full_steps_ + (rest_ > 0 ? 1 : 0)),
      depth_(static_cast<unsigned>(std::bit_width(steps_) + 1) / 2),
      kinds_{{store_.hold({level_, 0})}},
      courses_{store_.hold({level_ + depth_, 0})},
      ends_{0},
      known_(store_.budget()),
      proved_(store_.budget()),
      kind_index_(store_.budget()),
      course_index_(store_.budget()) {
  if (steps_ > kMostStepsOfACourse) throw Unproved();
}

template <class Add>
std::uint16_t Courses::numbered(FlatMap<std::uint64_t, std::uint16_t>& index, Id id, const Add& add) {
  if (id == 0) return 0;
  // Until it is whole again, in case memory runs out.
  if (std::exchange(indexed_at_, std::nullopt) != store_.renumberings()) {
    kind_index_.clear();
    course_index_.clear();
    for (std::size_t i = 1; i < kinds_.size(); ++i)
      kind_index_[kinds_[i].tile->id] = static_cast<TileKind>(i);
    for (std::size_t i = 1; i < courses_.size(); ++i) {
      if (courses_[i]) course_index_[courses_[i]->id] = static_cast<Course>(i);
    }
  }
  std::uint16_t& number = index[id];
  if (number == 0) number = add();
  indexed_at_ = store_.renumberings();
  return number;
}

TileKind Courses::kind_of(Id tile) {
  return numbered(kind_index_, tile, [&] {
    if (kinds_.size() == kMostNumbers) throw Unproved();
    kinds_.push_back({store_.hold({level_, tile})});
    return static_cast<TileKind>(kinds_.size() - 1);
  });
}

Course Courses::add_course(Root tiles, TileKind end) {
  if (courses_.size() == kMostNumbers) throw Unproved();
  courses_.push_back(std::move(tiles));
  ends_.push_back(end);
  return static_cast<Course>(courses_.size() - 1);
}

Course Courses::given(Id tile) {
  const TileKind kind = kind_of(tile);
  if (kind != 0 && kinds_[kind].given == 0) kinds_[kind].given = add_course(nullptr, kind);
  return kinds_[kind].given;
}

// It uses up `tiles`.
Course Courses::course_of(std::span<Id> tiles) {
  const TileKind end = kind_of(tiles.back());
  for (unsigned level = level_ + 1; level <= level_ + depth_; ++level) {
    for (std::size_t first = 0; first < tiles.size(); first += 4) {
      Quad parts{};
      std::copy_n(&tiles[first], std::min<std::size_t>(4, tiles.size() - first), parts.child.begin());
      tiles[first / 4] = store_.make(level, parts);
    }
    tiles = tiles.first((tiles.size() + 3) / 4);
  }
  return numbered(course_index_, tiles[0],
                  [&] { return add_course(store_.hold({level_ + depth_, tiles[0]}), end); });
}

void Courses::unpack(Course course, Id* tiles, std::size_t spacing) const {
  const auto walk = [&](const auto& self, unsigned depth, Id id, std::size_t first) -> void {
    const Quad parts = store_.children(level_ + depth, id);
    for (std::size_t q = 0, step = first; q < 4 && step <= steps_;
         ++q, step += std::size_t{1} << (2 * depth - 2)) {
      if (depth > 1) {
        self(self, depth - 1, parts[q], step);
      } else {
        tiles[step * spacing] = parts[q];
      }
    }
  };
  walk(walk, depth_, courses_[course]->id, 0);
}

// A task starts again after each collection. One that does not fit under the cap would do so for ever.
void Courses::work(const std::function<bool()>& should_stop, const std::function<void(Leap&)>& task) {
  Leap leap(engine_, plain_recursion(*engine_.program), rest_ > 0 ? rest_ : stride_, false, should_stop);
  int restarts = 0;
  leap.run(level_ + 1, [&] {
    if (restarts++ > kMostRestarts) throw Unproved();
    task(leap);
  });
}

void Courses::learn(const Lesson& lesson, const std::function<bool()>& should_stop) {
  work(should_stop, [&](Leap& leap) { run_lesson(lesson, leap, should_stop); });
}

void Courses::run_lesson(const Lesson& lesson, Leap& leap, const std::function<bool()>& should_stop) {
  // A row of tiles for each step: first the lesson's own, and then one for each known course beside them.
  Budget& budget = store_.budget();
  const std::size_t count = lesson.tiles.size();
  std::vector<Course> beside;
  FlatMap<std::uint64_t, std::size_t> columns(budget);
  Vector<std::array<std::uint32_t, 9>> nines = lesson.tiles;
  for (auto& nine : nines) {
    for (std::uint32_t& tile : nine) {
      const auto add = [&] { return beside.push_back(static_cast<Course>(tile)), count + beside.size() - 1; };
      tile = static_cast<std::uint32_t>(tile >= Lesson::kFirstNew ? tile - Lesson::kFirstNew
                                                                  : columns.remembered(tile + 1, add));
    }
  }
  const std::size_t width = count + beside.size();
  Vector<Id> tiles(width * (steps_ + 1), 0, budget);
  for (std::size_t i = 0; i < count; ++i) tiles[i] = kinds_[lesson.surroundings[i].centre()].tile->id;
  for (std::size_t i = 0; i < beside.size(); ++i) unpack(beside[i], &tiles[count + i], width);

  Vector<Quad> blocks(4 * count, Quad{}, budget);
  Vector<Id> results(4 * count, 0, budget);
  for (std::size_t step = 0; step < steps_; ++step) {
    if (count > loops::kBlock && should_stop()) throw Sharing::Stopped();
    Id* const row = &tiles[step * width];
    for (std::size_t i = 0; i < blocks.size(); ++i) {
      const std::uint32_t* const first = &nines[i / 4][i % 4 / 2 * 3 + i % 2];
      blocks[i] = {row[first[0]], row[first[1]], row[first[3]], row[first[4]]};
    }
    leap.solve(level_ + 1, pace(step), blocks, results.data());
    for (std::size_t i = 0; i < count; ++i) {
      const Id* const four = &results[4 * i];
      row[width + i] = store_.make(level_, middle_of(store_, level_, {four[0], four[1], four[2], four[3]}));
    }
  }
  std::vector<Id> course(steps_ + 1);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t step = 0; step <= steps_; ++step) course[step] = tiles[step * width + i];
    const Course number = course_of(course);
    known_[lesson.surroundings[i]] = number;
  }
}

void Courses::prove(std::span<const CourseBlock> blocks, const std::function<bool()>& should_stop) {
  while (!blocks.empty()) {
    if (should_stop()) throw Sharing::Stopped();
    const std::size_t count = std::min(blocks.size(), kStepsProvedTogether / steps_ + 1);
    work(should_stop, [&](Leap& leap) { prove_some(blocks.first(count), leap); });
    blocks = blocks.subspan(count);
  }
}

void Courses::prove_some(std::span<const CourseBlock> blocks, Leap& leap) {
  // Tiles are given all at once, so a block with one of them has nothing but those and empty space.
  const auto course = [](CourseBlock block, std::size_t q) { return static_cast<Course>(block >> 16 * q); };
  std::vector<CourseBlock> open;
  std::ranges::copy_if(blocks, std::back_inserter(open), [&](CourseBlock block) {
    return !is_proved(block) && std::ranges::all_of(std::array{kNW, kNE, kSW, kSE}, [&](Quadrant q) {
      return courses_[course(block, q)] != nullptr;
    });
  });
  std::vector<Quad> steps(open.size() * (steps_ + 1));
  std::vector<Id> tiles(steps_ + 1);
  for (std::size_t i = 0; i < 4 * open.size(); ++i) {
    unpack(course(open[i / 4], i % 4), tiles.data(), 1);
    for (std::size_t step = 0; step <= steps_; ++step) steps[step * open.size() + i / 4][i % 4] = tiles[step];
  }
  std::vector<Id> results(open.size() * steps_);
  const std::size_t full = open.size() * full_steps_;
  leap.solve(level_ + 1, Pace::kFull, {steps.data(), full}, results.data());
  leap.solve(level_ + 1, Pace::kRemainder, {steps.data() + full, results.size() - full},
             results.data() + full);
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (store_.children(level_, results[i]) != middle_of(store_, level_, steps[open.size() + i]))
      throw Unproved();
  }
  for (const CourseBlock block : blocks) proved_[block] = true;
}

}  // namespace hashlife::metacell
