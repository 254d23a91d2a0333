#include "core/binding.h"

#include <cmath>

#include "core/error.h"
#include "core/text.h"

namespace kept::binding {
namespace {

[[noreturn]] void Expected(const Json& value, const std::string& place, std::string_view what,
                           const char* code = "wrong_type") {
  if (value.is_null())
    throw Error::In(place, "missing", "is missing. Give {}.", what).Worded("This is needed.");
  throw Error::In(place, code, "must be {}.", what);
}

std::string RangeText(Bounds bounds) {
  const bool has_min = bounds.min != Bounds::kLowest;
  const bool has_max = bounds.max != Bounds::kHighest;
  if (has_min && has_max) return fmt::format("from {} to {}", bounds.min, bounds.max);
  return has_min ? fmt::format("at least {}", bounds.min) : fmt::format("at most {}", bounds.max);
}

bool Within(std::int64_t value, Bounds bounds) {
  return value >= bounds.min && value <= bounds.max;
}

}  // namespace

bool ReadBool(const Json& value, const std::string& place) {
  if (!value.is_boolean()) Expected(value, place, "true or false");
  return value.get<bool>();
}

double ReadNumber(const Json& value, const std::string& place, Bounds bounds) {
  if (!value.is_number()) Expected(value, place, "a number");
  const auto number = value.get<double>();
  // The upper limit rounds up to 2^63 as a double, which no int64 holds.
  if (number < static_cast<double>(bounds.min) || number > static_cast<double>(bounds.max) ||
      number >= static_cast<double>(Bounds::kHighest)) {
    Expected(value, place, RangeText(bounds), "out_of_range");
  }
  return number;
}

std::int64_t ReadInteger(const Json& value, const std::string& place, Bounds bounds) {
  if (!value.is_number() || std::trunc(value.get<double>()) != value.get<double>()) {
    Expected(value, place, "a whole number");
  }
  ReadNumber(value, place, bounds);
  return value.get<std::int64_t>();
}

std::string ReadText(const Json& value, const std::string& place, Bounds bounds) {
  if (!value.is_string()) Expected(value, place, "a string");
  const auto& text = value.get_ref<const std::string&>();
  if (text.find('\0') != std::string::npos) Expected(value, place, "free of NUL characters");
  if (!Within(CountCharacters(text), bounds)) {
    Expected(value, place, RangeText(bounds) + " characters long", "out_of_range");
  }
  return text;
}

std::size_t ReadChoice(const Json& value, const std::string& place,
                       std::span<const std::string_view> names) {
  if (value.is_string()) {
    const auto found = std::ranges::find(names, value.get_ref<const std::string&>());
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  }
  Expected(value, place, fmt::format("one of {}", fmt::join(names, ", ")));
}

void RequireList(const Json& value, const std::string& place, Bounds bounds) {
  if (!value.is_array()) Expected(value, place, "a list");
  if (!Within(static_cast<std::int64_t>(value.size()), bounds)) {
    Expected(value, place, "a list of " + RangeText(bounds) + " items", "out_of_range");
  }
}

void RequireObject(const Json& value, const std::string& place) {
  if (!value.is_object()) Expected(value, place, "an object");
}

void RequireKnownKeys(const Json& object, const std::string& place,
                      std::span<const std::string_view> known) {
  RequireObject(object, place);
  for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
    if (std::ranges::find(known, key) != known.end()) continue;
    throw Error::In(PlaceOf(place, Shorten(key, 60)), "unknown_name", "is not known.")
        .Hint(known.empty() ? "Give no arguments."
                            : fmt::format("The names are {}.", fmt::join(known, ", ")));
  }
}

std::string PlaceOf(const std::string& parent, std::string_view key) {
  return parent.empty() ? std::string(key) : fmt::format("{}.{}", parent, key);
}

std::string PlaceOf(const std::string& parent, std::size_t index) {
  return fmt::format("{}[{}]", parent, index);
}

Json TypeSchema(std::string_view type, Bounds bounds) {
  Json schema = {{"type", type}};
  const std::string suffix = type == "string" ? "Length" : (type == "array" ? "Items" : "imum");
  if (bounds.min != Bounds::kLowest) schema["min" + suffix] = bounds.min;
  if (bounds.max != Bounds::kHighest) schema["max" + suffix] = bounds.max;
  return schema;
}

Json ChoiceSchema(std::span<const std::string_view> names) {
  return {{"type", "string"}, {"enum", std::vector<std::string>(names.begin(), names.end())}};
}

void AddProperty(Json& schema, const char* name, Json property, std::string_view description,
                 bool required) {
  property["description"] = description;
  schema["properties"][name] = std::move(property);
  if (required) schema["required"].push_back(name);
}

void SetMember(Json& object, const char* name, Json value) {
  if (!value.is_null()) object.get_ref<Json::object_t&>().insert_or_assign(name, std::move(value));
}

}  // namespace kept::binding
