#include "app/routes/routes.h"
#include "jam/formats/wav_writer.h"
#include "voice/servers.h"

namespace kept {
namespace {

constexpr std::size_t kMaxHeardBytes = std::size_t{30} * 2 * voice::kHeardRate;

struct ToSpeak {
  Field<std::string, "What to say.", 1, language::kMaxCharacters> text;
};
BOOST_DESCRIBE_STRUCT(ToSpeak, (), (text))

const std::string& ServerOf(const std::string& server) {
  if (server.empty()) throw Error(Fault::kNotFound, "No voice server is set up for that.").Plain();
  return server;
}

Json Tried(const voice::VoiceSettings& settings, const std::stop_token& stop) {
  Json result = Json::object();
  const auto attempt = [&](const char* role, const std::string& server, const auto& use) {
    try {
      if (!server.empty()) result[role] = use(server);
    } catch (const Error& error) {
      result[role] = {{"ok", false}, {"message", error.words()}};
    }
  };
  attempt("recogniser", *settings.recogniser, [&](const std::string& server) {
    voice::TryRecogniser(server, stop);
    return Json{{"ok", true}, {"message", "The recogniser answered."}};
  });
  attempt("speaker", *settings.speaker, [&](const std::string& server) {
    const Texts voices = voice::TrySpeaker(server, stop);
    voice::Speak(server, *settings.voice, "Hello.", stop);
    return Json{{"ok", true}, {"message", "The speaker answered."}, {"voices", voices}};
  });
  return result;
}

Json ViewOf(const voice::Voices& voices, const Caller& caller) {
  const voice::VoiceSettings settings = voices.Get(std::string(kHomeHousehold));
  Json view = {{"hears", !settings.recogniser->empty()}, {"speaks", !settings.speaker->empty()}};
  if (caller.scopes.Has(Scope::kAdmin)) view["settings"] = ToJson(voices.Get(caller.household));
  return view;
}

// The demo is spoken to through the home's servers too, so that no sound leaves the house.
http::Admission AdmitSound(http::Deferred& deferred, const voice::Voices& voices,
                           const std::string& path, const std::stop_token& stop) {
  if (path == "/api/voice/hear") {
    return deferred.WithText(kMaxHeardBytes, [&voices, stop](const std::string& samples) {
      const voice::VoiceSettings settings = voices.Get(std::string(kHomeHousehold));
      return http::JsonResponse(
          200, {{"text", voice::Recognise(ServerOf(*settings.recogniser), samples, stop)}});
    });
  }
  return deferred.WithJson([&voices, stop](const Json& body) {
    const voice::VoiceSettings settings = voices.Get(std::string(kHomeHousehold));
    const voice::Sound sound = voice::Speak(ServerOf(*settings.speaker), *settings.voice,
                                            *FromJson<ToSpeak>(body).text, stop);
    return http::Response{
        200,
        {{"Content-Type", "audio/wav"}, {"Cache-Control", "no-store"}},
        jam::WavHeader(sound.rate, sound.channels, 16, std::ssize(sound.samples)) + sound.samples};
  });
}

}  // namespace

void AddVoiceRoutes(http::Router& router, http::Deferred& deferred, voice::Voices& voices,
                    const std::stop_token& stop) {
  router.Add(
      "/api/voice",
      [&, stop](const http::Request& request,
                const std::optional<Caller>& caller) -> http::Admission {
        if (!caller) return http::Unauthorized();
        const std::string path = request.path;
        const bool changes = request.method == "POST";
        if (changes && (path == "/api/voice/hear" || path == "/api/voice/speak"))
          return AdmitSound(deferred, voices, path, stop);
        if (path != "/api/voice" && (!changes || path != "/api/voice/test"))
          throw Error(Fault::kNotFound, "There is no such route.");
        if (auto refusal = changes ? http::RefusalWithout(Scope::kAdmin, caller) : std::nullopt)
          return std::move(*refusal);
        return deferred.WithJson([&voices, caller, path, changes, stop](const Json& body) {
          if (path == "/api/voice/test")
            return http::JsonResponse(
                200, Tried(voices.Tidied(caller->household, FromJson<voice::VoiceSettings>(body)),
                           stop));
          if (changes) voices.Save(caller->household, FromJson<voice::VoiceSettings>(body));
          return http::JsonResponse(200, ViewOf(voices, *caller));
        });
      });
}

}  // namespace kept
