#include "metacell/cuts.hpp"

#include <map>
#include <numeric>

#include "tree/root.hpp"
#include "tree/sample.hpp"

namespace hashlife::metacell {
namespace {

// The population of each column of a node, or of each row.
class LineCounts {
 public:
  /// `next` is the quadrant beside the first, in the direction in which lines are numbered.
  LineCounts(const Store& store, Quadrant next) : store_(store), next_(next) {}

  const Vector<std::uint32_t>& of(unsigned level, Id id) {
    if (const auto found = known_.find({level, id}); found != known_.end()) return found->second;
    Vector<std::uint32_t> lines(std::size_t{1} << level, 0, store_.budget());
    add(level, id, lines.data());
    return known_.emplace(std::pair(level, id), std::move(lines)).first->second;
  }

 private:
  static constexpr unsigned kLeastKept = 7;  // smaller nodes are many, and quick to count again

  void add(unsigned level, Id id, std::uint32_t* lines) {
    if (id == 0) return;
    store_.budget().tick();
    if (level == kLeafLevel) {
      const Leaf leaf = store_.leaf(id);
      for (unsigned y = 0; y < kLeafSide; ++y) {
        for (unsigned bits = leaf.rows[y]; bits != 0; bits &= bits - 1)
          ++lines[next_ == kSW ? y : std::countr_zero(bits)];
      }
      return;
    }
    const Quad parts = store_.children(level, id);
    for (std::size_t q = 0; q < 4; ++q) {
      std::uint32_t* const own = lines + ((q & next_) != 0 ? std::size_t{1} << (level - 1) : 0);
      if (level <= kLeastKept) {
        add(level - 1, parts[q], own);
      } else {
        const Vector<std::uint32_t>& part = of(level - 1, parts[q]);
        std::transform(part.begin(), part.end(), own, own, std::plus());
      }
    }
  }

  const Store& store_;
  Quadrant next_;
  std::map<std::pair<unsigned, Id>, Vector<std::uint32_t>> known_;
};

// The tree's own cut if that is among the best, and otherwise the middle of the widest stretch of those.
std::size_t best_cut_along(Store& store, const Vector<CountedWindow>& windows, unsigned level,
                           Quadrant next) {
  std::map<std::pair<Id, Id>, double> pairs;
  for (const auto& [nodes, count] : windows) pairs[{nodes[kNW], nodes[next]}] += count;
  LineCounts counts(store, next);
  Vector<double> unevenness(std::size_t{1} << level, 0, store.budget());
  for (const auto& [pair, count] : pairs) {
    store.budget().tick();
    const Vector<std::uint32_t>& first = counts.of(level, pair.first);
    const Vector<std::uint32_t>& second = counts.of(level, pair.second);
    double cells = std::accumulate(first.begin(), first.end(), 0.0);
    for (std::size_t cut = 0; cut < unevenness.size(); ++cut) {
      unevenness[cut] += count * cells * cells;
      cells += static_cast<double>(second[cut]) - first[cut];
    }
  }
  const double most = std::ranges::max(unevenness);
  if (unevenness[0] == most) return 0;
  std::size_t best = 0;
  for (std::size_t cut = 0, width = 0, widest = 0; cut < unevenness.size(); ++cut) {
    width = unevenness[cut] == most ? width + 1 : 0;
    if (width > widest) widest = width, best = cut - width / 2;
  }
  return best;
}

}  // namespace

Point best_cut(Store& store, Node root, unsigned level) {
  const Vector<CountedWindow> windows = windows_at(store, padded(store, root, level + 1), level);
  return {best_cut_along(store, windows, level, kNE), best_cut_along(store, windows, level, kSW)};
}

}  // namespace hashlife::metacell
