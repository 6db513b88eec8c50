#pragma once

// A field holds a pattern outside the tree, and steps its cells directly, with no hashing. There are three:
// tiles, the patches of a wide rule, and tiles on a device. One stepper serves them all.

#include "step/handover.hpp"
#include "tree/coding.hpp"

namespace hashlife {

class Field {
 public:
  virtual ~Field() = default;

  /// Moves `generation` towards `end` by a fraction of a millisecond's work, or by the least step that there
  /// is. Returns how many tiles it computed.
  virtual std::uint64_t step(BigInt& generation, const BigInt& end) = 0;
  /// How many tiles the last generation had awake.
  virtual std::size_t tiles_at_work() const = 0;
  virtual Node tree() = 0;
};

/// Fields place their tiles by 32-bit numbers, and a pattern needs room to grow.
constexpr unsigned kWidestFieldBits = 32;

/// The cell that is to be a field's (0,0): one near the pattern, from which its tree can be moved cheaply.
/// None if the pattern is too wide.
std::optional<Point> origin_for(const Store& store, Node root, Coding coding);

class FieldStepper final : public Stepper {
 public:
  /// What a field is made from.
  struct Start {
    const Rule& rule;
    Node root;  ///< moved so that the field's (0,0) is at its middle
    Point origin;
    bool is_odd;
    const BigInt& generations;   ///< how many are to come
    std::function<void()> poll;  ///< for a step that takes long; it may throw
  };
  using Load = std::function<std::unique_ptr<Field>(const Start&)>;

  /// `tile_steps` gains the tiles that are computed.
  FieldStepper(Store& store, Load load, std::uint64_t& tile_steps)
      : store_(store), load_(std::move(load)), tile_steps_(tile_steps) {}

  bool suits(const Rule& rule, Node root) const override;
  Moment advance(const Turn& turn) override;
  void release() override { loaded_.reset(); }

 private:
  struct Loaded {
    std::unique_ptr<Field> field;
    Point origin;
    bool has_edges;
    Moment now;
    BigInt stale_at;
  };

  Loaded load(const Turn& turn);
  Moment take_turn(const Turn& turn);

  Store& store_;
  const Load load_;
  std::uint64_t& tile_steps_;
  const Turn* turn_ = nullptr;
  std::optional<Loaded> loaded_;  // kept from one slice to the next
  Handover handover_{store_};
};

}  // namespace hashlife
