#pragma once

#include <random>
#include <span>

#include "kernel/kernel.hpp"
#include "store/store.hpp"

namespace hashlife {

/// The stream engine merges the layers of squares up to this level.
constexpr unsigned kMergedLevel = 8;

/// Decides, as a run goes, whether the stream engine would be cheaper. It saves exactly the squares that hold
/// nothing but opposing ships, and adds half to the cost of the rest. So under Hashlife a few of the squares
/// just computed are examined; and under the stream engine, it is enough that such squares keep turning up.
class StreamChooser {
 public:
  bool prefers_streams() const { return prefers_streams_; }
  bool is_due(std::uint64_t work) const { return work >= next_review_; }

  /// `full_steps` holds the number of those computed so far at each level, and `root` is the pattern.
  void review_hashlife(std::uint64_t work, std::span<const std::uint64_t> full_steps, Node root,
                       const Store& store, const Program& program);
  /// `passing` is the number of pairs of opposing layers that have been advanced apart so far.
  void review_streams(std::uint64_t work, std::uint64_t passing, std::span<const std::uint64_t> full_steps);

 private:
  static constexpr std::uint64_t kHashlifeWindow = std::uint64_t{1} << 18;
  static constexpr std::uint64_t kTrialWindow = std::uint64_t{1} << 20;
  static constexpr std::uint64_t kStreamWindow = std::uint64_t{1} << 23;

  Quad random_window(Node node, const Store& store);
  bool holds_opposing_ships(Node node, const Store& store, const Program& program);

  bool prefers_streams_ = false;
  int reviews_ = 0;           // since the last change of engine
  double share_ = 0;          // of the recent work, in squares of opposing ships
  std::uint64_t wasted_ = 0;  // all such work since the last change of engine
  std::uint64_t price_ = 0;   // which must have come to this before the next
  std::uint64_t last_review_ = 0;
  std::uint64_t next_review_ = kHashlifeWindow;
  std::uint64_t passing_ = 0;
  std::vector<std::uint64_t> full_steps_;
  std::minstd_rand random_;
};

}  // namespace hashlife
