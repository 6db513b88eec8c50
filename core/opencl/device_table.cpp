#include "opencl/device_table.hpp"

#include "tree/outline.hpp"
#include "tree/root.hpp"

namespace hashlife {
namespace {

using Words = std::array<Id, 8>;

// An entry, two slots, a place in the queue and a mark; and while the table grows, a quarter as many old
// ones.
constexpr std::size_t kBytesPerEntry = (sizeof(Words) + 4 * sizeof(Id)) * 5 / 4;
constexpr std::size_t kFirstEntries = 1 << 12;
// The lists and the scratch take about 1,500 bytes for each square of a chunk.
constexpr std::size_t kCapPerChunkSquare = 1 << 14;
constexpr std::size_t kLeastChunk = 16;
constexpr std::size_t kMostChunk = 1 << 16;
// Above this level there are ever fewer squares, so each has half the chunk of the last.
constexpr std::size_t kHighestFullChunk = 12;

template <class Entry, class KeyOf>
void intern_all(Table<Entry>& table, WorkerPool& pool, std::size_t count, const KeyOf& key_of, Id* ids) {
  std::array<typename Table<Entry>::Key, Table<Entry>::kBlock> keys;
  for (std::size_t first = 0; first < count; first += keys.size()) {
    const std::size_t size = std::min(keys.size(), count - first);
    for (std::size_t i = 0; i < size; ++i) keys[i] = key_of(first + i);
    table.reserve(size, pool, Alone{});
    table.intern(keys.data(), size, ids + first, Alone{});
  }
}

}  // namespace

DeviceTable::DeviceTable(Device& device, std::size_t bytes)
    : device_(device),
      chunk_(std::clamp(
          std::bit_floor(std::min<std::size_t>(bytes, device.found().largest_buffer) / kCapPerChunkSquare),
          kLeastChunk, kMostChunk)),
      most_entries_(std::min<std::uint64_t>({bytes / 8 * 7 / kBytesPerEntry,
                                             device.found().largest_buffer / sizeof(Words),
                                             std::size_t{layout::kIdMask}})),
      slots_(device.allocate(9 * chunk_ * sizeof(Id))),
      scratch_(device.allocate(13 * chunk_ * sizeof(Words))) {
  state_.size = state_.epoch = 1;
  state_.status = layout::kFinished;
  reset_frames(layout::kBaseLevel);
  std::size_t capacity = most_entries_;
  while (capacity / 4 >= kFirstEntries) capacity /= 4;
  grow(std::max<std::size_t>(capacity, 1));
}

void DeviceTable::reset_frames(std::size_t top) {
  const auto chunk_at = [&](std::size_t level) {
    return std::max(kLeastChunk, chunk_ >> std::min<std::size_t>(
                                               std::max(level, kHighestFullChunk) - kHighestFullChunk, 16));
  };
  std::vector<layout::LevelFrame> frames(top + 1);
  std::size_t end = 1;  // the root comes first
  const auto take = [&](std::size_t count) { return static_cast<cl_uint>(std::exchange(end, end + count)); };
  for (std::size_t level = layout::kBaseLevel; level <= top; ++level) {
    frames[level] = {.chunk = static_cast<cl_uint>(chunk_at(level)),
                     .claimed = take(9 * chunk_at(level + 1)),
                     .nine = take(9 * chunk_at(level)),
                     .four = take(4 * chunk_at(level))};
  }
  if (end * sizeof(Id) > lists_.bytes) {
    Buffer lists = device_.allocate(end * sizeof(Id));
    state_buffer_ = device_.allocate(sizeof state_ + frames.size() * sizeof(layout::LevelFrame));
    lists_.bytes > 0 ? device_.copy(lists_, 0, lists, sizeof(Id)) : device_.clear(lists, sizeof(Id));
    lists_ = std::move(lists);
  }
  frames_ = std::move(frames);
  push();
}

void DeviceTable::push() {
  std::vector<std::byte> bytes(sizeof state_ + std::span(frames_).size_bytes());
  std::memcpy(bytes.data(), &state_, sizeof state_);
  std::memcpy(bytes.data() + sizeof state_, frames_.data(), bytes.size() - sizeof state_);
  device_.write(state_buffer_, bytes);
}

void DeviceTable::pull() {
  std::vector<std::byte> bytes(sizeof state_ + frames_.size() * sizeof(layout::LevelFrame));
  device_.read(state_buffer_, bytes.data(), bytes.size());
  std::memcpy(&state_, bytes.data(), sizeof state_);
  std::memcpy(frames_.data(), bytes.data() + sizeof state_, bytes.size() - sizeof state_);
  is_stale_ = false;
}

void DeviceTable::grow(std::size_t capacity) {
  Arrays arrays{device_.allocate(capacity * sizeof(Words)), device_.allocate(2 * capacity * sizeof(Id)),
                device_.allocate(capacity * sizeof(Id)), device_.allocate(capacity * sizeof(Id))};
  const Arrays old = std::exchange(arrays_, std::move(arrays));
  const std::size_t old_slots =
      2 * std::size_t{std::exchange(state_.capacity, static_cast<cl_uint>(capacity))};
  push();
  device_.clear(arrays_.index, arrays_.index.bytes);
  if (old_slots == 0) return device_.clear(arrays_.entries, sizeof(Words));
  device_.copy(old.entries, 0, arrays_.entries, state_.size * sizeof(Words));
  launch("index_entries", device_.spread(old_slots), old.index, old_slots);
}

void DeviceTable::make_room(std::size_t count) {
  const auto fits = [&] { return state_.size + count <= state_.capacity; };
  while (!fits() && state_.capacity < most_entries_) {
    std::size_t capacity = most_entries_;
    while (capacity / 4 > state_.capacity) capacity /= 4;
    try {
      grow(capacity);
    } catch (const DeviceFull&) {
      break;  // something else has the room just now
    }
  }
  if (!fits()) collect();
  if (!fits()) throw DeviceFull("it is full");
}

std::vector<DeviceTable::ListPart> DeviceTable::pending() const {
  std::vector<ListPart> parts{{0, 1}};
  for (std::size_t level = state_.level; state_.status != layout::kFinished && level <= state_.top; ++level) {
    const layout::LevelFrame& frame = frames_[level];
    const std::size_t batch = std::min(frame.chunk, frame.count - frame.done);
    parts.push_back({frame.claimed, frame.count});
    if (frame.stage == layout::kRegroup) parts.push_back({frame.nine, 9 * batch});
    if (frame.stage == layout::kFinishBatch) parts.push_back({frame.four, 4 * batch});
  }
  return parts;
}

// Queues and marks all that is within `passes` of the roots. The first `with_results` passes follow results
// too.
std::vector<DeviceTable::Pass> DeviceTable::reach(std::span<const ListPart> roots, std::size_t passes,
                                                  std::size_t with_results) {
  std::vector<Pass> found(passes + 1);
  const Buffer counts = device_.extended({}, found.size() * sizeof(Pass));
  device_.clear(arrays_.marks, state_.size * sizeof(Id));
  for (const ListPart part : roots)
    launch("reach_listed", device_.spread(part.count), arrays_.marks, counts, part.first, part.count);
  for (std::size_t pass = 0; pass < passes; ++pass)
    launch("reach_further", device_.spread(state_.size), arrays_.marks, counts, pass, pass < with_results);
  device_.read(counts, found.data(), counts.bytes);
  return found;
}

void DeviceTable::collect() {
  const std::vector<ListPart> roots = pending();
  const std::size_t passes = std::max<std::size_t>(frames_.size(), root_level);
  const auto reached = [&](std::size_t with_results) {
    const Pass last = reach(roots, passes, with_results).back();
    return std::size_t{last.first} + last.count;
  };
  // The results of all that stays; or, if that is too much, only those that the leap is about to read.
  std::size_t kept = reached(passes);
  if (kept > state_.capacity / 3 * 2) kept = reached(1);
  // With less room than this the run would do little but collect.
  if (kept > state_.capacity / 8 * 7) throw DeviceFull("it is full");
  const Device::Items items = device_.spread(kept);
  device_.clear(arrays_.index, 2 * sizeof(Id));
  for (const char* kernel : {"list_gaps", "fill_gaps", "renumber_entries"})
    launch(kernel, items, arrays_.marks, kept);
  for (const ListPart part : roots)
    launch("renumber_listed", device_.spread(part.count), arrays_.marks, part.first, part.count);
  device_.clear(arrays_.index, arrays_.index.bytes);
  launch("index_entries", items, arrays_.queue, kept);
  state_.size = static_cast<cl_uint>(kept + 1);
  push();
  ++device_.stats().collections;
}

void DeviceTable::load(const Store& store, const Root& root) {
  if (is_stale_) pull();
  state_.status = layout::kFinished;  // nothing is in hand
  if (twin_.lock() == root) return;
  twin_.reset();
  const Outline tree(store, *root);
  std::size_t nodes = 0;
  for (unsigned level = kLeafLevel; level <= root->level; ++level) nodes += tree.size(level);
  device_.clear(lists_, sizeof(Id));
  make_room(nodes);
  // The queue gets each node's id, in the order of the outline.
  is_stale_ = true;
  cl_uint below = 0;
  cl_uint next = 0;
  Vector<Words> part(store.budget());
  for (unsigned level = kLeafLevel; level <= root->level; ++level) {
    const cl_uint start = next;
    const cl_uint kind = level == kLeafLevel ? layout::kLoadLeaves : layout::kLoadSquares;
    for (std::size_t at = 0; at < tree.size(level); next += part.size()) {
      part.assign(std::min(9 * chunk_, tree.size(level) - at), Words{});
      for (Words& words : part) {
        const Id id = tree.id(level, at++);
        if (level == kLeafLevel) words = std::bit_cast<Words>(store.leaf(id));
        for (std::size_t q = 0; q < 4 && level > kLeafLevel; ++q)
          words[q] = tree.position(level - 1, store.children(level, id)[q]);
      }
      device_.copy(device_.holding(part), 0, scratch_, part.size() * sizeof(Words));
      for (const bool is_second : {false, true}) {
        launch("load_phase", device_.spread(part.size()), kind, part.size(), below, next, is_second);
      }
    }
    below = start;
  }
  device_.copy(arrays_.queue, (next - 1) * sizeof(Id), lists_, sizeof(Id));
  root_level = root->level;
  pull();
}

Node DeviceTable::fetch(Store& store) {
  // Each pass is one level.
  const std::vector<Pass> passes = reach(std::array{ListPart{0, 1}}, root_level - kLeafLevel, 0);
  const std::size_t count = std::size_t{passes.back().first} + passes.back().count;
  if (count == 0) return kEmptyRoot;
  Array<Words> entries(store.budget(), count);
  for (std::size_t first = 0; first < count; first += 13 * chunk_) {
    const std::size_t size = std::min(13 * chunk_, count - first);
    launch("fetch", device_.spread(size), arrays_.marks, first, size);
    device_.read(scratch_, &entries[first], size * sizeof(Words));
  }
  Array<Id> by_mark(store.budget(), count + 1);
  for (unsigned level = kLeafLevel; level <= root_level; ++level) {
    const Pass pass = passes[root_level - level];
    const auto leaf = [&](std::size_t i) { return std::bit_cast<Leaf>(entries[pass.first + i]); };
    const auto square = [&](std::size_t i) {
      const Words& marks = entries[pass.first + i];
      return Quad{by_mark[marks[0]], by_mark[marks[1]], by_mark[marks[2]], by_mark[marks[3]]};
    };
    Id* const ids = &by_mark[pass.first + 1];
    level == kLeafLevel ? intern_all(store.leaves(), store.pool(), pass.count, leaf, ids)
                        : intern_all(store.nodes(level), store.pool(), pass.count, square, ids);
  }
  return trimmed(store, {root_level, by_mark[1]});
}

}  // namespace hashlife
