#include "tiles/wide_stepper.hpp"

#include "step/cycle_finder.hpp"
#include "store/collector.hpp"
#include "tiles/trees.hpp"
#include "tree/root.hpp"
#include "wide/wide_field.hpp"

namespace hashlife {
namespace {

// In seconds.
constexpr double kShortestWideSlice = 0.01;
constexpr double kLongestWideSlice = 0.5;
constexpr double kForever = std::numeric_limits<double>::infinity();
constexpr std::size_t kMostWideLitter = std::size_t{16} << 20;

}  // namespace

class WideStepper::Loaded {
 public:
  Loaded(Store& store, const Program& program, const Turn& turn)
      : store_(store),
        coding_(Coding::of(turn.rule)),
        origin_(origin_for(store, *turn.from.root, coding_).value_or(Point{})),
        turn_(&turn),
        field_(
            program, store.budget(), [this] { turn_->should_yield(); }, &store.pool()),
        cycles_(Patches(store.budget())),
        now_(turn.from) {
    const Node root = coding_.shifted(store, *now_.root, Point{0, 1} - origin_);
    field_.load(store, root.level, store.children(root.level, root.id));
    const Grid& grid = turn.rule.grid();
    const Rect area = grid.area({}).moved(-origin_);
    surface_.is_origin_odd = (area.x + area.y).is_odd();
    surface_.wraps = grid.shape == Grid::Shape::kTorus;
    if (grid.bounded())
      surface_.box = {area.x.int64(), area.y.int64(), area.right().int64() - 1, area.bottom().int64() - 1};
  }

  bool holds(const Moment& moment) const {
    return moment.root == now_.root && moment.generation == now_.generation;
  }

  // Returns how many patches it computed.
  std::uint64_t run(const Turn& turn, double seconds) {
    turn_ = &turn;
    const BigInt end = now_.generation + turn.most;
    const Stopwatch clock;
    std::uint64_t patches = 0;
    do {
      field_.step(surface_, now_.generation.is_odd());
      now_.generation += 1;
      patches += field_.patches().list.size();
      // Two steps keep the phase of a background that flips.
      if (now_.generation.is_odd()) cycles_.skip_cycles(field_.patches(), now_.generation, end);
    } while (now_.generation < end && clock.seconds() < std::max(seconds, 16 * tree_seconds_));
    return patches;
  }

  Moment as_tree() {
    now_.root = nullptr;
    // Each slice leaves a whole tree behind, and nothing else would collect them.
    if (litter_ > kMostWideLitter && litter_ > store_.budget().used() / 2) {
      collect(store_, 0);
      litter_ = 0;
    }
    const Stopwatch clock;
    const std::size_t before = store_.budget().used();
    now_.root = store_.hold(retrying(store_, [&] {
      const unsigned level = field_.level();
      const Id id = field_.as_node(
          level, [&](const Leaf& leaf) { return store_.make(leaf); },
          [&](unsigned at, const Quad& children) { return store_.make(at, children); });
      return coding_.shifted(store_, trimmed(store_, {level, id}), origin_ - Point{0, 1});
    }));
    litter_ += store_.budget().used() - std::min(before, store_.budget().used());
    tree_seconds_ = clock.seconds();
    return now_;
  }

 private:
  Store& store_;
  Coding coding_;
  Point origin_;
  const Turn* turn_;
  WideField field_;
  WideField::Surface surface_;
  CycleFinder<Patches> cycles_;
  Moment now_;
  double tree_seconds_ = 0;
  std::size_t litter_ = 0;
};

WideStepper::WideStepper(Store& store, const Program& program, std::uint64_t& tile_steps, bool is_forced)
    : store_(store), program_(program), tile_steps_(tile_steps), is_forced_(is_forced) {}
WideStepper::~WideStepper() = default;

bool WideStepper::suits(const Rule& rule, Node root) const {
  if (!rule.is_wide()) return false;
  if (rule.grid().bounded() || is_forced_) return origin_for(store_, root, Coding::of(rule)).has_value();
  // A large pattern that is made of a few pieces is Hashlife's.
  const std::uint64_t most_leaves = 16 * store_.size(kLeafLevel) + (1U << 16);
  return root.level <= 2 * kWidestTiledBits && origin_for(store_, root, Coding::of(rule)) &&
         count_leaves(store_, root, most_leaves) < most_leaves;
}

bool WideStepper::wants(const Turn& turn) {
  const double now = clock_.seconds();
  if (lent_until_ > 0 && lent_until_ != kForever && turn.from.generation > paid_to_) {
    const double earned = (turn.from.generation - paid_to_).to_double() / rate_;
    paid_to_ = turn.from.generation;
    lent_until_ = std::max(lent_until_, std::min(lent_until_ + earned, 4 * now));
  }
  if (now > lent_until_) lent_until_ = 0;
  return lent_until_ == 0;
}

void WideStepper::consider_lending(const BigInt& generation, double generations_left) {
  const double loan = std::min(generations_left / rate_ / 16 - lent_, 8 * seconds_);
  if (seconds_ < next_loan_ || loan < seconds_ / 8) return;
  lent_ += loan;
  next_loan_ = 2 * seconds_;
  lent_until_ = clock_.seconds() + loan;
  paid_to_ = generation;
  loaded_.reset();
}

Moment WideStepper::take_turn(const Turn& turn) {
  const Stopwatch clock;
  // Whatever is thrown, the field goes with it.
  std::unique_ptr<Loaded> loaded = std::move(loaded_);
  if (loaded && !loaded->holds(turn.from)) loaded.reset();
  if (!loaded) loaded = std::make_unique<Loaded>(store_, program_, turn);
  tile_steps_ += loaded->run(turn, std::clamp(seconds_, kShortestWideSlice, kLongestWideSlice));
  Moment reached = loaded->as_tree();
  loaded_ = std::move(loaded);
  seconds_ += clock.seconds();
  rate_ = (reached.generation - turn.from.generation).to_double() / clock.seconds();
  return reached;
}

Moment WideStepper::advance(const Turn& turn) {
  const auto attempt = [&] { return take_turn(turn); };
  if (is_forced_ || turn.rule.grid().bounded()) return retrying(store_, attempt);
  try {
    Moment reached = retrying(store_, attempt);
    consider_lending(reached.generation, (turn.from.generation + turn.most - reached.generation).to_double());
    return reached;
  } catch (const MemoryError&) {
    lent_until_ = kForever;
    return turn.from;
  }
}

}  // namespace hashlife
