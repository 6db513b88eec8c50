#pragma once

// How values cross: a BigInt is an int, points and rectangles are tuples, and an orientation is its place in
// `Orientation::all()`.

#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "hashlife/geometry.hpp"

namespace hashlife::python {

namespace py = pybind11;

/// Text from a file, which need not be valid UTF-8.
struct Text {
  std::string bytes;
};

/// Any other bytes. Unlike `py::bytes`, they can be made without the GIL.
struct Bytes {
  std::string bytes;
};

// Both go by halves, since Python refuses long decimal strings.
inline BigInt big_int_of(const py::handle& value) {
  int overflow = 0;
  const long long small = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
  if (overflow == 0) return small;
  const std::size_t half = value.attr("bit_length")().cast<std::size_t>() / 2;
  const py::object high = value >> py::int_(half);
  return (big_int_of(high) << half) + big_int_of(value - (high << py::int_(half)));
}

inline py::object int_of(const BigInt& value) {
  if (const auto small = value.to_int64()) return py::int_(*small);
  const std::size_t half = value.bit_length() / 2;
  const BigInt high = value >> half;
  return (int_of(high) << py::int_(half)) + int_of(value - (high << half));
}

inline py::str str_of(std::string_view text) {
  return py::reinterpret_steal<py::str>(
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

}  // namespace hashlife::python

// NOLINTBEGIN(readability-identifier-naming): pybind11 chooses these names
namespace pybind11::detail {

template <>
struct type_caster<hashlife::BigInt> {
  PYBIND11_TYPE_CASTER(hashlife::BigInt, const_name("int"));

  bool load(handle source, bool /*convert*/) {
    if (PyIndex_Check(source.ptr()) == 0) return false;
    const auto whole = reinterpret_steal<object>(PyNumber_Index(source.ptr()));
    if (!whole) throw error_already_set();
    value = hashlife::python::big_int_of(whole);
    return true;
  }
  static handle cast(const hashlife::BigInt& number, return_value_policy /*policy*/, handle /*parent*/) {
    return hashlife::python::int_of(number).release();
  }
};

template <>
struct type_caster<hashlife::Point> {
  PYBIND11_TYPE_CASTER(hashlife::Point, const_name("tuple[int, int]"));

  bool load(handle source, bool convert) {
    make_caster<std::array<hashlife::BigInt, 2>> parts;
    if (!parts.load(source, convert)) return false;
    const std::array<hashlife::BigInt, 2>& given = parts;
    value = {given[0], given[1]};
    return true;
  }
  static handle cast(const hashlife::Point& point, return_value_policy /*policy*/, handle /*parent*/) {
    return pybind11::make_tuple(point.x, point.y).release();
  }
};

template <>
struct type_caster<hashlife::Rect> {
  PYBIND11_TYPE_CASTER(hashlife::Rect, const_name("tuple[int, int, int, int]"));

  bool load(handle source, bool convert) {
    make_caster<std::array<hashlife::BigInt, 4>> parts;
    if (!parts.load(source, convert)) return false;
    const std::array<hashlife::BigInt, 4>& given = parts;
    value = {given[0], given[1], given[2], given[3]};
    return true;
  }
  static handle cast(const hashlife::Rect& rect, return_value_policy /*policy*/, handle /*parent*/) {
    return pybind11::make_tuple(rect.x, rect.y, rect.width, rect.height).release();
  }
};

template <>
struct type_caster<hashlife::Orientation> {
  PYBIND11_TYPE_CASTER(hashlife::Orientation, const_name("int"));
  static constexpr auto kAll = hashlife::Orientation::all();

  bool load(handle source, bool /*convert*/) {
    value = kAll.at(source.cast<std::size_t>());
    return true;
  }
  static handle cast(hashlife::Orientation turn, return_value_policy /*policy*/, handle /*parent*/) {
    return int_(std::ranges::find(kAll, turn) - kAll.begin()).release();
  }
};

template <>
struct type_caster<hashlife::python::Text> {
  PYBIND11_TYPE_CASTER(hashlife::python::Text, const_name("str"));

  bool load(handle source, bool /*convert*/) {
    value.bytes = source.cast<std::string>();
    return true;
  }

  static handle cast(const hashlife::python::Text& text, return_value_policy /*policy*/, handle /*parent*/) {
    return hashlife::python::str_of(text.bytes).release();
  }
};

template <>
struct type_caster<hashlife::python::Bytes> {
  static constexpr auto name = const_name("bytes");

  static handle cast(const hashlife::python::Bytes& data, return_value_policy /*policy*/, handle /*parent*/) {
    return bytes(data.bytes).release();
  }
};

}  // namespace pybind11::detail
// NOLINTEND(readability-identifier-naming)
