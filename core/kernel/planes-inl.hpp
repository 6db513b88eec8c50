// Generations and History rules, bit-sliced. Each bit of the state has a plane of its own. The two-state rule
// steps a copy of the live cells, in one more plane, and a few gates on the planes do the rest.

#if defined(HASHLIFE_KERNEL_PLANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HASHLIFE_KERNEL_PLANES_INL
#undef HASHLIFE_KERNEL_PLANES_INL
#else
#define HASHLIFE_KERNEL_PLANES_INL
#endif

#include <bit>

#include "kernel/marks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {

// Eight for the state and one for the copy.
constexpr std::size_t kMostPlanes = 9;

// Columns of cells in any number of states. Those of each further plane lie `kPlaneBytes` further on.
template <std::size_t kPlaneBytes>
class Planes {
 public:
  // `columns.length` is that of all the rows.
  HWY_INLINE Planes(Steps steps, Columns columns)
      : steps_(steps), program_(*steps.program), columns_(columns) {
    if (program_.stepping == Program::Stepping::kBits) return;
    for_each_vector(columns_, [&](std::byte* at) HWY_ATTR {
      const Vec ones = plane(at, 0);
      set(at, program_.planes,
          program_.stepping == Program::Stepping::kDecay ? hn::AndNot(dying(at), ones) : ones);
    });
  }

  HWY_INLINE void step(unsigned generation) {
    columns_.length -= 2 * columns_.pitch;
    if (program_.stepping == Program::Stepping::kBits) return step_bits(steps_.at(generation), columns_);
    if (program_.stepping == Program::Stepping::kInvestigator)
      return step_investigator(steps_.at(generation), Columns(columns_), kPlaneBytes,
                               program_.rule.neighbours());
    Columns live = columns_;
    live.first += program_.planes * kPlaneBytes;
    step_bits(steps_.at(generation), live);
    if (program_.stepping == Program::Stepping::kDecay) return decay();
    if (program_.stepping == Program::Stepping::kHistory) return mark_history();
    mark_super(Columns(columns_), kPlaneBytes, program_.rule.neighbours());
  }

 private:
  static HWY_INLINE Vec plane(const std::byte* at, std::size_t bit) { return load(at + bit * kPlaneBytes); }
  static HWY_INLINE void set(std::byte* at, std::size_t bit, Vec value) {
    store(value, at + bit * kPlaneBytes);
  }

  HWY_INLINE Vec dying(const std::byte* at) const {
    Vec cells = every(0);
    for (std::size_t bit = 1; bit < program_.planes; ++bit) cells = cells | plane(at, bit);
    return cells;
  }

  // A cell that is not born and does not survive counts up, and the last state wraps to 0.
  HWY_INLINE void decay() const {
    const unsigned planes = program_.planes;
    const unsigned last = program_.states - 1;
    for_each_vector(columns_, [&](std::byte* at) HWY_ATTR {
      const std::byte* const old = at + columns_.pitch;
      Vec is_last = every(~Word{0});
      for (std::size_t bit = 0; bit < planes; ++bit) {
        if ((last >> bit) % 2 == 1) is_last = is_last & plane(old, bit);
      }
      const Vec live = hn::AndNot(dying(old), plane(at, planes));
      Vec carry = hn::AndNot(live, dying(old) | plane(old, 0));
      for (std::size_t bit = 0; bit < planes; ++bit) {
        const Vec bits = plane(old, bit);
        set(at, bit, hn::AndNot(is_last, bits ^ carry) | (bit == 0 ? live : every(0)));
        carry = carry & bits;
      }
      set(at, planes, live);
    });
  }

  static HWY_INLINE Vec seeing_boundary(const std::byte* row, unsigned neighbours) {
    return seeing(plane(row, 1) & plane(row, 2), neighbours);
  }

  // Living, the states 0 to 5 become 1 1 1 3 3 5, and dead 0 2 2 4 4 4.
  HWY_INLINE void mark_history() const {
    const unsigned neighbours = program_.rule.neighbours();
    for_each_vector(columns_, [&](std::byte* at) HWY_ATTR {
      const std::byte* const old = at + columns_.pitch;
      const Vec ones = plane(old, 0);
      const Vec twos = plane(old, 1);
      const Vec fours = plane(old, 2);
      const Vec boundary = twos & fours;
      const Vec near = seeing_boundary(at, neighbours >> 6) | seeing_boundary(old, neighbours >> 3) |
                       seeing_boundary(old + columns_.pitch, neighbours);
      const Vec live = hn::AndNot(boundary | (ones & near), plane(at, 3));
      const Vec marked = fours | (ones & twos);
      const Vec original = ones & fours;
      set(at, 0, live);
      set(at, 1, boundary | choose(live, hn::AndNot(original, marked), hn::AndNot(marked, ones | twos)));
      set(at, 2, choose(live, original, marked));
      set(at, 3, live);
    });
  }

  Steps steps_;
  const Program& program_;
  Columns columns_;
};

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
