#include "search/crew.hpp"

#include <future>

#include "hashlife/error.hpp"
#include "hashlife/machine.hpp"
#include "pattern/access.hpp"
#include "search/item_crew.hpp"

namespace hashlife {

unsigned crew_size(unsigned wanted) {
  return wanted == 1 ? 1 : std::min(wanted > 0 ? wanted : ~0U, usable_cores());
}

void run_crew(unsigned size, const std::function<void(unsigned, const Control&)>& work,
              const std::function<void()>& supervise) {
  std::atomic<bool> stopping = false;
  std::exception_ptr failure;
  const Control control{[&] { return stopping.load(std::memory_order_relaxed); }, {}};
  const auto guarded = [&](const auto& action) {
    try {
      action();
    } catch (...) {
      if (!stopping.exchange(true)) failure = std::current_exception();
    }
  };
  std::vector<std::future<void>> workers;
  workers.reserve(size);
  guarded([&] {
    supervise();
    for (unsigned worker = 0; worker < size; ++worker)
      workers.push_back(
          std::async(std::launch::async, [&, worker] { guarded([&] { work(worker, control); }); }));
    for (const auto& worker : workers) {
      while (worker.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) supervise();
    }
  });
  for (const auto& worker : workers) worker.wait();
  if (failure) std::rethrow_exception(failure);
}

Desk::Desk(unsigned worker, UniverseOptions resources, unsigned shares, const Control& control)
    : number(worker), alone(shares == 1), options_(std::move(resources)) {
  options_.threads = crew_size(options_.threads) / shares;
  options_.memory /= shares;
  options_.should_stop = control.should_stop;
  options_.device = "cpu";
}

void Desk::tidy() {
  constexpr std::size_t kMostKept = std::size_t{8} << 20;
  if (universe_ && Access(*universe_).budget().used() > std::min(kMostKept, options_.memory / 8))
    universe_.reset();
}

}  // namespace hashlife
