#include "voice/servers.h"

#include "voice/channel.h"

namespace kept::voice {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kChunkBytes = 8 * kKiB;
constexpr std::size_t kMaxSpokenBytes = 16 * kMiB;
// Whisper makes words of silence, such as "Okay.", which must never reach a question.
constexpr int kQuietestVoice = 300;

template <class Talk>
auto With(const char* role, const std::string& server, std::chrono::seconds patience,
          const std::stop_token& stop, const Talk& talk) {
  try {
    Channel channel = Channel::To(server, patience, stop);
    return talk(channel);
  } catch (const Error& error) {
    throw Error(Fault::kFailed, "The {} at home did not work. {}", role, error.what())
        .Coded("voice_server")
        .Plain();
  }
}

Event NextOf(Channel& channel, const Texts& types) {
  while (const auto event = channel.Next()) {
    if (event->type == "error")
      throw Error(Fault::kFailed, "It said: {}", Shorten(TextMember(event->data, "text"), 200));
    if (Contains(types, event->type)) return *event;
  }
  throw Error(Fault::kFailed, "It hung up.");
}

Json Offered(Channel& channel, const char* service, const char* lack) {
  channel.Send({"describe"});
  Json programs = Member(NextOf(channel, {"info"}).data, service);
  if (!programs.is_array() || programs.empty()) throw Error(Fault::kFailed, "{}", lack);
  return programs;
}

bool IsSilent(std::string_view samples) {
  for (std::size_t at = 0; at + 1 < samples.size(); at += 2) {
    const auto sample =
        static_cast<std::int16_t>((samples[at] & 0xFF) | (samples[at + 1] & 0xFF) << 8);
    if (std::abs(sample) > kQuietestVoice) return false;
  }
  return true;
}

int NumberIn(const Event& event, const char* name, int most) {
  const Json& number = Member(event.data, name);
  if (!number.is_number_unsigned() || number < 1 || number > most)
    throw Error(Fault::kFailed, "Its sound is of an unknown kind.");
  return number;
}

}  // namespace

std::string Recognise(const std::string& server, std::string_view samples,
                      const std::stop_token& stop) {
  if (IsSilent(samples)) return "";
  return With("recogniser", server, 60s, stop, [&](Channel& channel) {
    const Json format = {{"rate", kHeardRate}, {"width", 2}, {"channels", 1}};
    channel.Send({"transcribe", {{"language", "en"}}});
    channel.Send({"audio-start", format});
    for (std::size_t at = 0; at < samples.size(); at += kChunkBytes)
      channel.Send({"audio-chunk", format, std::string(samples.substr(at, kChunkBytes))});
    channel.Send({"audio-stop"});
    return std::string(Trim(TextMember(NextOf(channel, {"transcript"}).data, "text")));
  });
}

Sound Speak(const std::string& server, const std::string& voice, const std::string& text,
            const std::stop_token& stop) {
  return With("speaker", server, 60s, stop, [&](Channel& channel) {
    Event request{"synthesize", {{"text", text}}};
    if (!voice.empty()) request.data["voice"] = {{"name", voice}};
    channel.Send(request);
    Sound sound{kHeardRate};
    for (Event event;
         (event = NextOf(channel, {"audio-chunk", "audio-stop"})).type != "audio-stop";) {
      if (Member(event.data, "width") != 2 || sound.samples.size() > kMaxSpokenBytes)
        throw Error(Fault::kFailed, "Its sound is of an unknown kind, or too long.");
      sound.rate = NumberIn(event, "rate", 192'000);
      sound.channels = NumberIn(event, "channels", 2);
      sound.samples += event.payload;
    }
    return sound;
  });
}

void TryRecogniser(const std::string& server, const std::stop_token& stop) {
  With("recogniser", server, 10s, stop, [](Channel& channel) {
    return Offered(channel, "asr", "That server recognises no speech.");
  });
}

Texts TrySpeaker(const std::string& server, const std::stop_token& stop) {
  return With("speaker", server, 10s, stop, [](Channel& channel) {
    Texts voices;
    for (const Json& program : Offered(channel, "tts", "That server does not speak.")) {
      for (const Json& voice : Member(program, "voices")) {
        const auto is_english = [](const Json& language) {
          return language.is_string() && language.get<std::string>().starts_with("en");
        };
        if (std::ranges::any_of(Member(voice, "languages"), is_english))
          voices.push_back(TextMember(voice, "name"));
      }
    }
    return voices;
  });
}

}  // namespace kept::voice
