// Each vector lane holds a different square, as a column of 64-bit words. Rows above and below are then
// whole vectors and no lane ever reads another, so the same code serves every vector width, down to one.
//
// Nothing guards the edges of a square: what leaks in from them moves one cell a generation, and so never
// reaches the centre that is kept. Highway compiles this file once for each instruction set.

#include "kernel/kernel.hpp"

#include <bit>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/machine.hpp"
#include "kernel/tree_walk.hpp"

#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernel/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {
namespace {

static_assert(std::endian::native == std::endian::little, "leaves are read as words of four rows");

// A leaf is four words. Four leaves side by side are put in 16 words, interleaved, and then transposed into
// 16 rows that run through all four.
void put_leaf(const Leaf& leaf, Word* words) {
  for (std::size_t w = 0; w < 4; ++w) std::memcpy(words + 4 * w * kLanes, &leaf.rows[4 * w], sizeof(Word));
}

void take_leaf(const Word* words, Leaf& leaf) {
  for (std::size_t w = 0; w < 4; ++w) std::memcpy(&leaf.rows[4 * w], words + 4 * w * kLanes, sizeof(Word));
}

// Transposes each group of four words as a 4x4 matrix of 16-bit elements. It is its own inverse.
HWY_INLINE void transpose(Word* words, std::size_t count) {
  const Vec even_elements = hn::Set(Tag(), 0x0000ffff0000ffff);
  const Vec low_half = hn::Set(Tag(), 0x00000000ffffffff);
  for (Word* w = words; w < words + count * kLanes; w += 4 * kLanes) {
    const Vec a = load(w);
    const Vec b = load(w + kLanes);
    const Vec c = load(w + 2 * kLanes);
    const Vec d = load(w + 3 * kLanes);
    const Vec ab_even = choose(even_elements, a, hn::ShiftLeft<16>(b));
    const Vec ab_odd = choose(even_elements, hn::ShiftRight<16>(a), b);
    const Vec cd_even = choose(even_elements, c, hn::ShiftLeft<16>(d));
    const Vec cd_odd = choose(even_elements, hn::ShiftRight<16>(c), d);
    store(choose(low_half, ab_even, hn::ShiftLeft<32>(cd_even)), w);
    store(choose(low_half, ab_odd, hn::ShiftLeft<32>(cd_odd)), w + kLanes);
    store(choose(low_half, hn::ShiftRight<32>(ab_even), cd_even), w + 2 * kLanes);
    store(choose(low_half, hn::ShiftRight<32>(ab_odd), cd_odd), w + 3 * kLanes);
  }
}

const Circuit& circuit_at(const Steps& steps, unsigned generation) {
  return (*steps.circuits)[(generation + (steps.odd ? 1 : 0)) % 2];
}

template <unsigned kSide>
HWY_NOINLINE void advance_states(Steps steps, const Leaf* leaves, const Quad* quads, std::size_t count,
                                 Leaf* centres) {
  if (steps.states->family == Rule::Family::kRuleFile)
    return walk_tree(kSide, steps, leaves, quads, count, centres);
  advance_planes<kSide>(steps, leaves, quads, count, centres);
}

// Word r holds rows r and r+16. Each generation lands one word earlier in the buffer than its source.
void advance_32(Steps steps, const Leaf* leaves, const Quad* squares, std::size_t count, Leaf* centres) {
  if (steps.states != nullptr) return advance_states<32>(steps, leaves, squares, count, centres);
  HWY_ALIGN Word buffer[(8 + 16 + 1) * kLanes];
  for (std::size_t first = 0; first < count; first += kLanes) {
    const std::size_t lanes = std::min(kLanes, count - first);
    Word* rows = buffer + 8 * kLanes;
    if (lanes < kLanes) std::fill_n(rows, 16 * kLanes, 0);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (std::size_t q = 0; q < 4; ++q)
        put_leaf(leaves[squares[first + lane][q]], rows + q * kLanes + lane);
    }
    transpose(rows, 16);
    for (unsigned generation = 0; generation < steps.generations; ++generation) {
      store(hn::ShiftRight<32>(load(rows)), rows + 16 * kLanes);
      store(hn::ShiftLeft<32>(load(rows + 15 * kLanes)), rows - kLanes);
      rows -= kLanes;
      step_rows(circuit_at(steps, generation), rows, rows, 16, kLanes, lanes);
    }
    for (std::size_t r = 0; r < 8; ++r) {
      const Vec upper = hn::ShiftRight<8>(load(rows + (r + 8) * kLanes));
      store(hn::ShiftRight<40>(load(rows + r * kLanes)), rows + (r + 8) * kLanes);
      store(upper, rows + r * kLanes);
    }
    transpose(rows, 16);
    for (std::size_t lane = 0; lane < lanes; ++lane) take_leaf(rows + lane, centres[first + lane]);
  }
}

// Word r holds row r. Only the rows that can still reach the centre are stepped, two fewer each time.
void advance_64(Steps steps, const Leaf* leaves, const Quad* quadrants, std::size_t count, Leaf* centres) {
  if (steps.states != nullptr) return advance_states<64>(steps, leaves, quadrants, count, centres);
  HWY_ALIGN Word buffer[64 * kLanes];
  for (std::size_t first = 0; first < count; first += kLanes) {
    const std::size_t lanes = std::min(kLanes, count - first);
    if (lanes < kLanes) std::fill_n(buffer, 64 * kLanes, 0);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (std::size_t outer = 0; outer < 4; ++outer) {
        const Quad& quadrant = quadrants[4 * (first + lane) + outer];
        Word* corner = buffer + (outer / 2 * 32 + outer % 2 * 2) * kLanes + lane;
        for (std::size_t q = 0; q < 4; ++q)
          put_leaf(leaves[quadrant[q]], corner + (q / 2 * 16 + q % 2) * kLanes);
      }
    }
    transpose(buffer, 64);
    Word* rows = buffer + (16 - steps.generations) * kLanes;
    for (unsigned generation = 0; generation < steps.generations; ++generation) {
      step_rows(circuit_at(steps, generation), rows, rows, 30 + 2 * (steps.generations - generation), kLanes,
                lanes);
    }
    transpose(rows, 32);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (std::size_t q = 0; q < 4; ++q) {
        take_leaf(rows + (q / 2 * 16 + 1 + q % 2) * kLanes + lane, centres[4 * (first + lane) + q]);
      }
    }
  }
}

void step_strips(const Circuit& circuit, const Word* from, Word* to, std::size_t rows, std::size_t strips) {
  for (std::size_t strip = 0; strip < strips; strip += kLanes) {
    step_rows(circuit, from + strip, to + strip, rows, strips, kLanes);
  }
}

}  // namespace

[[maybe_unused]] static Kernel named_kernel(std::string_view name) {
  return {name, kLanes, advance_32, advance_64, step_strips};
}

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hashlife {

const std::vector<Kernel>& kernels() {
  static const std::vector<Kernel> usable = [] {
    std::vector<Kernel> found;
    const auto offer = [&](std::string_view name, std::int64_t target, Kernel (*make)(std::string_view)) {
      if (make != nullptr && (hwy::SupportedTargets() & target) != 0) found.push_back(make(name));
    };
    offer("avx512", HWY_AVX3, HWY_CHOOSE_AVX3(named_kernel));
    offer("avx2", HWY_AVX2, HWY_CHOOSE_AVX2(named_kernel));
    offer("sse4", HWY_SSE4, HWY_CHOOSE_SSE4(named_kernel));
    offer("neon", HWY_NEON, HWY_CHOOSE_NEON(named_kernel));
    found.push_back((HWY_CHOOSE_FALLBACK(named_kernel))("portable"));
    return found;
  }();
  return usable;
}

const Kernel& find_kernel(std::string_view name) {
  std::string names;
  for (const Kernel& kernel : kernels()) {
    if (name.empty() || name == "auto" || name == kernel.name) return kernel;
    names += " " + std::string(kernel.name);
  }
  throw InputError("no kernel " + in_quotes(name) + " on this processor; it can run:" + names);
}

std::vector<std::string> available_kernels() {
  std::vector<std::string> names;
  for (const Kernel& kernel : kernels()) names.emplace_back(kernel.name);
  return names;
}

}  // namespace hashlife
#endif
