// Highway compiles this file, with the `-inl` headers that hold the kernels, once for each instruction set.

#include "kernel/kernel.hpp"

#include <bit>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/machine.hpp"

#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "kernel/squares-inl.hpp"
#include "kernel/tiles-inl.hpp"
#include "kernel/wide-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {

static_assert(std::endian::native == std::endian::little, "a word holds two rows, the first in its low half");

[[maybe_unused]] static Kernel named_kernel(std::string_view name) {
  return {name,
          advance_squares<32>,
          advance_squares<64>,
          step_tiles,
          [](const BitStep& step, const Columns& columns) HWY_ATTR { step_bits(step, columns); },
          HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4 ? static_cast<unsigned>(kVectorBytes) : 0,
          HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128,
          step_wide};
}

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace hashlife {

const std::vector<Kernel>& kernels() {
  static const std::vector<Kernel> usable = [] {
    std::vector<Kernel> found;
    const auto offer = [&](std::string_view name, std::int64_t target, Kernel (*make)(std::string_view)) {
      // Highway wants AES with NEON, but the kernels use none, and every 64-bit Arm has the rest.
      const bool is_certain = HWY_ARCH_ARM_A64 != 0 && target == HWY_NEON;
      if (make != nullptr && (is_certain || (hwy::SupportedTargets() & target) != 0))
        found.push_back(make(name));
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
