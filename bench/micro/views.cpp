// What the viewer's server does for a 1920x1080 frame of a large pattern, at every zoom, and once for each
// generation that it shows. HASHLIFE_PATTERNS names the folder that holds caterpillar.mc.gz.

#include <benchmark/benchmark.h>

#include <cstdlib>
#include <ctime>

#include "hashlife/render.hpp"
#include "hashlife/universe.hpp"

namespace hashlife {
namespace {

struct LargePattern {
  const char* variable;
  const char* usual_folder;
  const char* name;
};

constexpr const char* kGollyPatterns = "/usr/share/golly/Patterns";
constexpr LargePattern kCaterpillar{"HASHLIFE_PATTERNS", ".", "caterpillar.mc.gz"};
constexpr LargePattern kMetapixels{"HASHLIFE_GOLLY_PATTERNS", kGollyPatterns,
                                   "HashLife/metapixel-p216-gun.mc.gz"};

std::optional<Pattern> load_or_skip(benchmark::State& state, const LargePattern& wanted) {
  const char* const folder = std::getenv(wanted.variable);
  const auto path = std::filesystem::path(folder != nullptr ? folder : wanted.usual_folder) / wanted.name;
  if (std::filesystem::exists(path)) return Universe({.threads = 1}).load(path);
  const std::string why =
      "SKIPPED: set " + std::string(wanted.variable) + " to the folder that holds " + wanted.name;
  state.SkipWithError(why.c_str());
  return std::nullopt;
}

// Of some views across the pattern, the one with the most to draw.
Viewport busiest_view(const Scene& scene, const Rect& box, unsigned shrink) {
  constexpr int kTries = 5;
  Viewport busiest;
  std::size_t most = 0;
  for (int i = 0; i < kTries * kTries; ++i) {
    const Rect spot{box.x + box.width * (i % kTries * 2 + 1) / (2 * kTries),
                    box.y + box.height * (i / kTries * 2 + 1) / (2 * kTries), 1, 1};
    const Viewport view = Viewport{{}, 1920, 1080, shrink}.centred_on(spot);
    if (const std::size_t bytes = scene.render(view).packed().size(); bytes > most) {
      most = bytes;
      busiest = view;
    }
  }
  return busiest;
}

// Times the slowest zoom, whose pixels are 2^shrink cells wide.
void view_frame(benchmark::State& state, const LargePattern& wanted) {
  const std::optional<Pattern> pattern = load_or_skip(state, wanted);
  if (!pattern) return;
  const Scene scene(*pattern);
  const Rect box = pattern->bounds().value_or(Rect{});
  std::vector<unsigned> shrinks{1000};
  for (unsigned shrink = 0; shrink <= Viewport::fitting(box, 1920, 1080).shrink; ++shrink)
    shrinks.push_back(shrink);
  Viewport slowest;
  std::clock_t longest = -1;
  for (const unsigned shrink : shrinks) {
    const Viewport view = busiest_view(scene, box, shrink);
    const std::clock_t start = std::clock();
    for (int i = 0; i < 5; ++i) benchmark::DoNotOptimize(scene.render(view).packed());
    if (const std::clock_t taken = std::clock() - start; taken > longest) {
      longest = taken;
      slowest = view;
    }
  }
  while (state.KeepRunning()) benchmark::DoNotOptimize(scene.render(slowest).packed());
  state.counters["shrink"] = slowest.shrink;
  state.counters["bytes"] = static_cast<double>(scene.render(slowest).packed().size());
}
BENCHMARK_CAPTURE(view_frame, caterpillar, kCaterpillar)->Unit(benchmark::kMillisecond)->Iterations(30);
BENCHMARK_CAPTURE(view_frame, metapixels, kMetapixels)->Unit(benchmark::kMillisecond)->Iterations(30);

void view_scene(benchmark::State& state, const LargePattern& wanted) {
  const std::optional<Pattern> pattern = load_or_skip(state, wanted);
  if (!pattern) return;
  while (state.KeepRunning()) benchmark::DoNotOptimize(Scene(*pattern));
}
BENCHMARK_CAPTURE(view_scene, caterpillar, kCaterpillar)->Unit(benchmark::kMillisecond)->Iterations(10);
BENCHMARK_CAPTURE(view_scene, metapixels, kMetapixels)->Unit(benchmark::kMillisecond)->Iterations(10);

}  // namespace
}  // namespace hashlife
