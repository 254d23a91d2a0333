#include "jam/listening/instrument.h"

#include <sys/eventfd.h>

#include <array>

namespace kept::jam {

Instrument::Instrument(const Ear& ear) : ear_(ear) { snd_midi_event_no_status(to_bytes_.get(), 1); }

Instrument::~Instrument() {
  for (std::uint8_t channel = 0; channel < kChannels; ++channel) {
    if (!channels_[channel]) continue;
    for (const std::uint8_t controller : {kAllNotesOff, kSustainPedal})
      ear_.hear({static_cast<std::uint8_t>(kControlChange | channel), controller});
  }
}

Instrument::Coder Instrument::NewCoder() {
  snd_midi_event_t* coder = nullptr;
  if (snd_midi_event_new(256, &coder) < 0) throw std::bad_alloc();
  return {coder, snd_midi_event_free};
}

void Instrument::Play(const snd_seq_event_t& event) {
  std::array<unsigned char, 3> bytes{};
  if (snd_midi_event_decode(to_bytes_.get(), bytes.data(), bytes.size(), &event) < 2 ||
      bytes[0] < kKeyUp || bytes[0] >= 0xF0)
    return;
  const MidiMessage message{bytes[0], bytes[1], bytes[2]};
  channels_.set(message.channel());
  ear_.hear(message);
}

void Instrument::Play(std::string_view bytes) {
  for (const char byte : bytes) {
    snd_seq_event_t event{};
    if (snd_midi_event_encode_byte(from_bytes_.get(), static_cast<unsigned char>(byte), &event) > 0)
      Play(event);
  }
}

Vigil::Vigil(const std::stop_token& stop)
    : stop_(stop),
      alarm_(CheckCall(eventfd(0, EFD_CLOEXEC), "wait for the keyboard")),
      on_stop_(stop, [this] { eventfd_write(alarm_.get(), 1); }) {}

bool Vigil::Wait(std::vector<pollfd>& watched, int milliseconds) {
  watched.push_back({alarm_.get(), POLLIN, 0});
  if (poll(watched.data(), watched.size(), milliseconds) < 0 && errno != EINTR)
    throw SystemError("wait for the keyboard");
  watched.pop_back();
  return !stop_.stop_requested();
}

}  // namespace kept::jam
