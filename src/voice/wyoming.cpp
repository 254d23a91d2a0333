#include "voice/wyoming.h"

#include "core/error.h"

namespace kept::voice {
namespace {

Error NotWyoming() { return Error(Fault::kInvalid, "It does not speak Wyoming."); }

Json ObjectIn(std::string_view text) {
  try {
    if (Json parsed = ParseJson(text); parsed.is_object()) return parsed;
  } catch (const Error&) {
    throw NotWyoming();
  }
  throw NotWyoming();
}

std::size_t LengthIn(const Json& header, const char* name) {
  const Json& length = Member(header, name);
  if (length.is_null()) return 0;
  if (!length.is_number_unsigned() || length.get<std::size_t>() > kMaxPartBytes) throw NotWyoming();
  return length;
}

}  // namespace

std::string Encode(const Event& event) {
  const std::string data = DumpJson(event.data);
  Json header = {{"type", event.type}, {"data_length", data.size()}};
  if (!event.payload.empty()) header["payload_length"] = event.payload.size();
  return DumpJson(header) + "\n" + data + event.payload;
}

std::optional<Event> TakeEvent(std::string& bytes) {
  const std::size_t line_end = bytes.find('\n');
  if (std::min(line_end, bytes.size()) > kMaxPartBytes) throw NotWyoming();
  if (line_end == std::string::npos) return std::nullopt;
  const Json header = ObjectIn(std::string_view(bytes).substr(0, line_end));
  const std::size_t data_length = LengthIn(header, "data_length");
  const std::size_t payload_length = LengthIn(header, "payload_length");
  const std::size_t payload_at = line_end + 1 + data_length;
  if (bytes.size() < payload_at + payload_length) return std::nullopt;
  Event event{.type = TextMember(header, "type"),
              .payload = bytes.substr(payload_at, payload_length)};
  if (event.type.empty()) throw NotWyoming();
  // Data may also stand in the header.
  if (Member(header, "data").is_object()) event.data = header.at("data");
  if (data_length > 0)
    event.data.update(ObjectIn(std::string_view(bytes).substr(line_end + 1, data_length)));
  bytes.erase(0, payload_at + payload_length);
  return event;
}

}  // namespace kept::voice
