// Oclgrind interprets the kernels, and reports races, stray accesses and uses of unset memory. This program
// runs itself under it.

#include <regex>
#include <set>

#include "device/devices.hpp"
#include "drive/self_test.hpp"
#include "opencl/device_hashlife.hpp"
#include "opencl/device_tiles.hpp"
#include "opencl/kernel_source.hpp"
#include "pattern/access.hpp"

namespace hashlife::test {
namespace {

constexpr std::size_t kCap = std::size_t{1} << 20;

std::set<std::string> kernels_used;

// With PLANT=old|new in the environment, that piece of the source is replaced.
cl_program with_planted_fault(cl_context context, cl_uint count, const char** texts, const std::size_t* sizes,
                              cl_int* status) {
  std::string source = texts[0];
  if (const char* fault = std::getenv("PLANT")) {
    const std::string both = fault;
    const std::size_t bar = both.find('|');
    source.replace(source.find(both.substr(0, bar)), bar, both.substr(bar + 1));
  }
  const char* text = source.c_str();
  return Tampering::real.clCreateProgramWithSource(context, count, &text, sizes, status);
}

// Oclgrind would take a new buffer for the old one whose number it has, in noting which memory is set.
void keep_buffers() {
  opencl().clReleaseMemObject = [](cl_mem /*buffer*/) -> cl_int { return CL_SUCCESS; };
}

TEST_CASE("under Oclgrind: the self-test" * doctest::skip()) {
  const Tampering tampering;
  keep_buffers();
  opencl().clCreateProgramWithSource = with_planted_fault;
  Device device(present(find_device("opencl")), Rule(), kCap);
  self_test(device);
}

TEST_CASE("under Oclgrind: every kernel" * doctest::skip()) {
  const Tampering tampering;
  keep_buffers();
  opencl().clCreateKernel = [](cl_program program, const char* name, cl_int* status) {
    kernels_used.insert(name);
    return Tampering::real.clCreateKernel(program, name, status);
  };
  // The steppers are called directly, since Oclgrind must be used on the thread that started it.
  const Universe universe;
  Store& store = Access(universe).store();
  const auto check = [&](Stepper&& stepper, const Pattern& start, int generations) {
    Moment now{store.hold(root_of(start)), 0};
    while (now.generation < generations)
      now = stepper.advance(
          {start.rule(), now, generations - now.generation, 1, 1, [](const Cost&) { return true; }});
    CHECK(Access::with_root(start, now.root, generations) == start.advance(generations));
  };
  Random random(247);
  Device life(present(find_device("opencl")), Rule(), kCap);
  DeviceMemo memo{life, 64 << 10};
  check(DeviceHashlife(store, memo, Slicer(250)), universe.from_cells(soup(random, {-30, -30, 60, 60})), 250);
  CHECK(life.stats().collections > 0);

  const Rule rule = Rule::parse("B2/S345/C4:K20*,12");
  Device decaying(present(find_device("opencl")), rule, kCap);
  std::uint64_t tile_steps = 0;
  const auto load = [&](const FieldStepper::Start& start) {
    return load_device_tiles(store, decaying, start);
  };
  check(FieldStepper(store, load, tile_steps),
        universe.from_states(state_soup(random, {-10, -6, 20, 12}, rule), rule), 19);

  const std::string text(kernel_text());
  const std::regex declaration("kernel void (\\w+)");
  for (std::sregex_iterator found(text.begin(), text.end(), declaration), end; found != end; ++found)
    CHECK_MESSAGE(kernels_used.contains((*found)[1]), (*found)[1].str());
}

// Its check for unset memory crashes on the vectors that the optimiser makes.
Ran under_oclgrind(const std::string& test, const std::string& fault = "") {
  const Scratch folder;
  return shell(folder, (fault.empty() ? "" : "PLANT='" + fault + "' ") +
                           "XDG_CACHE_HOME=$PWD timeout 300 oclgrind --check-api --data-races "
                           "--uniform-writes --uninitialized "
                           "--build-options -cl-opt-disable --max-errors 3 '" HASHLIFE_PROGRAM_DIR
                           "/tests/device_tests' --no-skip '--test-case=under Oclgrind: " +
                           test + "'");
}

doctest::skip needs_oclgrind() {
  static const bool is_missing =
      std::getenv("CI") == nullptr && std::system("command -v oclgrind >/dev/null") != 0;
  if (is_missing) std::fputs("SKIPPED: a test needs oclgrind\n", stderr);
  return doctest::skip(is_missing);
}

TEST_CASE("Oclgrind finds no fault in any kernel" * needs_oclgrind()) {
  const Ran ran = under_oclgrind("every kernel");
  CHECK_MESSAGE((ran.status == 0 && has(ran.out, "1 passed")), ran.out);
  CHECK(ran.err == "");
}

TEST_CASE("Oclgrind finds a planted race, stray access and use of unset memory" * needs_oclgrind()) {
  CHECK(has(under_oclgrind("the self-test",
                           "atomic_add(reports + block, kComputedTile)|reports[block] += kComputedTile")
                .err,
            "data race"));
  CHECK(has(
      under_oclgrind("the self-test", "to_changed[tile] = has_changed|to_changed[tile + 9999] = has_changed")
          .err,
      "Invalid write"));
  CHECK(has(under_oclgrind("the self-test", "t.slots[i] = NOWHERE;|").err, "ninitialized"));
}

}  // namespace
}  // namespace hashlife::test
