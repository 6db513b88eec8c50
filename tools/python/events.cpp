#include "hashlife/checkpoint.hpp"
#include "hashlife/when.hpp"
#include "python/bridge.hpp"

namespace hashlife::python {
namespace {

struct EventsFound {
  std::vector<BigInt> generations;
  Pattern before;
  std::optional<BigInt> period;
  std::optional<Point> displacement;
};

EventsFound find_events(const Pattern& start, int kind, const Rect& window, const BigInt& population,
                        const std::optional<BigInt>& most, std::size_t count,
                        const std::function<void(const BigInt&)>& found,
                        const std::optional<std::string>& checkpoint, double interval,
                        const Control& control) {
  const Condition condition{static_cast<Condition::Kind>(kind), window, population};
  Events events{{}, start, {}};
  const auto search = [&](const Pattern& from, const Control& own) {
    events = when(start, condition,
                  {.most = most, .events = count, .found = found, .resume = from, .control = own});
    return events.before;
  };
  if (checkpoint) {
    Keeper(*checkpoint, start, interval, condition.name()).keep(search, control);
  } else {
    search(start, control);
  }
  if (!events.period) return {events.generations, events.before, {}, {}};
  return {events.generations, events.before, events.period->period, events.period->displacement};
}

}  // namespace

void bind_events(py::module_& module) {
  HASHLIFE_RECORD(module, "EventsFound", EventsFound, generations, before, period, displacement);
  module.def("when", find_events, kUnlocked);
  module.def("as_bits", as_bits);
  module.attr("most_events") = kMostEvents;
}

}  // namespace hashlife::python
