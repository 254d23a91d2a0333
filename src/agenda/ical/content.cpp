#include "agenda/ical/content.h"

#include <libical/ical.h>

#include <algorithm>
#include <cctype>

#include "core/error.h"
#include "core/text.h"

namespace kept::ical {
namespace {

constexpr std::size_t kMaxDepth = 8;
constexpr std::size_t kMaxLineBytes = 75;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string Upper(std::string_view text) {
  std::string upper(Trim(text));
  for (char& letter : upper)
    letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return upper;
}

std::size_t FindUnquoted(std::string_view text, char wanted, std::size_t from) {
  bool quoted = false;
  for (std::size_t i = from; i < text.size(); ++i) {
    if (text[i] == '"') quoted = !quoted;
    if (text[i] == wanted && !quoted) return i;
  }
  return text.size();
}

// Unfolds as bytes, because a fold may split a character.
template <class Visit>
void ForEachLine(std::string_view bytes, const Visit& visit) {
  std::string line;
  while (!bytes.empty()) {
    const auto* end = std::ranges::find_if(bytes, [](char c) { return c == '\r' || c == '\n'; });
    std::string_view piece(bytes.begin(), end);
    bytes.remove_prefix(std::min(piece.size() + 1, bytes.size()));
    if (piece.starts_with(kByteOrderMark)) piece.remove_prefix(kByteOrderMark.size());
    if (piece.empty()) continue;
    if (!line.empty() && (piece[0] == ' ' || piece[0] == '\t')) {
      line += piece.substr(1);
      continue;
    }
    if (!line.empty()) visit(std::move(line));
    line = piece;
  }
  if (!line.empty()) visit(std::move(line));
}

// Recovers from a missing END, so that one broken event cannot swallow the rest.
class TreeBuilder {
 public:
  void Add(Property property) {
    if (property.name() == "BEGIN") {
      Begin(Upper(property.value()));
    } else if (property.name() == "END") {
      End(Upper(property.value()));
    } else if (!open_.empty()) {
      open_.back()->properties.push_back(std::move(property));
    }
  }

  Component calendar;

 private:
  void Begin(std::string name) {
    if (name == "VCALENDAR") {
      calendar.name = name;
      calendar.is_closed = false;
      open_ = {&calendar};
      return;
    }
    if (open_.empty()) return;
    if (name == "VEVENT" || name == "VTIMEZONE" || name == "VTODO") open_.resize(1);
    open_.resize(std::min(open_.size(), kMaxDepth));
    open_.push_back(&open_.back()->children.emplace_back(Component{.name = std::move(name)}));
  }

  void End(const std::string& name) {
    const auto found = std::ranges::find(open_, name, &Component::name);
    if (found == open_.end()) return;
    (*found)->is_closed = true;
    open_.erase(found, open_.end());
  }

  std::vector<Component*> open_;
};

[[noreturn]] void RefuseAsNoCalendar(std::string_view bytes) {
  const std::string start = FoldCase(Trim(bytes.substr(0, 200)));
  throw Error(Fault::kInvalid, "This is not an iCalendar file: {}.",
              start.empty()                    ? "it is empty"
              : start.find('\0') != start.npos ? "it is binary, or saved as UTF-16 instead of UTF-8"
              : start.starts_with('<')         ? "it is a web page"
                                               : "it has no BEGIN:VCALENDAR line");
}

void AppendFolded(std::string& text, std::string_view line) {
  for (std::size_t room = kMaxLineBytes; line.size() > room; room = kMaxLineBytes - 1) {
    while (room > 1 && (static_cast<unsigned char>(line[room]) & 0xC0U) == 0x80U) --room;
    text.append(line.substr(0, room)).append("\r\n ");
    line.remove_prefix(room);
  }
  text.append(line).append("\r\n");
}

}  // namespace

Property::Property(std::string line) : line_(std::move(line)), colon_(FindUnquoted(line_, ':', 0)) {
  name_ = Upper(head().substr(0, head().find(';')));
}

std::string_view Property::value() const {
  return std::string_view(line_).substr(std::min(colon_ + 1, line_.size()));
}

std::string Property::Parameter(std::string_view upper_case_name) const {
  const std::string_view all = head();
  for (std::size_t at = FindUnquoted(all, ';', 0); at < all.size();) {
    const std::size_t end = FindUnquoted(all, ';', at + 1);
    const std::string_view parameter = all.substr(at + 1, end - at - 1);
    const std::size_t equals = parameter.find('=');
    if (equals != all.npos && Upper(parameter.substr(0, equals)) == upper_case_name) {
      std::string found(Trim(parameter.substr(equals + 1)));
      std::erase(found, '"');
      return found;
    }
    at = end;
  }
  return {};
}

const Property* Component::Find(std::string_view property) const {
  const auto found = std::ranges::find(properties, property, &Property::name);
  return found == properties.end() ? nullptr : &*found;
}

std::string Component::Keyword(std::string_view property) const {
  const Property* found = Find(property);
  return found == nullptr ? "" : Upper(found->value());
}

std::string Component::Text(std::string_view property) const {
  const Property* found = Find(property);
  if (found == nullptr) return {};
  const std::string_view text = Trim(found->value());
  // libical 3.0 only drops the backslash, which turns a line break into an "n".
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_escaped = text[i] == '\\' && i + 1 < text.size();
    i += is_escaped ? 1 : 0;
    plain += is_escaped && (text[i] == 'n' || text[i] == 'N') ? '\n' : text[i];
  }
  return plain;
}

void Component::Set(std::string_view head, std::string_view value) {
  Property property(fmt::format("{}:{}", head, value));
  const auto found = std::ranges::find(properties, property.name(), &Property::name);
  if (found == properties.end()) {
    properties.push_back(std::move(property));
  } else {
    *found = std::move(property);
  }
}

void Component::Erase(std::string_view property) {
  std::erase_if(properties, [&](const Property& each) { return each.name() == property; });
}

Component ParseCalendar(std::string_view bytes) {
  TreeBuilder builder;
  ForEachLine(bytes, [&](std::string line) { builder.Add(Property(std::move(line))); });
  if (builder.calendar.name.empty()) RefuseAsNoCalendar(bytes);
  return std::move(builder.calendar);
}

std::string Serialize(const Component& component) {
  std::string text = "BEGIN:" + component.name + "\r\n";
  for (const Property& property : component.properties) AppendFolded(text, property.line());
  for (const Component& child : component.children) text += Serialize(child);
  return text + "END:" + component.name + "\r\n";
}

std::string EscapeText(std::string_view text) {
  std::string escaped(text.size() * 2 + 1, '\0');
  icalvalue_encode_ical_string(std::string(text).c_str(), escaped.data(),
                               static_cast<int>(escaped.size()));
  escaped.resize(escaped.find('\0'));
  return escaped;
}

}  // namespace kept::ical
