// Highway compiles this file, with the `-inl` headers that hold the kernels, once for each instruction set.

#include "kernel/kernel.hpp"

#include <bit>

#include "base/text.hpp"
#include "hashlife/error.hpp"
#include "hashlife/machine.hpp"

#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_WASM | HWY_EMU128 | HWY_SCALAR))
#define HWY_IS_DEBUG_BUILD 0  // its assertions would need its library, and only the headers are used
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
          (HWY_TARGET & (HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON)) != 0
              ? static_cast<unsigned>(kVectorBytes)
              : 0,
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
    [[maybe_unused]] const auto offer = [&](std::string_view name, bool runs,
                                            Kernel (*make)(std::string_view)) {
      if (runs && make != nullptr) found.push_back(make(name));
    };
#if HWY_ARCH_X86_64
    // Highway also lets the compiler use AES and the like, which it never does unasked.
    __builtin_cpu_init();
    const bool has_sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
    const bool has_avx2 = has_sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                          __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    const bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512f") &&
                            __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512bw");
    offer("avx512", has_avx512, HWY_CHOOSE_AVX3(named_kernel));
    offer("avx2", has_avx2, HWY_CHOOSE_AVX2(named_kernel));
    offer("sse4", has_sse4, HWY_CHOOSE_SSE4(named_kernel));
#elif HWY_ARCH_ARM_A64
    offer("neon", true, HWY_CHOOSE_NEON(named_kernel));
#elif HWY_ARCH_WASM
    offer("wasm", true, HWY_CHOOSE_WASM(named_kernel));
#endif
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
