#pragma once

// OpenCL 1.2, found at run time, so that a machine without it loses nothing.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <memory>

#include "hashlife/error.hpp"

namespace hashlife {

// clang-format off
#define HASHLIFE_OPENCL_FUNCTIONS(X) \
  X(clBuildProgram) X(clCreateBuffer) X(clCreateCommandQueue) X(clCreateContext) X(clCreateKernel) \
  X(clCreateProgramWithBinary) X(clCreateProgramWithSource) \
  X(clEnqueueNDRangeKernel) X(clEnqueueReadBuffer) X(clEnqueueWriteBuffer) X(clFinish) X(clFlush) \
  X(clGetDeviceIDs) X(clGetDeviceInfo) X(clGetEventInfo) X(clGetKernelWorkGroupInfo) X(clGetPlatformIDs) \
  X(clGetProgramBuildInfo) X(clGetProgramInfo) X(clReleaseCommandQueue) X(clReleaseContext) X(clReleaseEvent) \
  X(clReleaseKernel) X(clReleaseMemObject) X(clReleaseProgram) X(clSetKernelArg)
// clang-format on

/// Every call goes through this table, in which the tests plant their failures.
struct OpenCl {
#define HASHLIFE_DECLARE(name) decltype(&::name) name = nullptr;  // NOLINT(bugprone-macro-parentheses)
  HASHLIFE_OPENCL_FUNCTIONS(HASHLIFE_DECLARE)
#undef HASHLIFE_DECLARE
};

/// Loads the library, the first time. False if there is none, or if this process is a fork of the one that
/// loaded it: a driver's threads do not survive that.
bool has_opencl();
/// Only once `has_opencl`.
OpenCl& opencl();

/// The work does not fit on the device, which is otherwise sound.
class DeviceFull : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

/// Throws `DeviceError` unless `status` is a success.
void check_status(cl_int status, const char* call);

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define HASHLIFE_CL(name, ...) check_status(opencl().name(__VA_ARGS__), #name)

struct ClRelease {
  void operator()(cl_command_queue queue) const { opencl().clReleaseCommandQueue(queue); }
  void operator()(cl_context context) const { opencl().clReleaseContext(context); }
  void operator()(cl_event event) const { opencl().clReleaseEvent(event); }
  void operator()(cl_kernel kernel) const { opencl().clReleaseKernel(kernel); }
  void operator()(cl_mem buffer) const { opencl().clReleaseMemObject(buffer); }
  void operator()(cl_program program) const { opencl().clReleaseProgram(program); }
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, ClRelease>;

/// Calls one of the functions that make something, and take the place for their status last.
template <class Create, class... Arguments>
auto created(Create create, const char* call, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  Owned<decltype(create(arguments..., &status))> made(create(arguments..., &status));
  check_status(status, call);
  return made;
}

#define HASHLIFE_CL_CREATE(name, ...) created(opencl().name, #name, __VA_ARGS__)

/// The text that get(size, value, size_returned), one of the `Info` functions, gives.
template <class Get>
std::string info_text(const Get& get) {
  std::size_t size = 0;
  get(0, nullptr, &size);
  std::string text(size, '\0');
  get(size, text.data(), nullptr);
  return text.substr(0, text.find('\0'));
}

/// What the host and the kernels both read.
namespace layout {
using uchar = cl_uchar;
using uint = cl_uint;
using ulong = cl_ulong;
#include "opencl/kernels/layout.h"
}  // namespace layout

}  // namespace hashlife
