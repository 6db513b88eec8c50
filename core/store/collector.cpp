#include "store/collector.hpp"

namespace hashlife {
namespace {

// An entry with its share of the index.
template <class Entry>
constexpr std::size_t kBytesPer = sizeof(Entry) + 11;

constexpr unsigned kLargestSampled = 9;  // a larger square could hold much else alive

// Most entries are wanted at one time only, so any that was wanted again ranks above all of those.
std::uint8_t worth(std::uint8_t last_used) { return std::rotr(last_used, 1); }

// Masks in place of branches, here and below: which squares are solved is unpredictable.
Id result_or_empty(const Square& square) {
  return square.result & -static_cast<Id>(square.result < Square::kPending);
}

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

  /// Marks the entries from `begin`, a multiple of 32, up to `end` that are worth `least` or more.
  void mark_worth(const std::uint8_t* last_used, std::size_t begin, std::size_t end, unsigned least) {
    for (std::size_t first = begin; first < end; first += 32) {
      std::array<std::uint8_t, 32> wanted{};
      const std::size_t count = std::min<std::size_t>(32, end - first);
      std::copy_n(last_used + first, count, wanted.begin());
      for (std::uint8_t& each : wanted) each = worth(each) >= least ? 1 : 0;
      std::uint64_t bits = 0;
      // The product gathers the lowest bits of eight bytes.
      for (const std::uint64_t eight : std::bit_cast<std::array<std::uint64_t, 4>>(wanted))
        bits = bits >> 8 | (eight * 0x0102040810204080 >> 56) << 24;
      bits_[word(static_cast<Id>(first))] |= bits & ((std::uint64_t{1} << count) - 1);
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
  [[gnu::always_inline]] void for_each(Visit visit) const {
    const std::uint32_t* const all = bits_;
    for (std::size_t w = 0, words = words_; w < words; ++w) {
      for (std::uint32_t bits = all[2 * w]; bits != 0; bits &= bits - 1) {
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
  Collector(Store& store, const Interrupted& jump)
      : store_(store),
        roots_(store.roots()),
        dropped_(store.top_level() + 1),
        will_refill_(jump.will_refill) {
    node_marks_.emplace_back(store.leaves());
    for (unsigned level = kLeafLevel + 1; level <= store.top_level(); ++level) {
      node_marks_.emplace_back(store.nodes(level));
      for (Store::SideMemo& memo : store.level(level).side_memos)
        add(memo.table, level, memo.task >= Store::Task::kMotion ? kLeafLevel : level - 1, jump.in_hand);
      add(store.nodes(level), level, level - 1, jump.in_hand);
    }
    std::ranges::reverse(parts_);
    for (unsigned level = kLeafLevel + 1; jump.samples > 0 && level <= kLargestSampled; ++level)
      sample_stride_ += store.size(level) / jump.samples + 1;
  }

  Collected run(std::size_t target_bytes) {
    const auto target = static_cast<double>(target_bytes);
    // What the chosen entries name stays too. Its share changes slowly, so one pass is usually enough.
    double& overhead = store_.kept_per_chosen();
    std::size_t quota = 0;
    double kept = 0;
    for (double allowance = target / overhead;;) {
      quota = parts_.empty() ? 0 : quota_for(allowance);
      kept = static_cast<double>(mark(quota));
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
    if (will_refill_ && quota > 0) plan_refill(kept);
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

  // Shares the room that is left among the tables, by how they have grown.
  void plan_refill(double kept_bytes) {
    std::size_t added = store_.leaves().added() * kBytesPer<LeafEntry>;
    for (const Part& part : parts_) added += part.table->added() * kBytesPer<Square>;
    const double room = 0.9 * static_cast<double>(store_.budget().limit()) - kept_bytes;
    refill_ = std::clamp(room / static_cast<double>(added + 1), 0.0, 1.2);
  }

  // Marks about the `quota` entries that are worth most; among equals, the newest.
  static void mark_recent(Part& part, std::size_t quota) {
    if (quota == 0) return;
    const std::uint8_t* const last_used = part.table->last_used();
    const std::size_t size = part.table->size();
    if (quota >= size) return part.marks.mark_worth(last_used, 0, size, 0);
    const std::size_t stride = size / 4096 * 2 + 1;  // a sample is enough to place the cut
    std::array<std::size_t, 256> counts{};
    for (std::size_t id = 0; id < size; id += stride) counts[worth(last_used[id])] += stride;
    unsigned cut = counts.size() - 1;
    for (; cut > 0 && counts[cut] <= quota; --cut) quota -= counts[cut];
    std::size_t newest = (size + stride - 1) / stride * stride;
    while (newest > 0 && quota >= stride) quota -= worth(last_used[newest -= stride]) == cut ? stride : 0;
    newest = (newest + 31) / 32 * 32;
    part.marks.mark_worth(last_used, 0, std::min(newest, size), cut + 1);
    part.marks.mark_worth(last_used, newest, size, cut);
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
    const Id result_mask = quota > 0 ? ~Id{0} : 0;
    part.marks.for_each([=, entries = table.entries()](Id id) mutable {
      const Square square = entries[id];
      for (const Id child : square.key.child) below.mark(child);
      results.mark(result_or_empty(square) & result_mask);
    });
    return part.marks.rank();
  }

  template <class Entry, class Renumber>
  void compact(Table<Entry>& table, unsigned level, const Marks& marks, const Renumber& renumber) {
    Id kept = 0;
    marks.for_each([&kept, renumber, entries = &table[0], last_used = table.last_used()](Id id) {
      last_used[kept] = aged(last_used[id]);
      entries[kept++] = renumber(entries[id]);
    });
    dropped_[level] += table.size() - kept;
    table.truncate(kept, store_.pool(),
                   static_cast<std::size_t>(refill_ * static_cast<double>(table.added())));
  }

  // From the top down: truncating a table destroys its marks, which only higher levels need.
  void sweep() {
    ++store_.renumberings();
    for (const auto& root : roots_) {
      if (root->id != 0) root->id = nodes_at(root->level).new_id(root->id);
    }
    for (const Part& part : parts_) {
      const Marks below = nodes_at(part.level - 1);
      const Marks results = nodes_at(part.result_level);
      compact(*part.table, part.level, part.marks, [below, results](const Square& square) {
        const Quad& key = square.key;
        const Id result = result_or_empty(square);
        const Id stays = static_cast<Id>(result == square.result) & static_cast<Id>(results.marked(result));
        return Square{
            {below.new_id(key[0]), below.new_id(key[1]), below.new_id(key[2]), below.new_id(key[3])},
            results.new_id(result) | (stays - 1)};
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
  bool will_refill_;
  double refill_ = 0;  // the entries expected in a table, for each that was added to it last time
  std::size_t sample_stride_ = 0;
  std::vector<Node> samples_;
};

}  // namespace

Collected collect(Store& store, std::size_t target_bytes, const Interrupted& jump) {
  return Collector(store, jump).run(target_bytes);
}

}  // namespace hashlife
