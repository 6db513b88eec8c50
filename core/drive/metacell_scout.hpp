#pragma once

#include "drive/scheduler.hpp"
#include "metacell/stepper.hpp"

namespace hashlife {

/// Foresees whether slow light will pay. It must first learn the machine, which takes seconds, and it repays
/// that many times over only on a long run of a large one.
class MetacellScout {
 public:
  /// While another stepper leads.
  Outlook for_metacells(const Hashlife& engine, const metacell::State& state, const Turn& turn,
                        const Scheduler& scheduler);
  /// While the metacell engine does.
  Outlook for_hashlife(const Scheduler& scheduler) const;

 private:
  std::optional<metacell::Sighting> tiles_;
  std::uint64_t seen_since_ = 0;  // this and the next are in squares computed
  std::uint64_t next_look_ = 1 << 22;
  double hashlife_rate_ = 0;  // when it last led
};

}  // namespace hashlife
