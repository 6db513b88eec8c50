#include "base/budget.hpp"
#include "base/cells.hpp"
#include "platform/cgroup.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

__extension__ using Int128 = __int128;

BigInt big(Int128 value) {
  return (BigInt(static_cast<std::int64_t>(value >> 64)) << 64) + static_cast<std::uint64_t>(value);
}

TEST_CASE("BigInt agrees with 128-bit arithmetic across the word boundaries, in both signs") {
  std::vector<Int128> values;
  for (const int bits : {0, 31, 32, 62, 63, 64, 65, 90}) {
    for (const int near : {-1, 0, 1})
      values.insert(values.end(), {(Int128{1} << bits) + near, -(Int128{1} << bits) + near});
  }
  for (const Int128 a : values) {
    CAPTURE(big(a));
    CHECK(BigInt::from_decimal(big(a).to_string()) == big(a));
    CHECK(big(a).low_bits() == static_cast<std::uint64_t>(a));
    CHECK(big(a) * -12345 == big(a * -12345));
    for (const std::size_t shift : {0, 1, 31, 63, 64, 65, 100}) {
      CHECK((big(a) >> shift) == big(a >> shift));
      CHECK(big(a).bit(shift) == (((a >> shift) & 1) != 0));
      CHECK(((big(a) << shift) >> shift) == big(a));
    }
    for (const Int128 b : values) {
      CHECK(big(a) + big(b) == big(a + b));
      CHECK(big(a) - big(b) == big(a - b));
      CHECK((big(a) < big(b)) == (a < b));
      if (b != 0) CHECK(big(a) % big(b) == big((a % b + b) % b));
    }
  }
  CHECK((-(BigInt::power_of_two(64) + 1) >> 1).to_string() == "-9223372036854775809");
  CHECK(BigInt(~std::uint64_t{0}).to_string() == "18446744073709551615");
}

TEST_CASE("counts are exact, and anything doubtful is refused") {
  for (const char* million :
       {"1000000", "1,000,000", "1_000_000", "1e6", "1E+6", "0.1e7", "10^6", "01000000"}) {
    CHECK(parse_count(million) == 1000000);
  }
  CHECK_THROWS_AS(parse_count("3e20000"), InputError);
  CHECK(parse_count("2.5e9") == 2500000000);
  CHECK(parse_count("2^40") == std::int64_t{1} << 40);
  CHECK(parse_count("1e1000").to_string() == "1" + std::string(1000, '0'));
  for (const char* bad : {"", "-1", "1.5", "1.000", "12abc", "1,5", "1,0000", ",100", "1e-3", "1.25e1", "e5",
                          "2^", "0x10", "1e999999999"}) {
    CHECK_THROWS_AS(parse_count(bad), InputError);
  }
  CHECK(parse_integer("-2^70") == -BigInt::power_of_two(70));
}

TEST_CASE("sizes") {
  CHECK(parse_size("512M") == std::size_t{512} << 20);
  CHECK(parse_size("4GiB") == std::size_t{4} << 30);
  CHECK(parse_size("1.5g") == std::size_t{3} << 29);
  for (const char* bad : {"", "0", "-1G", "4X", "G", "4Gbit", "99999999999T"})
    CHECK_THROWS_AS(parse_size(bad), InputError);
}

TEST_CASE("an array keeps its content as it grows, and a refusal changes nothing") {
  Budget budget(std::size_t{16} << 20);
  {
    Array<int> array(budget, 1);
    for (std::size_t size = 4; size <= 2'000'000; size *= 3) {
      array[array.size() - 1] = 7;
      const std::size_t marked = array.size() - 1;
      array.resize(size);
      CHECK(array[marked] == 7);
      CHECK(array[size - 1] == 0);
    }
    const std::size_t used = budget.used();
    CHECK_THROWS_AS(array.resize(5'000'000), MemoryError);
    CHECK(budget.used() == used);
    CHECK(array[0] == 7);
  }
  CHECK(budget.used() == 0);
}

TEST_CASE("the tightest cgroup limit counts, in either version") {
  const Scratch root;
  for (const char* folder : {"job/step", "memory/old", "cpu/old"})
    std::filesystem::create_directories(root / folder);
  write_file(root / "job/memory.max", "1000\n");
  write_file(root / "job/step/memory.max", "max\n");
  write_file(root / "job/step/cpu.max", "250000 100000\n");
  write_file(root / "v2", "0::/job/step\n");
  CHECK(cgroup_limits(root / "v2", root.path().string()).memory == 1000);
  CHECK(cgroup_limits(root / "v2", root.path().string()).cores == 3);
  std::filesystem::create_directories(root / "pod:cri:1");
  write_file(root / "pod:cri:1/memory.max", "700\n");
  write_file(root / "colons", "0::/pod:cri:1\n");
  CHECK(cgroup_limits(root / "colons", root.path().string()).memory == 700);
  write_file(root / "memory/old/memory.limit_in_bytes", "500\n");
  write_file(root / "cpu/old/cpu.cfs_quota_us", "-1\n");
  write_file(root / "v1", "4:memory:/old\n3:cpu:/old\n");
  CHECK(cgroup_limits(root / "v1", root.path().string()).memory == 500);
  CHECK(cgroup_limits(root / "v1", root.path().string()).cores == CgroupLimits().cores);
}

}  // namespace
}  // namespace hashlife::test
