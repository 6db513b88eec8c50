// A cached file is named by the hash of all that the binary depends on. It holds a line with its version and
// the binary's own hash, since drivers trust what they are given, and then the binary.

#include "opencl/kernel_cache.hpp"

#include <algorithm>
#include <fstream>
#include <random>

#include "base/digests.hpp"
#include "platform/process.hpp"

namespace hashlife {
namespace {

constexpr const char* kBuildOptions = "-cl-std=CL1.2 -w";
constexpr std::size_t kMostCachedPrograms = 64;

std::string cache_heading(const std::string& binary) {
  return "hashlife kernels 1 " + short_hash(binary, 32);
}

Owned<cl_program> from_cache(cl_context context, cl_device_id device, const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string heading;
  if (!std::getline(file, heading)) return nullptr;
  const std::string binary(std::istreambuf_iterator<char>(file), {});
  if (heading != cache_heading(binary)) return nullptr;
  const std::size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  try {
    Owned<cl_program> program =
        HASHLIFE_CL_CREATE(clCreateProgramWithBinary, context, 1U, &device, &size, &bytes, nullptr);
    HASHLIFE_CL(clBuildProgram, program.get(), 1, &device, kBuildOptions, nullptr, nullptr);
    return program;
  } catch (const DeviceError&) {
    return nullptr;
  }
}

Owned<cl_program> from_source(cl_context context, cl_device_id device, const std::string& source) {
  const char* text = source.c_str();
  Owned<cl_program> program = HASHLIFE_CL_CREATE(clCreateProgramWithSource, context, 1U, &text, nullptr);
  const cl_int status = opencl().clBuildProgram(program.get(), 1, &device, kBuildOptions, nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    const std::string log = info_text([&](std::size_t size, void* value, std::size_t* given) {
      HASHLIFE_CL(clGetProgramBuildInfo, program.get(), device, CL_PROGRAM_BUILD_LOG, size, value, given);
    });
    throw DeviceError("its driver cannot compile the kernels: " + log.substr(0, 1000));
  }
  check_status(status, "clBuildProgram");
  return program;
}

void drop_oldest(const std::filesystem::path& folder) {
  std::error_code ignored;
  std::vector<std::pair<std::filesystem::file_time_type, std::filesystem::path>> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored))
    files.emplace_back(entry.last_write_time(ignored), entry.path());
  std::ranges::sort(files, std::greater());
  for (std::size_t i = kMostCachedPrograms; i < files.size(); ++i) remove(files[i].second, ignored);
}

void add_to_cache(cl_program program, const std::filesystem::path& path) {
  std::size_t size = 0;
  HASHLIFE_CL(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr);
  if (size == 0) return;
  std::string binary(size, '\0');
  char* bytes = binary.data();
  HASHLIFE_CL(clGetProgramInfo, program, CL_PROGRAM_BINARIES, sizeof bytes, static_cast<void*>(&bytes),
              nullptr);
  std::error_code ignored;
  create_directories(path.parent_path(), ignored);
  const std::filesystem::path partial = path.string() + "." + std::to_string(std::random_device()());
  std::ofstream(partial, std::ios::binary) << cache_heading(binary) << '\n' << binary;
  rename(partial, path, ignored);
  drop_oldest(path.parent_path());
}

}  // namespace

Owned<cl_program> build_program(cl_context context, const FoundDevice& device, const std::string& source) {
  const std::optional<std::filesystem::path> cache = platform::cache_folder();
  if (!cache) return from_source(context, device.id, source);
  const std::filesystem::path path =
      *cache / "hashlife" / "kernels" /
      short_hash(device.info.name + '\n' + device.info.driver + '\n' + kBuildOptions + '\n' + source, 32);
  Owned<cl_program> program = from_cache(context, device.id, path);
  if (program) return program;
  program = from_source(context, device.id, source);
  add_to_cache(program.get(), path);
  return program;
}

}  // namespace hashlife
