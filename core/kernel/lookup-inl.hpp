// A rule that has no small circuit, looked up by byte shuffles in eight passes of twenty operations.
//
// Pass k computes bit k of every byte. Four of the nine cells form an index into four 16-byte tables, two
// more choose among the four answers, and the last three pick a bit of the chosen byte.

#if defined(HASHLIFE_KERNEL_LOOKUP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HASHLIFE_KERNEL_LOOKUP_INL
#undef HASHLIFE_KERNEL_LOOKUP_INL
#else
#define HASHLIFE_KERNEL_LOOKUP_INL
#endif

#include "kernel/bits-inl.hpp"

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {

class Lookup {
 public:
  explicit Lookup(const BitStep& step)
      : tables_{table(step, 0), table(step, 1), table(step, 2), table(step, 3)},
        bits_(as_bytes(hn::Set(Tag(), 0x8040201008040201))) {}

  HWY_INLINE Vec next(Vec above, Vec level, Vec below) const {
    return (pass<0>(above, level, below) | pass<1>(above, level, below) | pass<2>(above, level, below) |
            pass<3>(above, level, below) | pass<4>(above, level, below) | pass<5>(above, level, below) |
            pass<6>(above, level, below) | pass<7>(above, level, below));
  }

 private:
  using ByteTag = hn::Repartition<std::uint8_t, Tag>;
  using Bytes = hn::Vec<ByteTag>;

  static HWY_INLINE Bytes as_bytes(Vec words) { return hn::BitCast(ByteTag(), words); }
  static HWY_INLINE Vec each_byte(Word value) { return hn::Set(Tag(), value * 0x0101010101010101); }
  static HWY_INLINE Bytes table(const BitStep& step, std::size_t index) {
    return hn::LoadDup128(ByteTag(), &step.lookup[16 * index]);
  }

  // Moves bit `kFrom` of each byte, which may be a bit of the byte beside it, to bit `kTo`.
  template <int kFrom, int kTo>
  static HWY_INLINE Vec move_bit(Vec words) {
    if constexpr (kFrom >= kTo) {
      return hn::ShiftRight<kFrom - kTo>(words);
    } else {
      return hn::ShiftLeft<kTo - kFrom>(words);
    }
  }

  template <int kBit>
  HWY_INLINE Vec pass(Vec above, Vec level, Vec below) const {
    const Bytes own_bit = as_bytes(each_byte(1U << kBit));
    const Bytes index = as_bytes((move_bit<kBit - 1, 0>(level) & each_byte(7)) |
                                 (move_bit<kBit - 1, 3>(above) & each_byte(8)));
    const auto north = hn::TestBit(as_bytes(above), own_bit);
    const auto north_east = hn::TestBit(as_bytes(east_of(above)), own_bit);
    const Bytes if_dead = hn::IfThenElse(north, hn::TableLookupBytes(tables_[1], index),
                                         hn::TableLookupBytes(tables_[0], index));
    const Bytes if_alive = hn::IfThenElse(north, hn::TableLookupBytes(tables_[3], index),
                                          hn::TableLookupBytes(tables_[2], index));
    const Bytes wanted = hn::TableLookupBytes(bits_, as_bytes(move_bit<kBit - 1, 0>(below) & each_byte(7)));
    return hn::BitCast(
        Tag(),
        hn::IfThenElseZero(hn::TestBit(hn::IfThenElse(north_east, if_alive, if_dead), wanted), own_bit));
  }

  Bytes tables_[4];  // NOLINT(modernize-use-default-member-init): they depend on the rule
  Bytes bits_;
};

HWY_NOINLINE inline void look_up_columns(const BitStep& step, const Columns columns) {
  const Lookup lookup(step);
  for_each_vector(columns, [&](std::byte* at) HWY_ATTR {
    store(lookup.next(load(at), load(at + columns.pitch), load(at + 2 * columns.pitch)), at);
  });
}

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
