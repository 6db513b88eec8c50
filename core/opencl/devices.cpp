#include "opencl/devices.hpp"

#include <algorithm>
#include <mutex>
#include <tuple>

#include "base/text.hpp"
#include "hashlife/big_int.hpp"
#include "platform/process.hpp"

namespace hashlife {
namespace {

template <class Value>
Value device_value(cl_device_id id, cl_device_info what) {
  Value value{};
  HASHLIFE_CL(clGetDeviceInfo, id, what, sizeof value, &value, nullptr);
  return value;
}

std::string device_text(cl_device_id id, cl_device_info what) {
  return printable(std::string(trimmed(info_text([&](std::size_t size, void* value, std::size_t* given) {
    HASHLIFE_CL(clGetDeviceInfo, id, what, size, value, given);
  }))));
}

bool can_run_kernels(cl_device_id id) {
  const auto has = [&](cl_device_info what) { return device_value<cl_bool>(id, what) == CL_TRUE; };
  return has(CL_DEVICE_AVAILABLE) && has(CL_DEVICE_COMPILER_AVAILABLE) && has(CL_DEVICE_ENDIAN_LITTLE) &&
         device_text(id, CL_DEVICE_OPENCL_C_VERSION) >= "OpenCL C 1.2";
}

FoundDevice described(cl_device_id id) {
  // A simulator claims to be of every type.
  const auto type =
      device_value<cl_device_type>(id, CL_DEVICE_TYPE) & ~cl_device_type{CL_DEVICE_TYPE_DEFAULT};
  return {id,
          {device_text(id, CL_DEVICE_NAME),
           type == CL_DEVICE_TYPE_GPU   ? "gpu"
           : type == CL_DEVICE_TYPE_CPU ? "cpu"
                                        : "other",
           device_value<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE),
           device_value<cl_bool>(id, CL_DEVICE_HOST_UNIFIED_MEMORY) == CL_TRUE,
           device_value<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS), device_text(id, CL_DRIVER_VERSION)},
          device_value<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE)};
}

// What list(count, items, count_returned) gives; nothing if it fails, as it does when there are none.
template <class Item, class List>
std::vector<Item> listed_by(const List& list) {
  cl_uint count = 0;
  if (list(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Item> items(count);
  return list(count, items.data(), nullptr) == CL_SUCCESS ? items : std::vector<Item>{};
}

}  // namespace

std::vector<FoundDevice> find_devices() {
  if (!has_opencl()) return {};
  // Some drivers set themselves up at the first call, and cannot do so on two threads at once.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  std::vector<FoundDevice> found;
  for (cl_platform_id platform : listed_by<cl_platform_id>(opencl().clGetPlatformIDs)) {
    const auto list = [&](cl_uint count, cl_device_id* ids, cl_uint* given) {
      return opencl().clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, ids, given);
    };
    for (cl_device_id id : listed_by<cl_device_id>(list)) {
      try {
        if (can_run_kernels(id)) found.push_back(described(id));
      } catch (const DeviceError&) {
        continue;  // one broken driver must not hide the others
      }
    }
  }
  std::ranges::stable_sort(found, std::greater(), [](const FoundDevice& device) {
    return std::tuple(device.info.kind == "gpu", !device.info.shares_memory, device.info.compute_units);
  });
  return found;
}

bool may_have_gpu() { return platform::has_card() || platform::find_function("clGetDeviceInfo") != nullptr; }

std::optional<FoundDevice> find_device(std::string_view name) {
  constexpr std::string_view kNumbered = "opencl:";
  const bool is_numbered = name.starts_with(kNumbered) && all_digits(name.substr(kNumbered.size()));
  if (!is_numbered && name != "gpu" && name != "opencl")
    throw InputError("the device " + in_quotes(name) + " is not one of auto, cpu, gpu, opencl, opencl:N");
  const std::vector<FoundDevice> found = find_devices();
  const BigInt number = is_numbered ? parse_count(name.substr(kNumbered.size())) : 0;
  if (number >= found.size() || (name == "gpu" && found[0].info.kind != "gpu")) return std::nullopt;
  return found[number.low_bits()];
}

std::vector<DeviceInfo> devices() {
  std::vector<DeviceInfo> infos;
  std::ranges::transform(find_devices(), std::back_inserter(infos), &FoundDevice::info);
  return infos;
}

}  // namespace hashlife
