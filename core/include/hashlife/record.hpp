// Each result describes itself once, in its `fields()`. The command's JSON and summary, a batch's rows, the
// viewer's answers and Python's classes are all made from that, so a new field is one line there.
#pragma once

#include <variant>

#include "hashlife/pattern.hpp"

namespace hashlife {

enum class Audience : std::uint8_t { kJson, kPython };

struct Description {
  struct Field {
    enum Flags : std::uint8_t {
      kDetail = 1,  ///< it is left out of the summary for people
      kIfAny = 2,   ///< it is left out of JSON if it has no value
    };

    std::array<std::string, 2> names;  ///< by audience; empty for one that does not get it
    std::string type;                  ///< as Python writes it
    std::string meaning;
    unsigned flags = 0;

    const std::string& name(Audience audience = Audience::kJson) const {
      return names[static_cast<int>(audience)];
    }
  };

  /// What it is in Python. A large result has properties, which are worked out when they are asked for.
  enum Form : std::uint8_t { kDataclass, kTuple, kProperties };

  std::string name;
  std::string meaning;
  Form form = kDataclass;
  std::vector<Field> fields;

  /// That of the field with this name.
  std::size_t place_of(std::string_view field, Audience audience = Audience::kJson) const;
};

struct Value;

struct Record {
  const Description* description;
  std::vector<Value> values;  ///< one for each field

  /// By its name in JSON.
  const Value& operator[](std::string_view name) const;
};

struct Value : std::variant<std::monostate, bool, BigInt, double, std::string, Point, Rect, Range, Rule,
                            Pattern, std::vector<CensusEntry>, std::vector<Value>, Named<Value>, Record> {
  using variant::variant;

  bool is_none() const { return index() == 0; }
  /// Calls whichever of the functions suits what it holds.
  template <class... Cases>
  auto visit(Cases... cases) const {
    struct Choice : Cases... {
      using Cases::operator()...;
    };
    return std::visit(Choice{cases...}, static_cast<const variant&>(*this));
  }
};

/// How a type becomes a `Value`, and what Python calls it.
template <class T>
struct AsValue {
  static std::string type() {
    if constexpr (requires { T::fields(); }) return T::fields().name;
    if constexpr (std::is_same_v<T, bool>) return "bool";
    if constexpr (std::is_same_v<T, double>) return "float";
    if constexpr (std::is_same_v<T, std::string>) return "str";
    if constexpr (std::is_same_v<T, Point>) return "Point";
    if constexpr (std::is_same_v<T, Rect>) return "Rect";
    if constexpr (std::is_same_v<T, Range>) return "range";
    if constexpr (std::is_same_v<T, Rule>) return "Rule";
    if constexpr (std::is_same_v<T, Pattern>) return "Pattern";
    return std::is_same_v<T, std::vector<CensusEntry>> ? "Counter[str]" : "int";
  }
  static Value of(const T& thing, Audience audience) {
    if constexpr (requires { T::fields(); }) {
      return T::fields().record(thing, audience);
    } else {
      return std::conditional_t < std::is_integral_v<T> && !std::is_same_v<T, bool>, BigInt, T > (thing);
    }
  }
};

template <class T>
Value value_of(const T& thing, Audience audience = Audience::kJson) {
  return AsValue<T>::of(thing, audience);
}

template <>
struct AsValue<Orientation> {
  static std::string type() { return "Orientation"; }
  static Value of(Orientation orientation, Audience /*audience*/) { return name_of(orientation); }
};

template <class T>
struct AsValue<std::optional<T>> {
  static std::string type() { return AsValue<T>::type() + " | None"; }
  static Value of(const std::optional<T>& thing, Audience audience) {
    return thing ? value_of(*thing, audience) : Value();
  }
};

template <class T>
  requires(!std::is_same_v<T, CensusEntry> && !requires { typename T::first_type; })
struct AsValue<std::vector<T>> {
  static std::string type() { return "Sequence[" + AsValue<T>::type() + "]"; }
  static Value of(const std::vector<T>& things, Audience audience) {
    std::vector<Value> values;
    values.reserve(things.size());
    for (const T& thing : things) values.push_back(value_of(thing, audience));
    return values;
  }
};

template <class T>
struct AsValue<Named<T>> {
  static std::string type() { return "dict[str, " + AsValue<T>::type() + "]"; }
  static Value of(const Named<T>& things, Audience audience) {
    Named<Value> values;
    values.reserve(things.size());
    for (const auto& [key, thing] : things) values.emplace_back(key, value_of(thing, audience));
    return values;
  }
};

template <class Result>
class Fields : public Description {
 public:
  using Getter = std::function<Value(const Result&, Audience)>;

  struct Line {
    /// `from/onset` is `from` in JSON and `onset` in Python. Either half may be empty.
    template <class Get>
    Line(const std::string& names, Get get, const std::string& meaning = "", unsigned flags = 0)
        : fields{{{names.substr(0, names.find('/')), names.substr(names.find('/') + 1)},
                  AsValue<std::invoke_result_t<Get, Result>>::type(),
                  meaning,
                  flags}},
          getters{[=](const Result& result, Audience audience) { return value_of(get(result), audience); }} {}

    /// All the fields of an optional part, as its own.
    template <class Get>
    Line(Get get, unsigned flags) {
      const auto& part = std::invoke_result_t<Get, Result>::value_type::fields();
      for (Field field : part.fields) {
        if (!field.type.ends_with("None")) field.type += " | None";
        field.flags |= flags;
        getters.push_back([get, &part, index = fields.size()](const Result& result, Audience audience) {
          const auto own = get(result);
          return own ? part.value(*own, index, audience) : Value();
        });
        fields.push_back(std::move(field));
      }
    }

    std::vector<Field> fields;
    std::vector<Getter> getters;
  };

  Fields(Description heading, std::initializer_list<Line> lines) : Description(std::move(heading)) {
    for (const Line& line : lines) {
      fields.insert(fields.end(), line.fields.begin(), line.fields.end());
      getters_.insert(getters_.end(), line.getters.begin(), line.getters.end());
    }
  }

  Value value(const Result& result, std::size_t field, Audience audience) const {
    return fields[field].name(audience).empty() ? Value() : getters_[field](result, audience);
  }
  Record record(const Result& result, Audience audience = Audience::kJson) const {
    Record record{this, std::vector<Value>(fields.size())};
    for (std::size_t field = 0; field < fields.size(); ++field)
      record.values[field] = value(result, field, audience);
    return record;
  }

 private:
  std::vector<Getter> getters_;
};

template <class Result>
Record record_of(const Result& result) {
  return Result::fields().record(result);
}

/// What `run` and `info` say of a pattern.
struct Summary {
  Pattern pattern;
  std::string digest = pattern.digest();  // first, since it counts the cells on the way

  static const Fields<Summary>& fields();
};

}  // namespace hashlife
