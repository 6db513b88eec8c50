// All our text is UTF-8. MinGW's library writes a path as that, but reads one through `mbrtowc`, which knows
// only the old code pages. So the linker puts this in its place.

#include <boost/locale/utf.hpp>
#include <cwchar>

// A letter beyond 16 bits takes two calls. The first leaves its last byte, and the second half in `pending`.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* text, std::size_t size,
                                      std::mbstate_t* pending) {
  namespace utf = boost::locale::utf;
  static_assert(sizeof *pending >= sizeof *unit);
  wchar_t& second_half = *reinterpret_cast<wchar_t*>(pending);
  if (second_half != 0) {
    *unit = second_half;
    second_half = 0;
    return 1;
  }
  const char* end = text;
  const utf::code_point letter = utf::utf_traits<char>::decode(end, text + size);
  if (letter == utf::illegal || letter == utf::incomplete) {
    *unit = 0xfffd;
    return 1;
  }
  wchar_t halves[2]{};
  utf::utf_traits<wchar_t>::encode(letter, halves);
  *unit = halves[0];
  second_half = halves[1];
  return end - text - (second_half != 0 ? 1 : 0);
}
