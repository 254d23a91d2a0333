#include <map>
#include <set>

#include "jam/listening/instrument.h"

namespace kept::jam {
namespace {

// A USB keyboard holds what was played while nobody listened, and sends it once somebody does.
// That was never consented to.
constexpr std::chrono::milliseconds kStaleFor{150};
// Nothing announces that another program has let go of a keyboard.
constexpr int kAskAgainMs = 3000;

template <class Info>
using Owned = std::unique_ptr<Info, void (*)(Info*)>;

template <class Info>
Owned<Info> NewInfo(int (*make)(Info**), void (*release)(Info*)) {
  Info* info = nullptr;
  if (make(&info) < 0) throw std::bad_alloc();
  return {info, release};
}

int CheckAlsa(int result) {
  if (result >= 0) return result;
  if (result == -EACCES || result == -EPERM) {
    throw Error(Fault::kFailed,
                "Kept may not use this computer's MIDI ports. Add its user to the audio group.");
  }
  if (result == -ENOENT || result == -ENODEV) {
    throw Error(
        Fault::kFailed,
        "This computer has no ALSA sequencer: /dev/snd/seq is missing, or hidden from Kept.");
  }
  throw Error(Fault::kFailed, "The ALSA sequencer failed: {}.", snd_strerror(result));
}

// ALSA's own would go to standard error, past the log. Its codes say as much.
void IgnoreComplaint(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/,
                     const char* /*format*/, ...) {}

class AlsaClient {
 public:
  explicit AlsaClient(const Ear& ear) : ear_(ear) {
    snd_lib_error_set_handler(IgnoreComplaint);
    snd_seq_t* opened = nullptr;
    CheckAlsa(snd_seq_open(&opened, "hw", SND_SEQ_OPEN_INPUT, SND_SEQ_NONBLOCK));
    seq_.reset(opened);
    CheckAlsa(snd_seq_set_client_name(opened, "Kept"));
    CheckAlsa(snd_seq_set_client_pool_input(opened, 2000));
    // Many keyboards send a clock all day, which would keep waking the computer.
    for (const int type :
         {SND_SEQ_EVENT_NOTEON, SND_SEQ_EVENT_NOTEOFF, SND_SEQ_EVENT_KEYPRESS,
          SND_SEQ_EVENT_CONTROLLER, SND_SEQ_EVENT_PGMCHANGE, SND_SEQ_EVENT_CHANPRESS,
          SND_SEQ_EVENT_PITCHBEND, SND_SEQ_EVENT_PORT_START, SND_SEQ_EVENT_PORT_EXIT,
          SND_SEQ_EVENT_PORT_SUBSCRIBED, SND_SEQ_EVENT_PORT_UNSUBSCRIBED})
      CheckAlsa(snd_seq_set_client_event_filter(opened, type));
    port_ = CheckAlsa(snd_seq_create_simple_port(
        opened, "Keyboard", SND_SEQ_PORT_CAP_WRITE | SND_SEQ_PORT_CAP_SUBS_WRITE,
        SND_SEQ_PORT_TYPE_MIDI_GENERIC | SND_SEQ_PORT_TYPE_APPLICATION));
    // News comes to a private port, which `aconnect --removeall` leaves connected.
    const int news = CheckAlsa(snd_seq_create_simple_port(
        opened, "News", SND_SEQ_PORT_CAP_WRITE | SND_SEQ_PORT_CAP_NO_EXPORT,
        SND_SEQ_PORT_TYPE_APPLICATION));
    CheckAlsa(
        snd_seq_connect_from(opened, news, SND_SEQ_CLIENT_SYSTEM, SND_SEQ_PORT_SYSTEM_ANNOUNCE));
  }

  void Listen(const std::stop_token& stop) {
    std::vector<pollfd> watched(snd_seq_poll_descriptors_count(seq_.get(), POLLIN));
    snd_seq_poll_descriptors(seq_.get(), watched.data(), watched.size(), POLLIN);
    Vigil vigil(stop);
    for (Survey(); vigil.Wait(watched, held_.empty() ? -1 : kAskAgainMs);) {
      bool has_news = !held_.empty();
      for (int result = 0; result != -EAGAIN;) {
        snd_seq_event_t* event = nullptr;
        result = snd_seq_event_input(seq_.get(), &event);
        if (result != -EAGAIN && result != -ENOSPC) CheckAlsa(result);
        if (result >= 0 && event->source.client != SND_SEQ_CLIENT_SYSTEM) {
          Play(*event);
        } else {
          // After an overflow, news of a port may be among what was lost.
          has_news |= result != -EAGAIN;
        }
      }
      if (has_news) Survey();
    }
  }

 private:
  using Address = std::pair<int, int>;

  void Play(const snd_seq_event_t& event) {
    const Address source(event.source.client, event.source.port);
    if (std::chrono::steady_clock::now() >= fresh_from_[source])
      instruments_.try_emplace(source, ear_).first->second.Play(event);
  }

  // Other programs' ports are left alone, as what a music program plays back is nobody's playing.
  void ConnectInstruments(const std::map<Address, std::string>& connected) {
    held_.clear();
    constexpr unsigned kReadable = SND_SEQ_PORT_CAP_READ | SND_SEQ_PORT_CAP_SUBS_READ;
    const auto client = NewInfo(snd_seq_client_info_malloc, snd_seq_client_info_free);
    const auto port = NewInfo(snd_seq_port_info_malloc, snd_seq_port_info_free);
    snd_seq_client_info_set_client(client.get(), -1);
    while (snd_seq_query_next_client(seq_.get(), client.get()) >= 0) {
      const int id = snd_seq_client_info_get_client(client.get());
      snd_seq_port_info_set_client(port.get(), id);
      snd_seq_port_info_set_port(port.get(), -1);
      while (snd_seq_query_next_port(seq_.get(), port.get()) >= 0) {
        const bool is_hardware =
            snd_seq_client_info_get_card(client.get()) >= 0 ||
            (snd_seq_port_info_get_type(port.get()) & SND_SEQ_PORT_TYPE_HARDWARE) != 0;
        const int number = snd_seq_port_info_get_port(port.get());
        if (!is_hardware || connected.contains({id, number}) ||
            (snd_seq_port_info_get_capability(port.get()) & kReadable) != kReadable)
          continue;
        const int result = snd_seq_connect_from(seq_.get(), port_, id, number);
        if (result >= 0) fresh_from_[{id, number}] = std::chrono::steady_clock::now() + kStaleFor;
        if (result == -EAGAIN || result == -EBUSY)
          held_.insert(Printable(snd_seq_client_info_get_name(client.get())));
      }
    }
  }

  // With its name, whatever is connected now, by Kept or by anyone else.
  std::map<Address, std::string> Connected() const {
    const auto query = NewInfo(snd_seq_query_subscribe_malloc, snd_seq_query_subscribe_free);
    const auto client = NewInfo(snd_seq_client_info_malloc, snd_seq_client_info_free);
    const snd_seq_addr_t own{static_cast<unsigned char>(snd_seq_client_id(seq_.get())),
                             static_cast<unsigned char>(port_)};
    snd_seq_query_subscribe_set_root(query.get(), &own);
    snd_seq_query_subscribe_set_type(query.get(), SND_SEQ_QUERY_SUBS_WRITE);
    std::map<Address, std::string> connected;
    for (int index = 0;; ++index) {
      snd_seq_query_subscribe_set_index(query.get(), index);
      if (snd_seq_query_port_subscribers(seq_.get(), query.get()) < 0) break;
      const snd_seq_addr_t* source = snd_seq_query_subscribe_get_addr(query.get());
      if (snd_seq_get_any_client_info(seq_.get(), source->client, client.get()) >= 0)
        connected[{source->client, source->port}] =
            Printable(snd_seq_client_info_get_name(client.get()));
    }
    return connected;
  }

  void Survey() {
    const auto before = Connected();
    std::erase_if(instruments_, [&](const auto& one) { return !before.contains(one.first); });
    ConnectInstruments(before);
    std::set<std::string> names;
    for (const auto& [address, name] : Connected()) names.insert(name);
    ear_.see_plugged_in({names.begin(), names.end()},
                        held_.empty() ? ""
                                      : fmt::format("Another program has {} to itself.",
                                                    JoinWords({held_.begin(), held_.end()}, 3)));
  }

  const Ear& ear_;
  std::unique_ptr<snd_seq_t, int (*)(snd_seq_t*)> seq_{nullptr, snd_seq_close};
  int port_ = 0;
  std::set<std::string> held_;  // by another program
  std::map<Address, Instrument> instruments_;
  std::map<Address, std::chrono::steady_clock::time_point> fresh_from_;
};

}  // namespace

Ports SequencerPorts() {
  return [](const Ear& ear, const std::stop_token& stop) { AlsaClient(ear).Listen(stop); };
}

}  // namespace kept::jam
