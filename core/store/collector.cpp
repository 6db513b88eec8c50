#include "store/collector.hpp"

namespace hashlife {
namespace {

// An entry with its share of the index.
template <class Entry>
constexpr std::size_t kBytesPer = sizeof(Entry) + 11;

constexpr unsigned kLargestSampled = 9;  // a larger square could hold much else alive

// Most entries are wanted at one time only, so any that was wanted again ranks above all of those.
unsigned worth(std::uint8_t last_used) { return last_used % 2 * 128 + last_used / 2; }

// Into the lower half of the clock.
std::uint8_t aged(std::uint8_t last_used) { return last_used / 4 * 2 + last_used % 2; }

// The entries of one table that stay, and the new id of each: its rank among them.
class Marks {
 public:
  template <class Entry>
  explicit Marks(Table<Entry>& table)
      : words_((table.size() + 31) / 32), bits_(table.borrow_index().data()) {}

  void clear() {
    std::fill_n(bits_, 2 * words_, 0);
    mark(0);
  }
  void mark(Id id) { bits_[word(id)] |= 1U << (id % 32); }

  template <class Predicate>
  void mark_if(std::size_t size, const Predicate& wanted) {
    for (std::size_t first = 0; first < size; first += 32) {
      std::uint32_t bits = 0;
      for (std::size_t id = std::min(size, first + 32); id-- > first;) bits = 2 * bits + (wanted(id) ? 1 : 0);
      bits_[word(static_cast<Id>(first))] |= bits;
    }
  }

  /// Numbers the marked entries and counts them.
  std::size_t rank() {
    Id total = 0;
    for (std::size_t w = 0; w < 2 * words_; w += 2) {
      bits_[w + 1] = total;
      total += count_bits(bits_[w]);
    }
    return total;
  }
  Id new_id(Id id) const {
    return bits_[word(id) + 1] + count_bits(bits_[word(id)] & ((1U << (id % 32)) - 1));
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t w = 0; w < words_; ++w) {
      for (std::uint32_t bits = bits_[2 * w]; bits != 0; bits &= bits - 1) {
        visit(static_cast<Id>(32 * w + std::countr_zero(bits)));
      }
    }
  }

  bool marked(Id id) const { return ((bits_[word(id)] >> (id % 32)) & 1U) != 0; }

 private:
  static std::size_t word(Id id) { return std::size_t{2} * (id / 32); }

  std::size_t words_;
  std::uint32_t* bits_;  // pairs of 32 marks and the count of marks before them
};

class Collector {
 public:
  Collector(Store& store, std::span<const InHand> in_hand, std::size_t samples)
      : store_(store), roots_(store.roots()), dropped_(store.top_level() + 1) {
    node_marks_.emplace_back(store.leaves());
    for (unsigned level = kLeafLevel + 1; level <= store.top_level(); ++level) {
      node_marks_.emplace_back(store.nodes(level));
      for (Store::SideMemo& memo : store.level(level).side_memos)
        add(memo.table, level, memo.task >= Store::Task::kMotion ? kLeafLevel : level - 1, in_hand);
      add(store.nodes(level), level, level - 1, in_hand);
    }
    std::ranges::reverse(parts_);
    for (unsigned level = kLeafLevel + 1; samples > 0 && level <= kLargestSampled; ++level)
      sample_stride_ += store.size(level) / samples + 1;
  }

  Collected run(std::size_t target_bytes) {
    const auto target = static_cast<double>(target_bytes);
    // What the chosen entries name stays too. Its share changes slowly, so one pass is usually enough.
    double& overhead = store_.kept_per_chosen();
    std::size_t quota = 0;
    for (double allowance = target / overhead;;) {
      quota = quota_for(allowance);
      const auto kept = static_cast<double>(mark(quota));
      if (quota > 0) overhead = std::clamp(kept / chosen_bytes(quota), 1.0, 8.0);
      if (quota == 0 || kept <= 1.1 * target) break;
      allowance = 0.95 * chosen_bytes(quota) * target / kept;
    }
    std::vector<Root> samples;
    for (const Node& square : samples_) {
      store_.nodes(square.level)[square.id].result = Square::kUnknown;
      samples.push_back(store_.hold(square));
    }
    roots_ = store_.roots();
    sweep();
    return {std::move(dropped_), quota > 0, std::move(samples)};
  }

 private:
  struct Part {
    SquareTable* table;
    unsigned level;
    unsigned result_level;
    Marks marks;
    std::vector<std::span<const Id>> in_hand;
  };

  void add(SquareTable& table, unsigned level, unsigned result_level, std::span<const InHand> in_hand) {
    parts_.push_back({&table, level, result_level, Marks(table), {}});
    for (const InHand& squares : in_hand) {
      if (squares.table == &table) parts_.back().in_hand.push_back(squares.ids);
    }
  }

  Marks& nodes_at(unsigned level) { return node_marks_[level - kLeafLevel]; }

  double chosen_bytes(std::size_t quota) const {
    std::size_t entries = 0;
    for (const Part& part : parts_) entries += std::min(quota, part.table->size());
    return static_cast<double>(entries * kBytesPer<Square>);
  }

  std::size_t quota_for(double bytes) const {
    std::size_t quota = 0;
    for (std::size_t bit = std::size_t{1} << 31; bit > 0; bit /= 2) {
      if (chosen_bytes(quota + bit) <= bytes) quota += bit;
    }
    return quota;
  }

  // Marks the `quota` entries that are worth most; among equals, the newest.
  static void mark_recent(Part& part, std::size_t quota) {
    if (quota == 0) return;
    const std::uint8_t* const last_used = part.table->last_used();
    const std::size_t size = part.table->size();
    std::array<Id, 256> counts{};
    for (std::size_t id = 0; id < size; ++id) ++counts[worth(last_used[id])];
    std::size_t cut = counts.size() - 1;
    for (; cut > 0 && counts[cut] <= quota; --cut) quota -= counts[cut];
    std::size_t first_of_equals = size;
    while (first_of_equals > 0 && quota > 0) quota -= worth(last_used[--first_of_equals]) == cut ? 1 : 0;
    part.marks.mark_if(
        size, [&](std::size_t id) { return worth(last_used[id]) + (id >= first_of_equals ? 1U : 0U) > cut; });
  }

  // Marks what stays if each table keeps `quota` entries, and returns the bytes that it takes.
  // With no quota, only squares in hand keep their results alive.
  std::size_t mark(std::size_t quota) {
    samples_.clear();
    nodes_at(kLeafLevel).clear();
    for (Part& part : parts_) part.marks.clear();
    for (const auto& root : roots_) {
      if (root->id != 0) nodes_at(root->level).mark(root->id);
    }
    std::size_t squares = 0;
    for (Part& part : parts_) squares += mark_part(part, quota);
    return squares * kBytesPer<Square> + nodes_at(kLeafLevel).rank() * kBytesPer<LeafEntry>;
  }

  void mark_samples(Part& part) {
    if (sample_stride_ == 0 || part.level > kLargestSampled || part.table != &store_.nodes(part.level))
      return;
    for (std::size_t at = mix(part.table->size(), 0) % sample_stride_; at < part.table->size();
         at += sample_stride_) {
      const auto id = static_cast<Id>(at);
      if (part.marks.marked(id) || !(*part.table)[id].solved()) continue;
      part.marks.mark(id);
      samples_.push_back({part.level, id});
    }
  }

  std::size_t mark_part(Part& part, std::size_t quota) {
    const SquareTable& table = *part.table;
    Marks below = nodes_at(part.level - 1);
    Marks results = nodes_at(part.result_level);
    mark_recent(part, quota);
    for (const std::span<const Id> ids : part.in_hand) {
      for (const Id id : ids) {
        part.marks.mark(id);
        if (table[id].solved()) results.mark(table[id].result);
      }
    }
    if (quota > 0) mark_samples(part);
    part.marks.for_each([&](Id id) {
      for (const Id child : table[id].key.child) below.mark(child);
      results.mark(quota > 0 && table[id].solved() ? table[id].result : 0);
    });
    return part.marks.rank();
  }

  template <class Entry, class Renumber>
  void compact(Table<Entry>& table, unsigned level, const Marks& marks, const Renumber& renumber) {
    Id kept = 0;
    marks.for_each([&](Id id) {
      table.last_used()[kept] = aged(table.last_used()[id]);
      table[kept++] = renumber(table[id]);
    });
    dropped_[level] += table.size() - kept;
    table.truncate(kept, store_.pool());
  }

  // From the top down: truncating a table destroys its marks, which only higher levels need.
  void sweep() {
    for (const auto& root : roots_) {
      if (root->id != 0) root->id = nodes_at(root->level).new_id(root->id);
    }
    for (const Part& part : parts_) {
      const Marks below = nodes_at(part.level - 1);
      const Marks results = nodes_at(part.result_level);
      compact(*part.table, part.level, part.marks, [&](Square square) {
        for (Id& child : square.key.child) child = below.new_id(child);
        const bool stays = square.solved() && results.marked(square.result);
        square.result = stays ? results.new_id(square.result) : Square::kUnknown;
        return square;
      });
    }
    compact(store_.leaves(), kLeafLevel, nodes_at(kLeafLevel), [](const LeafEntry& leaf) { return leaf; });
    for (unsigned level = kLeafLevel + 1; level <= store_.top_level(); ++level) {
      store_.level(level).side_memos.remove_if(
          [](const Store::SideMemo& memo) { return memo.table.size() == 1; });
    }
  }

  Store& store_;
  std::vector<std::shared_ptr<Node>> roots_;
  std::vector<Marks> node_marks_;  // by level, from the leaves up
  std::vector<Part> parts_;        // every table of squares, highest level first
  std::vector<std::size_t> dropped_;
  std::size_t sample_stride_ = 0;
  std::vector<Node> samples_;
};

}  // namespace

Collected collect(Store& store, std::size_t target_bytes, std::span<const InHand> in_hand,
                  std::size_t samples) {
  return Collector(store, in_hand, samples).run(target_bytes);
}

}  // namespace hashlife
