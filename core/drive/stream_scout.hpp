#pragma once

#include <random>

#include "drive/scheduler.hpp"
#include "hashing/hashlife.hpp"

namespace hashlife {

/// Foresees what the stream engine would save. That is exactly the squares that hold nothing but opposing
/// ships, and it adds half to the cost of the rest. So under Hashlife a few of the squares just computed are
/// examined; and under the stream engine, it is enough that such squares keep turning up.
class StreamScout {
 public:
  /// While Hashlife leads, with leaps of this length. `seconds` is how long its work so far has taken.
  Outlook for_streams(Hashlife& engine, Node root, const BigInt& leap, double seconds);
  /// While the stream engine leads.
  Outlook for_hashlife(Hashlife& engine, const BigInt& leap);

 private:
  Quad random_window(Node node, const Store& store);
  bool holds_opposing_ships(Node node, const Store& store, const Program& program);
  void review_hashlife(const Hashlife& engine, Node root);
  void review_streams(const Hashlife& engine);
  void start_window(const Hashlife& engine, std::uint64_t squares);

  bool are_passing_ = false;  // the stream engine has led, and has not yet been found to save nothing
  int reviews_ = 0;           // since the last change of engine
  double saving_ = 0;         // the share of the recent work that was on squares of opposing ships
  // These are in squares computed.
  std::uint64_t price_ = 0;  // of changing over
  std::uint64_t priced_at_ = 0;
  std::uint64_t last_review_ = 0;
  std::uint64_t next_review_ = 0;
  // The counts at the last review.
  std::uint64_t passing_ = 0;
  std::vector<std::uint64_t> full_steps_;
  std::minstd_rand random_;
};

}  // namespace hashlife
