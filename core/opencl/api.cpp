#include "opencl/api.hpp"

#include "platform/process.hpp"

namespace hashlife {

OpenCl& opencl() {
  static OpenCl functions;
  return functions;
}

bool has_opencl() {
  static const std::int64_t loaded_in = [] {
    bool is_whole = platform::load_opencl();
    const auto find = [&]<class Function>(Function& function, const char* name) {
      function = reinterpret_cast<Function>(platform::find_function(name));
      is_whole = is_whole && function != nullptr;
    };
#define HASHLIFE_FIND(name) find(opencl().name, #name);
    HASHLIFE_OPENCL_FUNCTIONS(HASHLIFE_FIND)
#undef HASHLIFE_FIND
    return is_whole ? platform::process_id() : -1;
  }();
  return loaded_in == platform::process_id();
}

void check_status(cl_int status, const char* call) {
  if (status == CL_SUCCESS) return;
  throw DeviceError(std::string(call) + " gave error " + std::to_string(status) +
                    (status == CL_MEM_OBJECT_ALLOCATION_FAILURE ? ", out of memory" : ""));
}

}  // namespace hashlife
