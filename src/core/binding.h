#pragma once

// Parsing, validation, encoding and JSON Schema, all derived from one described struct.

#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>
#include <span>

#include "core/enum_names.h"
#include "core/field.h"
#include "core/json.h"

namespace kept {
// A field with a default may be left out of what comes in, and is always in what goes out.
enum class Direction { kIn, kOut };

namespace binding {

template <class T>
concept IsField = requires { T::kDescription; };
template <class T>
concept IsOptional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept IsMerged = std::same_as<T, Merged<typename T::value_type>>;
template <class T>
concept IsList = std::same_as<T, std::vector<typename T::value_type>>;

template <class T, class Visit>
void ForEachMember(const Visit& visit) {
  namespace describe = boost::describe;
  boost::mp11::mp_for_each<
      describe::describe_members<T, describe::mod_public | describe::mod_inherited>>(visit);
}

// Each throws Error(kInvalid), naming `place` and what was expected there.
bool ReadBool(const Json& value, const std::string& place);
std::int64_t ReadInteger(const Json& value, const std::string& place, Bounds bounds);
double ReadNumber(const Json& value, const std::string& place, Bounds bounds);
std::string ReadText(const Json& value, const std::string& place, Bounds bounds);
std::size_t ReadChoice(const Json& value, const std::string& place,
                       std::span<const std::string_view> names);
void RequireList(const Json& value, const std::string& place, Bounds bounds);
void RequireObject(const Json& value, const std::string& place);
void RequireKnownKeys(const Json& object, const std::string& place,
                      std::span<const std::string_view> known);
std::string PlaceOf(const std::string& parent, std::string_view key);
std::string PlaceOf(const std::string& parent, std::size_t index);

Json TypeSchema(std::string_view type, Bounds bounds);
Json ChoiceSchema(std::span<const std::string_view> names);
void AddProperty(Json& schema, const char* name, Json property, std::string_view description,
                 bool required);
void SetMember(Json& object, const char* name, Json value);

template <class T>
void Read(const Json& value, const std::string& place, Bounds bounds, T& out) {
  if constexpr (IsField<T>) {
    if (!T::kMayBeLeftOut || !value.is_null()) Read(value, place, T::kBounds, *out);
  } else if constexpr (std::same_as<T, Json>) {
    RequireObject(value, place);
    out = value;
  } else if constexpr (IsOptional<T>) {
    if (!value.is_null()) Read(value, place, bounds, out.emplace());
  } else if constexpr (IsList<T>) {
    RequireList(value, place, bounds);
    out.resize(value.size());
    for (std::size_t i = 0; i < out.size(); ++i) Read(value[i], PlaceOf(place, i), {}, out[i]);
  } else if constexpr (std::same_as<T, bool>) {
    out = ReadBool(value, place);
  } else if constexpr (std::integral<T>) {
    out = static_cast<T>(ReadInteger(value, place, bounds));
  } else if constexpr (std::floating_point<T>) {
    out = ReadNumber(value, place, bounds);
  } else if constexpr (std::same_as<T, std::string>) {
    out = ReadText(value, place, bounds);
  } else if constexpr (std::is_enum_v<T>) {
    out = static_cast<T>(ReadChoice(value, place, NamesOf(T{})));
  } else {
    std::vector<std::string_view> known;
    ForEachMember<T>([&](auto member) { known.emplace_back(member.name); });
    RequireKnownKeys(value, place, known);
    ForEachMember<T>([&](auto member) {
      Read(Member(value, member.name), PlaceOf(place, member.name), {}, out.*member.pointer);
    });
  }
}

template <class T>
Json Write(const T& value) {
  if constexpr (IsField<T>) {
    return Write(*value);
  } else if constexpr (IsOptional<T>) {
    return value ? Write(*value) : Json();
  } else if constexpr (IsList<T>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(Write(item));
    return list;
  } else if constexpr (std::is_enum_v<T>) {
    return NameOf(value);
  } else if constexpr (std::same_as<T, Json>) {
    return value.is_null() ? Json::object() : value;
  } else if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
    return value;
  } else {
    Json object = Json::object();
    ForEachMember<T>([&](auto member) {
      const auto& held = value.*member.pointer;
      if constexpr (IsMerged<std::remove_cvref_t<decltype(held)>>) {
        if (held) object.update(Write(*held));
      } else {
        SetMember(object, member.name, Write(held));
      }
    });
    return object;
  }
}

template <class T>
Json Describe(Bounds bounds, Direction direction);

template <class T>
Json DescribeStruct(Direction direction) {
  Json schema = TypeSchema("object", {});
  schema["properties"] = Json::object();
  ForEachMember<T>([&](auto member) {
    using Held = std::remove_cvref_t<decltype(std::declval<T>().*member.pointer)>;
    if constexpr (IsMerged<Held>) {
      schema["properties"].update(
          DescribeStruct<typename Held::value_type>(direction)["properties"]);
    } else {
      static_assert(IsField<Held>, "Every member of a tool's struct is a described Field.");
      AddProperty(schema, member.name, Describe<typename Held::Value>(Held::kBounds, direction),
                  Held::kDescription,
                  !IsOptional<typename Held::Value> &&
                      (!Held::kMayBeLeftOut || direction == Direction::kOut));
    }
  });
  return schema;
}

template <class T>
Json Describe(Bounds bounds, Direction direction) {
  if constexpr (std::same_as<T, Json>) {
    return TypeSchema("object", {});
  } else if constexpr (IsOptional<T>) {
    return Describe<typename T::value_type>(bounds, direction);
  } else if constexpr (IsList<T>) {
    Json schema = TypeSchema("array", bounds);
    SetMember(schema, "items", Describe<typename T::value_type>({}, direction));
    return schema;
  } else if constexpr (std::same_as<T, bool>) {
    return TypeSchema("boolean", {});
  } else if constexpr (std::is_arithmetic_v<T>) {
    return TypeSchema(std::integral<T> ? "integer" : "number", bounds);
  } else if constexpr (std::same_as<T, std::string>) {
    return TypeSchema("string", bounds);
  } else if constexpr (std::is_enum_v<T>) {
    return ChoiceSchema(NamesOf(T{}));
  } else {
    return DescribeStruct<T>(direction);
  }
}

}  // namespace binding

// Throws Error(kInvalid) for a missing, unknown, mistyped or out-of-range member. A null counts
// as absent. `place` starts the names in messages, as in "steps[0].args".
template <class T>
T FromJson(const Json& value, const std::string& place = "") {
  T result{};
  binding::Read(value, place, {}, result);
  return result;
}

// Empty optionals are left out.
template <class T>
Json ToJson(const T& value) {
  return binding::Write(value);
}

template <class T>
Json SchemaOf(Direction direction = Direction::kIn) {
  return binding::Describe<T>({}, direction);
}

}  // namespace kept
