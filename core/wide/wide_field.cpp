#include "wide/wide_field.hpp"

namespace hashlife {
namespace {

constexpr std::uint64_t kWideWorkPerPoll = std::uint64_t{1} << 25;
constexpr std::uint64_t kWideWorkWorthSharing = std::uint64_t{1} << 21;
// A shared step is not polled, so a longer one stays on one thread.
constexpr std::uint64_t kMostSharedWideWork = std::uint64_t{1} << 33;

Box common_box(const Box& a, const Box& b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
          std::min(a.bottom, b.bottom)};
}

Box offset_box(const Box& box, std::int64_t x, std::int64_t y) {
  return {box.left + x, box.top + y, box.right + x, box.bottom + y};
}

bool holds_nothing(const Box& box) { return box.width() <= 0 || box.height() <= 0; }

}  // namespace

bool operator==(const Patches& a, const Patches& b) {
  const auto corners = [](const Patches::Patch& patch) {
    return std::bit_cast<std::array<std::int64_t, 4>>(patch.box);
  };
  if (!std::ranges::equal(a.list, b.list, {}, corners, corners)) return false;
  for (std::size_t i = 0; i < a.list.size(); ++i) {
    const Box& box = a.list[i].box;
    for (std::int64_t y = box.top; y <= box.bottom; ++y) {
      if (std::memcmp(a.at(a.list[i], box.left, y), b.at(b.list[i], box.left, y), box.width()) != 0)
        return false;
    }
  }
  return true;
}

WideField::WideField(const Program& program, Budget& budget, std::function<void()> poll, WorkerPool* pool)
    : kernel_(program.kernel),
      step_(*program.wide),
      coding_{program.shift},
      poll_(std::move(poll)),
      pool_(pool),
      tile_shift_(std::max<unsigned>(7, std::bit_width(8U * step_.reach - 1))),
      now_(budget),
      next_cells_(budget),
      sightings_(budget),
      jobs_(budget),
      leaves_(budget),
      room_(budget) {}

Box WideField::hull() const {
  Box all = now_.list.empty() ? Box{} : now_.list[0].box;
  for (const Patches::Patch& patch : now_.list) all = all.joined(patch.box);
  return all;
}

void WideField::clear() {
  now_.list.clear();
  now_.cells.clear();
  tiles_left_ = tiles_top_ = -(std::int64_t{1} << (tile_shift_ - 1));
}

void WideField::add(const Spots& cells) {
  const Box box = Box::round(cells);
  const std::size_t first = now_.cells.size();
  now_.cells.resize(first + box.width() * box.height());
  for (const Spot cell : cells)
    now_.cells[first + (y_of(cell) - box.top) * box.width() + x_of(cell) - box.left] = state_of(cell);
  now_.list.push_back({box, first, static_cast<std::size_t>(box.width())});
}

Spots WideField::spots() const {
  Spots cells;
  for (const Patches::Patch& patch : now_.list) {
    for (std::int64_t y = patch.box.top; y <= patch.box.bottom; ++y) {
      const std::uint8_t* const row = now_.at(patch, patch.box.left, y);
      for (std::int64_t x = 0; x < patch.box.width(); ++x) {
        if (row[x] != 0) cells.push_back(spot_at(patch.box.left + x, y, row[x]));
      }
    }
  }
  return cells;
}

void WideField::add_work(std::uint64_t work) {
  const std::uint64_t before = std::exchange(work_, work_ + work);
  if (work_ / kWideWorkPerPoll != before / kWideWorkPerPoll) poll_();
}

void WideField::sight(std::size_t patch, const Box& box, const Surface& surface) {
  const Box seen_from = common_box(box.grown(step_.reach), surface.box);
  if (holds_nothing(seen_from)) return;
  const Box from_corner = offset_box(seen_from, -tiles_left_, -tiles_top_);
  for (std::int64_t row = from_corner.top >> tile_shift_; row <= from_corner.bottom >> tile_shift_; ++row) {
    for (std::int64_t column = from_corner.left >> tile_shift_; column <= from_corner.right >> tile_shift_;
         ++column)
      sightings_.push_back({row, column, patch, box});
  }
}

void WideField::plan(const Surface& surface) {
  sightings_.clear();
  const int copies = surface.wraps ? 1 : 0;
  for (std::size_t patch = 0; patch < now_.list.size(); ++patch) {
    for (int down = -copies; down <= copies; ++down) {
      for (int across = -copies; across <= copies; ++across)
        sight(patch,
              offset_box(now_.list[patch].box, across * surface.box.width(), down * surface.box.height()),
              surface);
    }
  }
  const auto tile_of = [](const Sighting& sighting) { return std::pair(sighting.row, sighting.column); };
  std::ranges::sort(sightings_, {}, tile_of);
  jobs_.clear();
  const std::int64_t side = std::int64_t{1} << tile_shift_;
  std::size_t bytes = 0;
  for (auto first = sightings_.begin(), end = first; first != sightings_.end(); first = end) {
    const Box tile = common_box(offset_box({0, 0, side - 1, side - 1}, tiles_left_ + first->column * side,
                                           tiles_top_ + first->row * side),
                                surface.box);
    Box seen = common_box(first->box, tile.grown(step_.reach));
    for (; end != sightings_.end() && tile_of(*end) == tile_of(*first); ++end)
      seen = seen.joined(common_box(end->box, tile.grown(step_.reach)));
    const Box box = common_box(seen.grown(step_.growth), tile);
    if (holds_nothing(box)) continue;
    jobs_.push_back({{first, end}, {box, bytes, WideStep::rounded(box.width())}});
    bytes += jobs_.back().patch.pitch * box.height();
  }
  if (next_cells_.size() < bytes) next_cells_.resize(bytes);
}

std::size_t WideField::window_bytes(const Box& box) const {
  return step_.pitch(box.width()) * box.grown(step_.margin).height();
}

void WideField::compute(Job& job, std::uint8_t* room, const Surface& surface, bool odd_generation,
                        bool may_poll) {
  auto& [box, first, next_pitch] = job.patch;
  const Box whole = box.grown(step_.margin);
  const std::size_t pitch = step_.pitch(box.width());
  std::memset(room, 0, window_bytes(box));
  std::optional<Box> filled;
  for (const Sighting& sighting : job.sightings) {
    const Patches::Patch& source = now_.list[sighting.patch];
    const Box part = common_box(sighting.box, whole);
    if (holds_nothing(part)) continue;
    filled = part.joined(filled.value_or(part));
    const std::uint8_t* from = &now_.cells[source.first + (part.top - sighting.box.top) * source.pitch +
                                           (part.left - sighting.box.left)];
    std::uint8_t* to = room + (part.top - whole.top) * pitch + (part.left - whole.left);
    for (std::int64_t y = 0; y < part.height(); ++y)
      std::memcpy(to + y * pitch, from + y * source.pitch, part.width());
  }
  WideWindow window{room,
                    offset_box(filled.value_or(whole), -whole.left, -whole.top),
                    static_cast<std::size_t>(box.width()),
                    static_cast<std::size_t>(box.height()),
                    &next_cells_[first],
                    reinterpret_cast<std::byte*>(room + window_bytes(box)),
                    odd_generation,
                    surface.is_origin_odd != ((box.left + box.top) % 2 != 0),
                    may_poll ? &poll_ : nullptr,
                    {}};
  kernel_.step_wide(step_, window);
  first += window.live.top * next_pitch + window.live.left;
  box = offset_box(window.live, box.left, box.top);
}

void WideField::step(const Surface& surface, bool odd_generation) {
  plan(surface);
  const auto work_of = [&, cost = step_.cost()](const Job& job) {
    return window_bytes(job.patch.box) * cost;
  };
  std::uint64_t work = 0;
  std::size_t bytes = 0;
  for (const Job& job : jobs_) {
    work += work_of(job);
    bytes = std::max(bytes, window_bytes(job.patch.box) + step_.scratch_bytes(job.patch.box.width()));
  }
  const bool is_shared = pool_ != nullptr && work >= kWideWorkWorthSharing && work <= kMostSharedWideWork;
  const std::size_t threads = is_shared ? std::min<std::size_t>(pool_->size(), jobs_.size()) : 1;
  std::uint8_t* const room = room_.room_for(threads * bytes);
  if (threads > 1) {
    std::atomic<std::size_t> taken = 0;
    pool_->run(threads, [&](std::size_t thread) {
      for (std::size_t i = taken++; i < jobs_.size(); i = taken++)
        compute(jobs_[i], room + thread * bytes, surface, odd_generation, false);
    });
    add_work(work);
  } else {
    for (Job& job : jobs_) {
      add_work(work_of(job));
      compute(job, room, surface, odd_generation, true);
    }
  }
  now_.cells.swap(next_cells_);
  now_.list.clear();
  for (const Job& job : jobs_) {
    if (!holds_nothing(job.patch.box)) now_.list.push_back(job.patch);
  }
}

}  // namespace hashlife
