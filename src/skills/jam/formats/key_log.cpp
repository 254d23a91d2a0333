#include "jam/formats/key_log.h"

#include <array>
#include <boost/endian/conversion.hpp>
#include <cmath>

namespace kept::jam {
namespace {

void LetGo(const Performance& played, Scribe& scribe) {
  scribe.LiftAll(played.duration);
  std::map<std::uint8_t, bool> is_down;
  for (const Control& control : played.controls) {
    if (control.IsPedal()) is_down[control.status] = control.IsDown();
  }
  for (const auto& [status, down] : is_down) {
    if (down) scribe.Hear(played.duration, {status, kSustainPedal});
  }
}

}  // namespace

std::string KeyRecord(double at, const MidiMessage& message) {
  std::array<unsigned char, kKeyRecordBytes> record{
      0, 0, 0, 0, message.status, message.first, message.second};
  boost::endian::store_little_u32(record.data(),
                                  static_cast<std::uint32_t>(std::lround(at * 1000)));
  return {record.begin(), record.end()};
}

Performance ReadKeyLog(std::string_view bytes) {
  Performance played;
  Scribe scribe(played);
  for (; bytes.size() >= kKeyRecordBytes; bytes.remove_prefix(kKeyRecordBytes)) {
    const auto* record = reinterpret_cast<const unsigned char*>(bytes.data());
    const double at = boost::endian::load_little_u32(record) / 1000.0;
    const MidiMessage message{record[4], record[5], record[6]};
    // A power cut can leave zeros where the last records were to go.
    if (message.status < kKeyUp || (message.first | message.second) > 127 || at < played.duration ||
        at > kMaxSeconds)
      continue;
    if (message.status == kListeningResumed.status) LetGo(played, scribe);
    // A key cannot fall twice without rising, whatever was lost on the way.
    if (message.Strikes()) scribe.Hear(at, {message.status, message.first, 0});
    if (message.status < kStillHeld.status) scribe.Hear(at, message);
    played.duration = at;
  }
  scribe.LiftAll(played.duration);
  return played;
}

}  // namespace kept::jam
