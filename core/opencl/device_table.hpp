#pragma once

// Hashlife's table on a device (see kernels/table.cl), with the one root that is being advanced. It lasts
// from jump to jump. It starts small and grows fourfold, and at its cap it is collected where it is.

#include "opencl/device.hpp"
#include "store/store.hpp"

namespace hashlife {

class DeviceTable {
 public:
  /// It takes up to `bytes` in all.
  DeviceTable(Device& device, std::size_t bytes);

  /// Makes this tree the root, unless it is the one that was last fetched and has not been advanced since.
  void load(const Store& store, const Root& root);
  /// The root, as a tree in the store.
  Node fetch(Store& store);
  /// Notes that the root is this tree, or, if null, that it is about to change.
  void set_twin(const Root& root) { twin_ = root; }

  /// The host's copies of the state and the frames. Only the host's calls to `push` and `pull` tie them to
  /// the device's.
  layout::LeapState& state() { return state_; }
  std::span<layout::LevelFrame> frames() { return frames_; }
  /// Gives levels up to `top` idle frames.
  void reset_frames(std::size_t top);
  void push();
  void pull();
  /// The device is changing the state, so it must be pulled before anything else is done.
  void expect_changes() { is_stale_ = true; }

  /// Grows or collects until `count` more entries fit. It keeps the root and, during a leap, what the frames
  /// have in hand. Throws `DeviceFull` if that is too much.
  void make_room(std::size_t count);

  template <class... More>
  void launch(const char* name, Device::Items items, const More&... more) {
    device_.launch(name, items, state_buffer_, arrays_.entries, arrays_.index, arrays_.queue, lists_, slots_,
                   scratch_, more...);
  }

  /// The most squares in a batch.
  std::size_t chunk() const { return chunk_; }
  unsigned root_level = 0;

 private:
  // Those that grow with the table.
  struct Arrays {
    Buffer entries;
    Buffer index;
    Buffer queue;
    Buffer marks;
  };
  struct ListPart {
    std::size_t first;
    std::size_t count;
  };
  struct Pass {
    cl_uint first;
    cl_uint count;
  };

  void grow(std::size_t capacity);
  std::vector<ListPart> pending() const;
  std::vector<Pass> reach(std::span<const ListPart> roots, std::size_t passes, std::size_t with_results);
  void collect();

  Device& device_;
  const std::size_t chunk_;
  std::size_t most_entries_;
  layout::LeapState state_{};
  std::vector<layout::LevelFrame> frames_;
  bool is_stale_ = false;
  std::weak_ptr<const Node> twin_;
  Buffer state_buffer_;
  Arrays arrays_;
  Buffer lists_;
  Buffer slots_;
  Buffer scratch_;
};

}  // namespace hashlife
