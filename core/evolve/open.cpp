#include "evolve/journey.hpp"
#include "evolve/slicer.hpp"

namespace hashlife {
namespace {

struct Overrun : std::exception {};

Root leap(const Journey& journey, const Moment& from, const BigInt& generations, const Engine::Poll& poll) {
  Engine& engine = journey.engine;
  engine.use(journey.rule);  // each time, since whoever is told of progress may run another rule meanwhile
  if (!journey.rule.strobes() || !from.generation.is_odd())
    return engine.leap(from.root, generations, false, poll);
  return engine.leap(engine.leap(from.root, 1, true, poll), generations - 1, false, poll);
}

}  // namespace

Moment advance_open(const Journey& journey, Moment from, const BigInt& generations) {
  const BigInt end = from.generation + generations;
  for (Slicer slicer(generations); !slicer.finished() && from.root->id != 0;) {
    const Engine::Work before = journey.engine.work();
    const auto work = [&] {
      const Engine::Work now = journey.engine.work();
      return Engine::Work{now.total - before.total, now.on_short_steps - before.on_short_steps};
    };
    journey.poll();
    try {
      from.root = leap(journey, from, slicer.next(), [&] {
        journey.poll();
        if (slicer.overruns(work())) throw Overrun();
      });
    } catch (const Overrun&) {
      slicer.shorten();
      continue;
    }
    from.generation += slicer.next();
    slicer.record(work());
    journey.reached(from);
  }
  return {from.root, end};
}

}  // namespace hashlife
