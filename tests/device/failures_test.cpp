// Failures are planted in the table of OpenCL's functions.

#include <atomic>
#include <cstring>

#include "base/stopwatch.hpp"
#include "device/devices.hpp"

namespace hashlife::test {
namespace {

std::atomic<int> calls_left = 0;  // that succeed before one fails

template <auto kFunction, class Result, class... Arguments>
Result failing(Arguments... arguments) {
  if (calls_left-- != 0) return (Tampering::real.*kFunction)(arguments...);
  if constexpr (std::is_pointer_v<Result>) {
    *std::get<sizeof...(Arguments) - 1>(std::tuple(arguments...)) = CL_OUT_OF_RESOURCES;
    return nullptr;
  } else {
    return CL_OUT_OF_RESOURCES;
  }
}

Pattern chaos(const Universe& universe) {
  Random random(244);
  return universe.from_cells(soup(random, {0, 0, 100, 100}));
}

bool has_taken_over(const Universe& universe) {
  const std::vector<std::string> notes = universe.take_notes();
  return notes.size() == 1 && has(notes[0], "The processor has taken over");
}

// Fails ever later calls, until the run is over before that one is reached.
void fail_each(const char* name, const std::function<void()>& plant) {
  static const std::string expected = digest_on_processor(chaos(Universe()), 1500);
  int failures = 0;
  for (const EngineKind engine : {EngineKind::kHashlife, EngineKind::kTiles}) {
    for (int call = 0;; call = 3 * call + 1) {
      INFO(name, ", call ", call);
      const Tampering tampering;
      const Universe universe = on_device(engine, std::size_t{1} << 20);
      calls_left = call;
      plant();
      REQUIRE(chaos(universe).advance(700).advance(800).digest() == expected);
      if (calls_left >= 0) break;
      CHECK(has_taken_over(universe));
      ++failures;
    }
  }
  CHECK_MESSAGE(failures > 0, name);
}

TEST_CASE("whichever call to a device fails, the processor goes on and the user is told" * needs_device()) {
#define FAIL_EACH(name) fail_each(#name, [] { opencl().name = failing<&OpenCl::name>; })
  FAIL_EACH(clCreateContext);
  FAIL_EACH(clCreateCommandQueue);
  FAIL_EACH(clCreateKernel);
  FAIL_EACH(clGetKernelWorkGroupInfo);
  FAIL_EACH(clCreateBuffer);
  FAIL_EACH(clSetKernelArg);
  FAIL_EACH(clEnqueueNDRangeKernel);
  FAIL_EACH(clEnqueueWriteBuffer);
  FAIL_EACH(clEnqueueReadBuffer);
  FAIL_EACH(clFlush);
#undef FAIL_EACH
  // A lost device takes its commands, and they fail later.
  fail_each("a queued command", [] {
    opencl().clGetEventInfo = [](cl_event event, cl_event_info what, std::size_t size, void* value,
                                 std::size_t* given) {
      const cl_int status = Tampering::real.clGetEventInfo(event, what, size, value, given);
      if (*static_cast<cl_int*>(value) == CL_COMPLETE && calls_left-- == 0)
        *static_cast<cl_int*>(value) = CL_OUT_OF_RESOURCES;
      return status;
    };
  });
}

TEST_CASE("a failure costs one slice" * needs_device()) {
  const Tampering tampering;
  const Universe universe = on_device(EngineKind::kTiles);
  const Pattern start = chaos(universe);
  std::vector<Pattern> reached;
  const auto fail_after_first = [&](const Pattern& pattern) {
    reached.push_back(pattern);
    calls_left = 0;
    opencl().clEnqueueNDRangeKernel = failing<&OpenCl::clEnqueueNDRangeKernel>;
  };
  CHECK_THROWS_AS(start.advance(parse_count("1e9"), {[&] { return reached.size() == 2; }, fail_after_first}),
                  Cancelled);
  CHECK(has_taken_over(universe));
  CHECK(reached.at(1).generation() > reached[0].generation());
  CHECK(reached[1].digest() == digest_on_processor(start, reached[1].generation()));
}

TEST_CASE("a device that cannot compile the kernels, or gives wrong cells, is never used" * needs_device()) {
  const Tampering tampering;
  const auto is_refused = [](const char* cause) {
    const Universe universe = on_device(EngineKind::kHashlife);
    CHECK(universe.parse(kRPentomino).advance(1103).population() == 116);
    CHECK(universe.stats().device.squares == 0);
    CHECK(has(universe.take_notes().at(0), cause));
  };
  opencl().clBuildProgram = [](auto... arguments) -> cl_int {
    Tampering::real.clBuildProgram(arguments...);
    return CL_BUILD_PROGRAM_FAILURE;
  };
  is_refused("cannot compile");
  opencl() = Tampering::real;
  // One cell goes wrong in all that is read of tiles.
  opencl().clEnqueueReadBuffer = [](cl_command_queue queue, cl_mem from, cl_bool waits, std::size_t first,
                                    std::size_t bytes, void* to, auto... rest) {
    const cl_int status = Tampering::real.clEnqueueReadBuffer(queue, from, waits, first, bytes, to, rest...);
    if (bytes % 2048 == 0) static_cast<char*>(to)[bytes - 1] ^= 1;
    return status;
  };
  is_refused("self-test");
}

TEST_CASE("a pattern that does not fit on a device goes on on the processor, and the next one tries again" *
          needs_device()) {
  Random random(245);
  for (const EngineKind engine : {EngineKind::kHashlife, EngineKind::kTiles}) {
    const Universe universe = on_device(engine, std::size_t{512} << 10);
    const Pattern large = universe.from_cells(soup(random, {0, 0, 1300, 1300}));
    CHECK(large.advance(40).digest() == digest_on_processor(large, 40));
    CHECK(has_taken_over(universe));
    const std::uint64_t launches = universe.stats().device.launches;
    CHECK(universe.parse(kGlider).advance(400).population() == 5);
    CHECK(universe.stats().device.launches > launches);
  }
}

template <cl_device_info kWhat, cl_ulong kValue>
void pretend() {
  opencl().clGetDeviceInfo = [](cl_device_id id, cl_device_info what, std::size_t size, void* value,
                                std::size_t* given) {
    const cl_int status = Tampering::real.clGetDeviceInfo(id, what, size, value, given);
    if (what == kWhat) *static_cast<cl_ulong*>(value) = kValue;
    return status;
  };
}

TEST_CASE("the table stays within the device's limit on one buffer" * needs_device()) {
  constexpr std::size_t kLargest = 1 << 17;
  const Tampering tampering;
  pretend<CL_DEVICE_MAX_MEM_ALLOC_SIZE, kLargest>();
  opencl().clCreateBuffer = [](cl_context context, cl_mem_flags flags, std::size_t bytes, void* host,
                               cl_int* status) {
    return Tampering::real.clCreateBuffer(context, flags, bytes <= kLargest ? bytes : 0, host, status);
  };
  const Universe universe = on_device(EngineKind::kHashlife);
  const Pattern start = classic(universe, "methuselahs/acorn");
  CHECK(start.advance(5206).population() == 633);
  CHECK(universe.stats().device.collections > 0);
  CHECK(universe.take_notes().empty());
}

TEST_CASE("compiled kernels are cached, and a damaged cache is made afresh" * needs_device()) {
  const Tampering tampering;
  static std::atomic<int> compiled = 0;
  opencl().clCreateProgramWithSource = [](auto... arguments) {
    ++compiled;
    return Tampering::real.clCreateProgramWithSource(arguments...);
  };
  const auto compiles = [] {
    compiled = 0;
    CHECK(on_device(EngineKind::kHashlife).parse(kRPentomino).advance(1103).population() == 116);
    return compiled > 0;
  };
  const std::string usual = std::getenv("XDG_CACHE_HOME") != nullptr ? std::getenv("XDG_CACHE_HOME") : "";
  const Scratch folder;
  setenv("XDG_CACHE_HOME", folder.path().c_str(), 1);
  CHECK(compiles());
  CHECK_FALSE(compiles());
  for (const auto& file : std::filesystem::directory_iterator(folder / "hashlife/kernels"))
    resize_file(file.path(), file.file_size() / 2);
  CHECK(compiles());
  CHECK_FALSE(compiles());
  setenv("XDG_CACHE_HOME", usual.c_str(), 1);
}

// Runs a pattern that never calms down until `is_over(universe)`, and checks where it has got to.
void run_unasked(const std::function<bool(const Universe&, double seconds)>& is_over) {
  const Universe universe({.threads = 1, .memory = std::size_t{4} << 30, .engine = EngineKind::kHashlife});
  Random random(246);
  const Pattern start = universe.from_cells(soup(random, {0, 0, 3000, 3000}));
  const Stopwatch clock;
  std::optional<Pattern> last;
  const auto note = [&](const Pattern& pattern) {
    if (is_over(universe, clock.seconds())) last = pattern;
  };
  while (!last) {
    try {
      start.advance(100'000, {[&] { return last.has_value(); }, note});
      universe.collect();
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch)
    }
  }
  CHECK(last->digest() == digest_on_processor(start, last->generation()));
}

TEST_CASE("unasked, only a GPU is started, and only by a long jump" * needs_device()) {
  const Tampering tampering;
  static std::atomic<bool> was_started = false;
  opencl().clCreateContext = [](auto... arguments) {
    was_started = true;
    return Tampering::real.clCreateContext(arguments...);
  };
  pretend<CL_DEVICE_TYPE, CL_DEVICE_TYPE_CPU>();
  run_unasked([](const Universe&, double seconds) { return seconds > 2; });
  CHECK_FALSE(was_started);
  pretend<CL_DEVICE_TYPE, CL_DEVICE_TYPE_GPU>();
  run_unasked([](const Universe& universe, double seconds) {
    CHECK((seconds > 1 || !was_started));
    return universe.stats().device.peak_memory > std::size_t{1} << 20 || seconds > 100;
  });
  CHECK(was_started);
}

}  // namespace
}  // namespace hashlife::test
