#include "store/collector.hpp"

#include "store/marks.hpp"
#include "store/ranking.hpp"

namespace hashlife {
namespace {

// An entry with its share of the index.
template <class Entry>
constexpr std::size_t kBytesPer = sizeof(Entry) + 11;

constexpr unsigned kLargestSampled = 9;  // a larger square could hold much else alive

// Masks in place of branches, here and below: which squares are solved is unpredictable.
Id result_or_empty(const Square& square) {
  return square.result & -static_cast<Id>(square.result < Square::kPending);
}

template <bool kShared>
void set_flag(std::uint8_t& flag) {
  // A store that changes nothing would still take the line from other cores.
  const std::atomic_ref own(flag);
  if (!kShared || own.load(std::memory_order_relaxed) == 0) own.store(1, std::memory_order_relaxed);
}

class Collector {
 public:
  Collector(Store& store, const Interrupted& jump)
      : store_(store),
        pool_(store.pool()),
        roots_(store.roots()),
        dropped_(store.top_level() + 1),
        will_refill_(jump.will_refill),
        leaf_marks_(store.leaves(), pool_) {
    for (unsigned level = kLeafLevel + 1; level <= store.top_level(); ++level) {
      for (Store::SideMemo& memo : store.level(level).side_memos)
        add(memo.table, level, memo.task >= Store::Task::kMotion ? kLeafLevel : level - 1, jump.pending);
      add(store.nodes(level), level, level - 1, jump.pending);
    }
    std::ranges::reverse(parts_);
    node_marks_.resize(store.top_level() + 1, &leaf_marks_);
    for (Part& part : parts_) {
      if (part.table == &store.nodes(part.level)) node_marks_[part.level] = &part.marks;
      rankings_.push_back(&part.ranking);
    }
    for (unsigned level = kLeafLevel + 1; jump.samples > 0 && level <= kLargestSampled; ++level)
      sample_stride_ += store.size(level) / jump.samples + 1;
  }

  Collected run(std::size_t target_bytes) {
    const auto target = static_cast<double>(target_bytes);
    // What the chosen entries name stays too. Its share changes slowly, so one pass is usually enough.
    double& overhead = store_.kept_per_chosen();
    bool keeps_memo = false;
    double kept = 0;
    for (double allowance = target / overhead;;) {
      const auto entries = static_cast<std::size_t>(allowance / kBytesPer<Square>);
      const auto chosen = static_cast<double>(Ranking::share_out(rankings_, entries) * kBytesPer<Square>);
      keeps_memo = chosen > 0;
      kept = static_cast<double>(mark(keeps_memo));
      if (keeps_memo) overhead = std::clamp(kept / chosen, 1.0, 8.0);
      if (!keeps_memo || kept <= 1.1 * target) break;
      allowance = 0.95 * chosen * target / kept;
    }
    std::vector<Root> samples;
    for (const Node& square : samples_) {
      store_.nodes(square.level)[square.id].result = Square::kUnknown;
      samples.push_back(store_.hold(square));
    }
    roots_ = store_.roots();
    if (will_refill_ && keeps_memo) plan_refill(kept);
    sweep();
    return {std::move(dropped_), keeps_memo, std::move(samples)};
  }

 private:
  struct Part {
    SquareTable* table;
    unsigned level;
    unsigned result_level;
    Marks marks;
    Ranking ranking;
    std::vector<std::span<const Id>> pending;
  };

  void add(SquareTable& table, unsigned level, unsigned result_level, std::span<const Pending> pending) {
    parts_.push_back({&table, level, result_level, Marks(table, pool_), Ranking(table, added_, pool_), {}});
    added_ += table.added();
    for (const Pending& squares : pending) {
      if (squares.table == &table) parts_.back().pending.push_back(squares.ids);
    }
  }

  Marks& nodes_at(unsigned level) { return *node_marks_[level]; }

  // Shares the room that is left among the tables, by how they have grown.
  void plan_refill(double kept_bytes) {
    const std::size_t added = store_.leaves().added() * kBytesPer<LeafEntry> + added_ * kBytesPer<Square>;
    const double room = 0.9 * static_cast<double>(store_.budget().limit()) - kept_bytes;
    refill_ = std::clamp(room / static_cast<double>(added + 1), 0.0, 1.2);
  }

  // Marks what stays if each table keeps its quota, and returns the bytes that it takes. With no memo, only
  // pending squares keep their results alive.
  std::size_t mark(bool keeps_memo) {
    samples_.clear();
    leaf_marks_.clear();
    for (Part& part : parts_) part.marks.clear();
    for (const auto& root : roots_) {
      if (root->id != 0) nodes_at(root->level).flags()[root->id] = 1;
    }
    std::size_t squares = 0;
    for (Part& part : parts_) squares += mark_part(part, keeps_memo);
    return squares * kBytesPer<Square> +
           leaf_marks_.count(store_.budget(), [](std::span<const Id> /*ids*/) {}) * kBytesPer<LeafEntry>;
  }

  void mark_samples(Part& part) {
    if (sample_stride_ == 0 || part.level > kLargestSampled || part.table != &store_.nodes(part.level))
      return;
    for (std::size_t at = mix(part.table->size(), 0) % sample_stride_; at < part.table->size();
         at += sample_stride_) {
      const auto id = static_cast<Id>(at);
      if (part.marks.flags()[id] == 1 || !(*part.table)[id].solved()) continue;
      part.marks.flags()[id] = 1;
      samples_.push_back({part.level, id});
    }
  }

  std::size_t mark_part(Part& part, bool keeps_memo) {
    const Square* const entries = part.table->entries();
    std::uint8_t* const below = nodes_at(part.level - 1).flags();
    std::uint8_t* const results = nodes_at(part.result_level).flags();
    part.ranking.mark_best(part.marks.flags());
    for (const std::span<const Id> ids : part.pending) {
      for (const Id id : ids) part.marks.flags()[id] = results[result_or_empty(entries[id])] = 1;
    }
    if (keeps_memo) mark_samples(part);
    const Id result_mask = keeps_memo ? ~Id{0} : 0;
    const auto mark_below = [=](auto is_shared) {
      return [=](std::span<const Id> ids) {
        for (const Id id : ids) {
          const Square square = entries[id];
          for (const Id child : square.key.child) set_flag<is_shared>(below[child]);
          set_flag<is_shared>(results[result_or_empty(square) & result_mask]);
        }
      };
    };
    return pool_.size() > 1 && WorkerPool::is_worth_a_loop(part.table->size())
               ? part.marks.count(store_.budget(), mark_below(std::true_type()))
               : part.marks.count(store_.budget(), mark_below(std::false_type()));
  }

  // Entries move down over those of earlier ranges. So the ranges are taken in order, and each is written
  // only when it and all before it have been read.
  template <class Entry, class Renumber>
  void compact(Table<Entry>& table, unsigned level, const Marks& marks, const Renumber renumber) {
    Entry* const entries = &table[0];
    std::uint8_t* const last_used = table.last_used();
    const std::size_t size = table.size();
    std::atomic<std::size_t> taken = 0;
    std::atomic<std::size_t> read = 0;
    const auto move_ranges = [&](std::size_t /*thread*/) {
      std::array<Id, Marks::kRange> room;
      std::array<Entry, Marks::kRange> moved;
      std::array<std::uint8_t, Marks::kRange> times;
      for (std::size_t begin = 0; (begin = taken.fetch_add(Marks::kRange)) < size;) {
        const std::span<const Id> ids = marks.list(begin, std::min(size, begin + Marks::kRange), room);
        for (std::size_t i = 0; i < ids.size(); ++i) {
          times[i] = Ranking::aged(last_used[ids[i]]);
          moved[i] = renumber(entries[ids[i]]);
        }
        while (read.load(std::memory_order_acquire) != begin) std::this_thread::yield();
        read.store(begin + Marks::kRange, std::memory_order_release);
        std::copy_n(moved.data(), ids.size(), entries + marks.first_from(begin));
        std::copy_n(times.data(), ids.size(), last_used + marks.first_from(begin));
      }
    };
    WorkerPool::is_worth_a_loop(size) ? pool_.run(pool_.size(), move_ranges) : move_ranges(0);
    dropped_[level] += size - marks.kept();
    table.truncate(marks.kept(), pool_,
                   static_cast<std::size_t>(refill_ * static_cast<double>(table.added())));
  }

  // From the top down: truncating a table destroys its marks, which only higher levels need.
  void sweep() {
    ++store_.renumberings();
    for (unsigned level = kLeafLevel; level <= store_.top_level(); ++level) nodes_at(level).number();
    for (const auto& root : roots_) {
      if (root->id != 0) root->id = nodes_at(root->level).new_ids()[root->id];
    }
    for (const Part& part : parts_) {
      const Id* const below = nodes_at(part.level - 1).new_ids();
      const Id* const results = nodes_at(part.result_level).new_ids();
      compact(*part.table, part.level, part.marks, [below, results](const Square& square) {
        const Quad& key = square.key;
        const Id unsolved = -static_cast<Id>(square.result >= Square::kPending);
        return Square{{below[key[0]], below[key[1]], below[key[2]], below[key[3]]},
                      results[result_or_empty(square)] | unsolved};
      });
    }
    compact(store_.leaves(), kLeafLevel, leaf_marks_, [](const LeafEntry& leaf) { return leaf; });
    store_.leaves().reindex(pool_);
    for (const Part& part : parts_) part.table->reindex(pool_);
    for (unsigned level = kLeafLevel + 1; level <= store_.top_level(); ++level) {
      store_.level(level).side_memos.remove_if(
          [](const Store::SideMemo& memo) { return memo.table.size() == 1; });
    }
  }

  Store& store_;
  WorkerPool& pool_;
  std::vector<std::shared_ptr<Node>> roots_;
  std::vector<Marks*> node_marks_;  // by level
  std::vector<Part> parts_;         // every table of squares, highest level first
  std::vector<Ranking*> rankings_;
  std::vector<std::size_t> dropped_;
  bool will_refill_;
  Marks leaf_marks_;
  std::size_t added_ = 0;  // squares, since the last collection
  double refill_ = 0;      // the entries expected in a table, for each that was added to it last time
  std::size_t sample_stride_ = 0;
  std::vector<Node> samples_;
};

double bytes_in(Store& store) {
  std::size_t squares = 0;
  for (unsigned level = kLeafLevel + 1; level <= store.top_level(); ++level) {
    squares += store.size(level);
    for (const Store::SideMemo& memo : store.level(level).side_memos) squares += memo.table.size();
  }
  return static_cast<double>(squares * kBytesPer<Square> + store.size(kLeafLevel) * kBytesPer<LeafEntry>);
}

}  // namespace

Collected collect(Store& store, std::size_t target_bytes, const Interrupted& jump) {
  const WorkerPool::Serial serial(store.pool());
  // Both shrink alike. Only the one at work grows again, so it soon has nearly all of the room.
  if (Store* const partner = store.partner()) {
    const double others = bytes_in(*partner);
    const auto share =
        static_cast<std::size_t>(static_cast<double>(target_bytes) * others / (others + bytes_in(store)));
    Collector(*partner, {}).run(share);
    target_bytes -= share;
  }
  return Collector(store, jump).run(target_bytes);
}

}  // namespace hashlife
