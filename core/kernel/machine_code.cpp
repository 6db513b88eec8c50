#include "kernel/machine_code.hpp"

#include <algorithm>

#include "kernel/registers.hpp"
#include "platform/memory.hpp"

namespace hashlife {

#if defined(__x86_64__) || defined(__aarch64__)
MachineCode MachineCode::of(const Circuit& circuit, unsigned vector_bytes) {
  constexpr std::size_t kEntry = 16;  // sanitizers read the bytes before a function
  const std::vector<std::uint8_t> code = assemble(circuit, vector_bytes);
  const std::size_t bytes = kEntry + code.size();
  auto* const block = static_cast<std::uint8_t*>(platform::map_pages(bytes));
  if (block == nullptr) return {};
  const std::shared_ptr<void> memory(block, [bytes](void* own) { platform::unmap_pages(own, bytes); });
  std::ranges::copy(code, block + kEntry);
  if (!platform::make_executable(block, bytes)) return {};
  return {reinterpret_cast<decltype(step)>(block + kEntry), memory};
}
#else
MachineCode MachineCode::of(const Circuit& /*circuit*/, unsigned /*vector_bytes*/) { return {}; }
#endif

}  // namespace hashlife
