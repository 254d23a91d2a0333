#include "app/routes/routes.h"
#include "language/reading.h"

namespace kept {
namespace {

struct Utterance {
  Field<std::string, "What was said.", 0, language::kMaxCharacters> text;
};
BOOST_DESCRIBE_STRUCT(Utterance, (), (text))

struct Lesson {
  Field<std::string, "The household's own words.", 1, 300> said;
  Defaulted<std::string, "A name, or a sentence that Kept understands.", 0, 300> means;
};
BOOST_DESCRIBE_STRUCT(Lesson, (), (said, means))

Json ServeModel(connectors::Models& models, const http::Request& request,
                const std::string& household, Json body, const std::stop_token& stop) {
  if (request.method == "POST") {
    // What a page was given, it may send back.
    body.erase("has_key");
    body.erase("used_today");
    const auto typed = FromJson<connectors::ModelSettings>(body);
    if (request.path == "/api/model/test") {
      try {
        models.Try(household, typed, stop);
        return {{"ok", true}, {"message", "The model answered."}};
      } catch (const Error& error) {
        return {{"ok", false}, {"message", error.words()}};
      }
    }
    models.Save(household, typed);
  }
  const connectors::ModelSettings settings = models.Get(household);
  Json shown = ToJson(settings);
  shown.erase("key");
  shown.update({{"has_key", !settings.key->empty()}, {"used_today", models.UsedToday(household)}});
  return shown;
}

}  // namespace

void AddWordingRoutes(http::Router& router, http::Deferred& deferred, Hearing& hearing) {
  router.Add(
      "/api/wordings",
      [&](const http::Request& request, const std::optional<Caller>& caller) -> http::Admission {
        if (auto refusal = http::RefusalWithout(Scope::kAdmin, caller)) return std::move(*refusal);
        return deferred.WithJson([&hearing, request, caller](const Json& body) {
          if (request.method == "POST") {
            const auto lesson = FromJson<Lesson>(body);
            if (request.path == "/api/wordings/forget") {
              hearing.Forget(caller->household, *lesson.said);
            } else {
              hearing.Teach(*caller, {*lesson.said, *lesson.means});
            }
          }
          return http::JsonResponse(200, ToJson(hearing.List(caller->household)));
        });
      });
}

void AddSpeechRoutes(http::Router& router, http::Deferred& deferred,
                     conversation::Conversations& conversations, connectors::Models& models,
                     const std::stop_token& stop) {
  router.Add("/api/say",
             [&, stop](const http::Request& request,
                       const std::optional<Caller>& caller) -> http::Admission {
               if (!caller) return http::Unauthorized();
               if (request.method != "POST")
                 return http::ErrorResponse(404, "not_found", "POST the words as \"text\".");
               return deferred.WithJson([&conversations, caller, stop](const Json& body) {
                 mcp::LocalCall call(*caller, stop);
                 return http::JsonResponse(
                     200, ToJson(conversations.Say(call, *FromJson<Utterance>(body).text)));
               });
             });
  router.Add("/api/model",
             [&, stop](const http::Request& request,
                       const std::optional<Caller>& caller) -> http::Admission {
               if (auto refusal = http::RefusalWithout(Scope::kAdmin, caller))
                 return std::move(*refusal);
               return deferred.WithJson([&models, request, caller, stop](const Json& body) {
                 if (!body.is_object())
                   throw Error(Fault::kInvalid, "The settings must be a JSON object.");
                 return http::JsonResponse(
                     200, ServeModel(models, request, caller->household, body, stop));
               });
             });
}

}  // namespace kept
