// One step sorts the cells of the next generation by the choice that decides them: those that are surely
// alive, and a set for each choice that is still open. Every next generation is then a union of such sets,
// and a choice whose cells would leave the box is no fork: it must be off.
//
// A path ends early, with no solution lost, if:
// - B1c is on, or both B1e and B2a are. The bounds then grow in every generation.
// - The pattern has a symmetry that it lacked at first. Isotropic rules never break one.
// - It repeats a generation other than the first.
//
// In the last generation that the limit allows nothing forks. Each place that the pattern could come back in
// says what every open choice must be.

#include "rulespace/rule_tree.hpp"

#include "formats/bare_rle.hpp"
#include "rulespace/random_path.hpp"
#include "rulespace/small_board.hpp"

namespace hashlife {
namespace {

// A stretch of cells adds up its states, a bit apart, and so gets both kinds in one word.
enum ChoiceState : std::uint32_t { kOff = 0, kOn = 1, kOpen = 1 << 20 };

template <unsigned kSide>
class TreeOnBoard final : public RuleTree {
 public:
  TreeOnBoard(const RuleTerms& terms, Control control)
      : terms_(terms), control_(std::move(control)), smallest_(terms.start.size() + 1) {
    Cells cells;
    for (const Spot cell : terms.start) cells.add_row(y_of(cell), std::uint64_t{1} << x_of(cell));
    start_ = {cells.board, bit_length(cells.columns), bit_length(cells.rows), cells.population};
    smallest_.back() = start_.board;
    for (std::size_t block = 0; block < 512; ++block)
      choice_at_[block] = terms.choice_of[transition_at(block)];
    for (const Orientation turn : Orientation::all()) {
      if (!is_symmetric(start_, turn)) lacked_symmetries_.push_back(turn);
    }
    // A quarter turn brings a half turn with it.
    if (!is_symmetric(start_, {false, true, true}))
      std::erase_if(lacked_symmetries_,
                    [](Orientation turn) { return turn.swap_axes && turn.negate_x != turn.negate_y; });
  }

  void list(const RuleBranch& branch, const Found& found) override {
    begin(branch, &found, nullptr);
    follow(start_, 0);
  }

  void try_paths(Range numbers, std::uint64_t seed, const Found& found) override {
    RandomPath path{};
    begin(terms_.root, &found, &path);
    for (std::uint64_t number = numbers.start; number < numbers.end(); ++number) {
      path = {number, seed, kEighthsOnInTries, kDetours};
      follow(start_, 0);
    }
  }

  // Knuth's estimate, in which a random path stands for 2^n others after n forks. Nearly every path ends
  // early, so a few are followed side by side, and those that end are replaced by copies of the rest.
  Sounding sound(const RuleBranch& branch) override {
    RandomPath path{0, 0, 4};
    begin(branch, nullptr, &path);
    double paths = 0;
    for (halted_ = {{start_, states_, 1}}; !halted_.empty();) {
      const std::vector<Halted> parents = std::exchange(halted_, {});
      double sum = 0;
      unsigned passes = 0;
      for (; passes < kMostPasses && halted_.size() < kSoundings / 4; ++passes) sum += go_on_from(parents);
      for (Halted& child : halted_) child.weight /= passes;
      paths += sum / passes;
    }
    return {paths, path.first_fork};
  }

 private:
  using Board = SmallBoard<kSide>;
  using Cells = BoardCells<kSide>;

  struct Generation {
    Board board;  // its bounds start at (0,0)
    unsigned width = 0;
    unsigned height = 0;
    unsigned fewest_cells = 0;  // of all generations so far
    std::int32_t x = 0;         // how far its bounds are from the first generation's
    std::int32_t y = 0;
    std::uint32_t time = 0;
  };

  // The cells of the next generation are placed as if this one's bounds started at (1,1).
  struct OpenChoice {
    Cells cells;
    std::size_t choice = 0;
  };

  // What is known of a shape that was met lately.
  struct Seen {
    Board board;
    std::uint64_t visit = ~std::uint64_t{0};
    std::uint32_t time = 0;
    bool has_more_symmetry = false;
  };

  // A path of a sounding, at a generation that has open choices.
  struct Halted {
    Generation now;
    std::array<ChoiceState, kTransitionCount> states;
    double weight;
  };

  static constexpr unsigned kDetours = 16;
  static constexpr unsigned kSoundings = 32;
  static constexpr unsigned kMostPasses = 8;
  static constexpr unsigned kEighthsOnInTries = 3;
  static constexpr std::size_t kB1c = 0b000'000'001;
  static constexpr std::size_t kB1e = 0b000'000'010;
  static constexpr std::size_t kB2a = 0b000'000'011;

  static unsigned bit_length(std::uint64_t bits) { return 64 - std::countl_zero(bits); }

  static bool is_symmetric(const Generation& now, Orientation turn) {
    if (turn.swap_axes && now.width != now.height) return false;
    for (unsigned y = 0; y < now.height; ++y) {
      for (std::uint64_t bits = now.board.row(y); bits != 0; bits &= bits - 1) {
        const unsigned x = std::countr_zero(bits);
        const unsigned across = turn.swap_axes ? y : x;
        const unsigned down = turn.swap_axes ? x : y;
        if (!now.board.has(turn.negate_x ? now.width - 1 - across : across,
                           turn.negate_y ? now.height - 1 - down : down))
          return false;
      }
    }
    return true;
  }

  void begin(const RuleBranch& branch, const Found* found, RandomPath* path) {
    found_ = found;
    path_ = path;
    halts_after_.reset();
    for (std::size_t i = 0; i < kTransitionCount; ++i)
      states_[i] = branch.least[i] ? kOn : branch.most[i] ? kOpen : kOff;
    // Every pattern meets it, beyond a corner.
    if (states_[choice_at_[kB1c]] == kOpen) states_[choice_at_[kB1c]] = kOff;
  }

  // Takes some paths on to their next open choices, and returns how many they stand for.
  double go_on_from(const std::vector<Halted>& parents) {
    double total = 0;
    for (const Halted& parent : parents) total += parent.weight;
    auto parent = parents.begin();
    double passed = parent->weight;
    double paths = 0;
    for (unsigned i = 0; i < kSoundings; ++i) {
      while (passed <= total / kSoundings * i) passed += (++parent)->weight;
      states_ = parent->states;
      visits_ = {};
      path_->hash = scrambled(path_->hash);
      path_->weight = total / kSoundings;
      halts_after_ = parent->now.time;
      follow(parent->now, 0);
      paths += path_->weight;
    }
    return paths;
  }

  bool fits(const Cells& cells) const {
    const auto spans_at_most = [](std::uint64_t bits, unsigned length) {
      return (bits >> (std::countr_zero(bits) % 64) >> length) == 0;
    };
    return spans_at_most(cells.columns, terms_.width) && spans_at_most(cells.rows, terms_.height) &&
           cells.population <= terms_.population.most;
  }

  void tick() {
    if (++steps_ % 4096 == 0) control_.check();
  }

  bool reports() const { return found_ != nullptr && (path_ == nullptr || path_->number == 0); }

  // Calls visit(y, first, window, count) for each stretch of a row of the next generation. The window has the
  // three rows that decide those cells, and `choice_in` gives the choice for the first cell.
  template <class Visit>
  static void for_each_stretch(const Generation& now, const Visit& visit) {
    constexpr unsigned kLength = 19;
    constexpr std::uint64_t kRow = (1 << (kLength + 2)) - 1;
    for (unsigned first = 0; first < kSide && first < now.width + 2; first += kLength) {
      std::uint64_t window = 0;
      for (unsigned y = 0; y < now.height + 2; ++y) {
        window = window >> 21 | (now.board.row(y) << 2 >> first & kRow) << 42;
        visit(y, first, window, std::min(kLength, now.width + 2 - first));
      }
    }
  }

  // The product brings three bits of each row together. Its turn of the block changes no transition.
  std::size_t choice_in(std::uint64_t window) const {
    constexpr std::uint64_t kBlock = 7 | 7 << 21 | std::uint64_t{7} << 42;
    constexpr std::uint64_t kGather = std::uint64_t{1} << 55 | std::uint64_t{1} << 37 | 1 << 19;
    return choice_at_[(window & kBlock) * kGather >> 55];
  }

  // Gives the cells that are sure to be alive next, and those that depend on open choices.
  void step(const Generation& now, Cells& sure, Board& unsure) const {
    for_each_stretch(now, [&](unsigned y, unsigned first, std::uint64_t window, unsigned count) {
      std::uint64_t both = 0;
      for (unsigned x = count; x-- > 0;) both = 2 * both + states_[choice_in(window >> x)];
      sure.add_row(y, both % kOpen << first);
      unsure.add_row(y, both / kOpen << first);
    });
  }

  // Lists the open choices from `used` on, and returns the end of the list.
  std::size_t sort_by_choice(const Generation& now, const Board& unsure, std::size_t used) {
    std::size_t end = used;
    for_each_stretch(now, [&](unsigned y, unsigned first, std::uint64_t window, unsigned count) {
      for (std::uint64_t bits = unsure.row(y) >> first & ((1 << count) - 1); bits != 0; bits &= bits - 1) {
        const std::size_t choice = choice_in(window >> std::countr_zero(bits));
        std::uint8_t& place = places_[choice];
        if (place >= end || open_[place].choice != choice) open_[place = end++] = {{}, choice};
        open_[place].cells.add_row(y, (bits & -bits) << first);
      }
    });
    return end;
  }

  // True if it has gained a symmetry, and nearly always if it has been on this path before.
  bool is_dead_end(const Generation& now) {
    tick();
    Seen& seen = seen_[now.board.hash() % seen_.size()];
    if (seen.board != now.board) {
      seen = {now.board};
      seen.has_more_symmetry =
          std::ranges::any_of(lacked_symmetries_, [&](Orientation turn) { return is_symmetric(now, turn); });
    }
    if (seen.time < now.time && seen.visit == visits_[seen.time]) return true;
    if (now.time < visits_.size()) seen.visit = visits_[seen.time = now.time] = steps_;
    return seen.has_more_symmetry;
  }

  // False if the next generation is out of bounds.
  bool move_on(Generation& now, const Cells& next) {
    if (next.population == 0 || next.population < terms_.population.least) return false;
    const unsigned left = std::countr_zero(next.columns);
    const unsigned top = std::countr_zero(next.rows);
    now.board = next.board.pulled(left, top);
    now.width = bit_length(next.columns) - left;
    now.height = bit_length(next.rows) - top;
    now.x += static_cast<std::int32_t>(left) - 1;
    now.y += static_cast<std::int32_t>(top) - 1;
    ++now.time;
    if (next.population < now.fewest_cells) smallest_[now.fewest_cells = next.population] = now.board;
    return true;
  }

  // Runs up to the next generation that has open choices. Those of earlier ones take `used` places.
  void follow(Generation now, std::size_t used) {
    if (states_[choice_at_[kB1e]] == kOn && states_[choice_at_[kB2a]] == kOn) return;
    Board earlier = now.board;  // Brent's method finds the cycles that are too long for `is_dead_end`
    for (std::uint32_t run = 1; !is_dead_end(now); ++run) {
      Cells sure;
      Board unsure;
      step(now, sure, unsure);
      if (!fits(sure)) return;
      if (unsure != Board()) return open_up(now, sure, unsure, used);
      if (!move_on(now, sure)) return;
      if (now.board == start_.board) return report(now);
      if (now.board == earlier || now.time == terms_.period.most) return;
      if (std::has_single_bit(run)) earlier = now.board;
    }
  }

  void open_up(const Generation& now, const Cells& sure, const Board& unsure, std::size_t first) {
    const bool is_last = now.time + 1 == terms_.period.most;
    if (is_last && (!reports() || sure.population > start_.fewest_cells)) return;
    if (halts_after_ && now.time > *halts_after_) return halted_.push_back({now, states_, path_->weight});
    const std::size_t end = sort_by_choice(now, unsure, first);
    // A random path would seldom hit on the way home.
    if ((is_last || path_ != nullptr) && reports()) come_home(now, sure, first, end);
    if (!is_last) choose(now, sure, first, end);
  }

  void choose(const Generation& now, const Cells& next, std::size_t place, std::size_t end) {
    if (place == end) {
      tick();
      Generation later = now;
      if (!move_on(later, next)) return;
      if (later.board != start_.board) return follow(later, end);
      if (path_ == nullptr) report(later);
      return;
    }
    const OpenChoice& open = open_[place];
    const Cells more = next + open.cells;
    const bool forks = fits(more);
    const bool may_return = forks && (path_ == nullptr || path_->forks >= RuleTree::kNumberBits);
    const bool is_on = forks && path_ != nullptr && path_->turns_on(open.choice);
    states_[open.choice] = is_on ? kOn : kOff;
    choose(now, is_on ? more : next, place + 1, end);
    if (may_return && (path_ == nullptr || path_->takes_detour())) {
      states_[open.choice] = is_on ? kOff : kOn;
      choose(now, is_on ? next : more, place + 1, end);
    }
    states_[open.choice] = kOpen;
  }

  // Reports each way for the next generation to be the first again.
  void come_home(const Generation& now, const Cells& sure, std::size_t first, std::size_t end) {
    if (sure.population > start_.fewest_cells) return;
    for (unsigned y = 0; y + start_.height <= now.height + 2; ++y) {
      for (unsigned x = 0; x + start_.width <= now.width + 2; ++x) {
        const Board home = start_.board.pushed(x, y);
        if (!home.holds(sure.board)) continue;
        Cells next = sure;
        for (std::size_t i = first; i < end; ++i) {
          const bool is_on = home.holds(open_[i].cells.board);
          states_[open_[i].choice] = is_on ? kOn : kOff;
          if (is_on) next = next + open_[i].cells;
        }
        Generation later = now;
        if (next.board == home && move_on(later, next)) report(later);
      }
    }
    for (std::size_t i = first; i < end; ++i) states_[open_[i].choice] = kOpen;
  }

  void report(const Generation& now) const {
    if (!reports()) return;
    if (path_ != nullptr) path_->reward();
    Solution solution{now.x, now.y, now.time, now.fewest_cells};
    if (!terms_.wants(solution)) return;
    for (std::size_t i = 0; i < kTransitionCount; ++i) {
      const ChoiceState state = states_[terms_.choice_of[i]];
      solution.least[i] = state == kOn;
      solution.most[i] = state != kOff;
      if (state == kOpen && terms_.choice_of[i] == i) ++solution.free_choices;
    }
    Spots cells;
    for (unsigned y = 0; y < terms_.height; ++y) {
      for (std::uint64_t bits = smallest_[now.fewest_cells].row(y); bits != 0; bits &= bits - 1)
        cells.push_back(spot_at(std::countr_zero(bits), y, 1));
    }
    solution.rle = rle_of(cells);
    (*found_)(std::move(solution));
  }

  const RuleTerms& terms_;
  Control control_;
  Generation start_;
  std::vector<Orientation> lacked_symmetries_;
  std::array<std::uint8_t, 512> choice_at_{};
  std::array<ChoiceState, kTransitionCount> states_{};
  std::array<OpenChoice, kTransitionCount> open_{};      // of all generations on the path, in order
  std::array<std::uint8_t, kTransitionCount> places_{};  // where a choice is in `open_`, if it is there
  std::vector<Board> smallest_;  // by population: the generation of the path that first fell to it
  const Found* found_ = nullptr;
  RandomPath* path_ = nullptr;  // null if all paths are followed
  std::array<Seen, 32768 / kSide> seen_{};
  std::array<std::uint64_t, 64> visits_{};  // by time: the step at which the path came there
  std::uint64_t steps_ = 0;
  std::optional<std::uint32_t> halts_after_;
  std::vector<Halted> halted_;
};

}  // namespace

std::unique_ptr<RuleTree> RuleTree::of(const RuleTerms& terms, Control control) {
  const unsigned side = std::max(terms.width, terms.height) + 2;
  if (side <= 8) return std::make_unique<TreeOnBoard<8>>(terms, std::move(control));
  if (side <= 16) return std::make_unique<TreeOnBoard<16>>(terms, std::move(control));
  if (side <= 32) return std::make_unique<TreeOnBoard<32>>(terms, std::move(control));
  return std::make_unique<TreeOnBoard<64>>(terms, std::move(control));
}

}  // namespace hashlife
