#include "store/collector.hpp"

#include "store/marks.hpp"
#include "store/ranking.hpp"

namespace hashlife {
namespace {

// An entry with its share of the index.
template <class Entry>
constexpr std::size_t kBytesPer = sizeof(Entry) + 11;

constexpr std::size_t kNewestKept = 16;  // one in so many, of a stale table
constexpr unsigned kLargestSampled = 9;  // a larger square could hold much else alive

// Masks in place of branches, here and below: which squares are solved is unpredictable.
Id result_or_empty(const Square& square) {
  return square.result & -static_cast<Id>(square.result < Square::kPending);
}

template <bool kShared>
void set_flag(std::uint8_t* flags, Id id) {
  if (flags == nullptr) return;
  // A store that changes nothing would still take the line from other cores.
  const std::atomic_ref own(flags[id]);
  if (!kShared || own.load(std::memory_order_relaxed) == 0) own.store(1, std::memory_order_relaxed);
}

Id renumbered(const Id* new_ids, Id id) { return new_ids != nullptr ? new_ids[id] : id; }

// It leaves the levels below `lowest` alone: they have no marks, and their ids stay as they are.
class Collector {
 public:
  Collector(Store& store, const Interrupted& jump, unsigned lowest = kLeafLevel)
      : store_(store),
        pool_(store.pool()),
        roots_(store.roots()),
        node_marks_(store.top_level() + 1),
        dropped_(store.top_level() + 1),
        jump_(jump) {
    if (lowest == kLeafLevel) node_marks_[kLeafLevel] = &leaf_marks_.emplace(store.leaves(), pool_);
    for (unsigned level = std::max(lowest, kLeafLevel + 1); level <= store.top_level(); ++level) {
      for (Store::SideMemo& memo : store.level(level).side_memos)
        add(memo.table, level, memo.task >= Store::Task::kMotion ? kLeafLevel : level - 1);
      add(store.nodes(level), level, level - 1);
    }
    std::ranges::reverse(parts_);
    for (Part& part : parts_) {
      if (part.table == &store.nodes(part.level)) node_marks_[part.level] = &part.marks;
      rankings_.push_back(&part.ranking);
    }
  }

  Collected run(std::size_t target_bytes) {
    const auto target = static_cast<double>(target_bytes);
    // What the chosen entries name stays too. Its share changes slowly, so one pass is usually enough.
    double& overhead = store_.kept_per_chosen();
    bool keeps_memo = false;
    double kept = 0;
    plan_samples(kLargestSampled);
    for (double allowance = target / overhead;;) {
      const auto entries = static_cast<std::size_t>(allowance / kBytesPer<Square>);
      const auto chosen = static_cast<double>(Ranking::share_out(rankings_, entries) * kBytesPer<Square>);
      keeps_memo = chosen > 0;
      kept = static_cast<double>(
          mark(keeps_memo, [](Part& part) { part.ranking.mark_best(part.marks.flags()); }));
      if (keeps_memo) overhead = std::clamp(kept / chosen, 1.0, 8.0);
      if (!keeps_memo || kept <= 1.1 * target) break;
      allowance = 0.95 * chosen * target / kept;
    }
    if (jump_.will_refill && keeps_memo) plan_refill(kept);
    return finish(keeps_memo);
  }

  Collected run(std::span<const SquareTable* const> stale) {
    plan_samples(store_.top_level());
    mark(true, [&](Part& part) {
      const std::size_t size = part.table->size();
      const bool is_stale = std::ranges::find(stale, part.table) != stale.end();
      std::fill(part.marks.flags() + (is_stale ? size - size / kNewestKept : 0), part.marks.flags() + size,
                1);
    });
    refill_ = 1;
    return finish(true);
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

  void add(SquareTable& table, unsigned level, unsigned result_level) {
    parts_.push_back({&table, level, result_level, Marks(table, pool_), Ranking(table, added_, pool_), {}});
    added_ += table.added();
    for (const Pending& squares : jump_.pending) {
      if (squares.table == &table) parts_.back().pending.push_back(squares.ids);
    }
  }

  std::uint8_t* flags_at(unsigned level) {
    return node_marks_[level] != nullptr ? node_marks_[level]->flags() : nullptr;
  }
  const Id* new_ids_at(unsigned level) {
    return node_marks_[level] != nullptr ? node_marks_[level]->new_ids() : nullptr;
  }

  void plan_samples(unsigned largest) {
    largest_sampled_ = jump_.samples > 0 ? largest : 0;
    for (const Part& part : parts_)
      sample_stride_ += is_sampled(part) ? part.table->size() / jump_.samples + 1 : 0;
  }
  bool is_sampled(const Part& part) {
    return part.level <= largest_sampled_ && part.table == &store_.nodes(part.level);
  }

  // Shares the room that is left among the tables, by how they have grown.
  void plan_refill(double kept_bytes) {
    const std::size_t added = store_.leaves().added() * kBytesPer<LeafEntry> + added_ * kBytesPer<Square>;
    const double room = 0.9 * static_cast<double>(store_.budget().limit()) - kept_bytes;
    refill_ = std::clamp(room / static_cast<double>(added + 1), 0.0, 1.2);
  }

  // Marks what stays if each table keeps the entries that `choose` flags, and returns the bytes that it
  // takes. With no memo, only pending squares keep their results alive.
  std::size_t mark(bool keeps_memo, const std::function<void(Part&)>& choose) {
    samples_.clear();
    if (leaf_marks_) leaf_marks_->clear();
    for (Part& part : parts_) part.marks.clear();
    for (const auto& root : roots_) {
      if (root->id != 0) set_flag<false>(flags_at(root->level), root->id);
    }
    std::size_t squares = 0;
    for (Part& part : parts_) {
      choose(part);
      squares += mark_part(part, keeps_memo);
    }
    const std::size_t leaves =
        leaf_marks_ ? leaf_marks_->count(store_.budget(), [](std::span<const Id> /*ids*/) {}) : 0;
    return squares * kBytesPer<Square> + leaves * kBytesPer<LeafEntry>;
  }

  void mark_samples(Part& part) {
    if (!is_sampled(part)) return;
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
    std::uint8_t* const below = flags_at(part.level - 1);
    std::uint8_t* const results = flags_at(part.result_level);
    for (const std::span<const Id> ids : part.pending) {
      for (const Id id : ids) {
        part.marks.flags()[id] = 1;
        set_flag<false>(results, result_or_empty(entries[id]));
      }
    }
    if (keeps_memo) mark_samples(part);
    const Id result_mask = keeps_memo ? ~Id{0} : 0;
    const auto mark_below = [=](auto is_shared) {
      return [=](std::span<const Id> ids) {
        for (const Id id : ids) {
          const Square square = entries[id];
          for (const Id child : square.key.child) set_flag<is_shared>(below, child);
          set_flag<is_shared>(results, result_or_empty(square) & result_mask);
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

  Collected finish(bool keeps_memo) {
    std::vector<Root> samples;
    for (const Node& square : samples_) {
      store_.nodes(square.level)[square.id].result = Square::kUnknown;
      samples.push_back(store_.hold(square));
    }
    roots_ = store_.roots();
    sweep();
    return {std::move(dropped_), keeps_memo, std::move(samples), sample_stride_};
  }

  // From the top down: truncating a table destroys its marks, which only higher levels need.
  void sweep() {
    ++store_.renumberings();
    for (const Marks* const marks : node_marks_) {
      if (marks != nullptr) marks->number();
    }
    for (const auto& root : roots_) {
      if (root->id != 0) root->id = renumbered(new_ids_at(root->level), root->id);
    }
    for (const Part& part : parts_) {
      const Id* const below = new_ids_at(part.level - 1);
      const Id* const results = new_ids_at(part.result_level);
      compact(*part.table, part.level, part.marks, [below, results](Square square) {
        for (Id& child : square.key.child) child = renumbered(below, child);
        const Id unsolved = -static_cast<Id>(square.result >= Square::kPending);
        square.result = renumbered(results, result_or_empty(square)) | unsolved;
        return square;
      });
    }
    if (leaf_marks_) {
      compact(store_.leaves(), kLeafLevel, *leaf_marks_, [](const LeafEntry& leaf) { return leaf; });
      store_.leaves().reindex(pool_);
    }
    for (const Part& part : parts_) part.table->reindex(pool_);
    for (unsigned level = kLeafLevel + 1; level <= store_.top_level(); ++level) {
      store_.level(level).side_memos.remove_if(
          [](const Store::SideMemo& memo) { return memo.table.size() == 1; });
    }
  }

  Store& store_;
  WorkerPool& pool_;
  std::vector<std::shared_ptr<Node>> roots_;
  std::vector<Marks*> node_marks_;  // by level; null for one that is left alone
  std::vector<Part> parts_;         // every table of squares, highest level first
  std::vector<Ranking*> rankings_;
  std::vector<std::size_t> dropped_;
  Interrupted jump_;
  std::optional<Marks> leaf_marks_;
  std::size_t added_ = 0;  // squares, since the last collection
  double refill_ = 0;      // the entries expected in a table, for each that was added to it last time
  unsigned largest_sampled_ = 0;
  std::size_t sample_stride_ = 0;
  std::vector<Node> samples_;
};

double bytes_in(Store& store) {
  return static_cast<double>(store.squares() * kBytesPer<Square> +
                             store.size(kLeafLevel) * kBytesPer<LeafEntry>);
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

Collected thin(Store& store, unsigned lowest_level, std::span<const SquareTable* const> stale,
               const Interrupted& jump) {
  const WorkerPool::Serial serial(store.pool());
  return Collector(store, jump, lowest_level).run(stale);
}

}  // namespace hashlife
