#include <fcntl.h>
#include <unistd.h>

#include "app/routes/routes.h"
#include "core/limits.h"
#include "core/text.h"
#include "jam/formats/wav_writer.h"
#include "jam/moments.h"
#include "jam/tools/views.h"

namespace kept {
namespace {

// Eight hours of 96 kHz, 24-bit stereo.
constexpr std::size_t kMaxUploadBytes = std::min<std::uint64_t>(17'000'000'000, SIZE_MAX);

// A file on its way in. Nothing remains of one that is not adopted.
class Upload {
 public:
  explicit Upload(std::filesystem::path path)
      : path_(std::move(path)),
        file_(CheckCall(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600),
                        "store the upload")) {}
  ~Upload() { unlink(path_.c_str()); }

  // On the network thread, so a failure waits for Finish.
  void Write(std::string_view piece) {
    try {
      if (!failure_) WriteAll(file_.get(), piece);
    } catch (const Error&) {
      failure_ = std::current_exception();
      unlink(path_.c_str());
    }
  }

  const std::filesystem::path& Finish() {
    if (failure_) std::rethrow_exception(failure_);
    CheckCall(fsync(file_.get()), "store the upload");
    return path_;
  }

 private:
  const std::filesystem::path path_;
  const Fd file_;
  std::exception_ptr failure_;
};

http::Admitted AdmitUpload(http::Deferred& deferred, jam::Studio& studio, const Caller& caller,
                           http::Form query) {
  jam::RequireConsent(caller, query["consent"] == "yes");
  const std::string name =
      Trim(query["name"]).empty() ? "The recording" : Shorten(Trim(query["name"]), kMaxNameLength);
  const auto played = query["played"].empty() ? std::nullopt : std::optional(query["played"]);
  const auto upload = std::make_shared<Upload>(studio.library.NewIncoming());
  http::Admitted admitted = deferred.WithText(kMaxUploadBytes, [&studio, caller, name, played,
                                                                upload](const std::string&) {
    return http::JsonResponse(
        200, ToJson(ViewOf(studio, caller, studio.Adopt(caller, upload->Finish(), name, played))));
  });
  admitted.sink = [upload](std::string_view piece) { upload->Write(piece); };
  return admitted;
}

http::Response AddSound(jam::Studio& studio, const Caller& caller, const std::string& jam_id,
                        http::Form query, const std::string& pcm) {
  jam::RequireConsent(caller, true);
  const double offset = ParseNumber(query["offset"], "offset");
  const double rate = ParseNumber(query["rate"], "rate");
  if (offset < 0 || offset > 1e10 || rate < 8000 || rate > 192'000)
    throw Error(Fault::kInvalid,
                "The offset counts samples from 0, and the rate is from 8000 to 192000 Hz.");
  jam::Library& library = studio.library;
  jam::Jam jam = studio.JamOf(caller, jam_id);
  const jam::Hearing tape = library.Hear(caller.household, jam);
  // What was played just before "stop" may still be on its way.
  const bool is_open = !jam.is_stopped || (jam.duration - jam.last_sound < jam::kSilentSeconds &&
                                           studio.clock.Now() - FromMillis(jam.added_to_ms) <
                                               std::chrono::seconds(10));
  const std::int64_t samples =
      tape->AddSound(is_open ? pcm : "", std::llround(offset), static_cast<int>(rate));
  jam = library.RecordProgress(caller.household, jam_id, *tape, !jam.is_stopped);
  return http::JsonResponse(
      200, {{"samples", samples}, {"state", jam.is_stopped ? "stopped" : "recording"}});
}

http::Response Download(std::string_view type, std::string bytes) {
  return {
      200, {{"Content-Type", std::string(type)}, {"Cache-Control", "no-store"}}, std::move(bytes)};
}

http::Response ReadJam(jam::Studio& studio, const Caller& caller,
                       const std::vector<std::string>& path, http::Form query) {
  const std::string& household = caller.household;
  const jam::Jam jam = studio.JamOf(caller, path[0]);
  if (path.size() == 1) return http::JsonResponse(200, OverviewOf(studio, caller, jam.id));
  if (path.size() == 2 && path[1] == "audio") {
    const jam::Hearing tape = studio.library.Hear(household, jam);
    const jam::Cut cut =
        CheckedCut(*tape, ParseNumber(query["from"], "from"), ParseNumber(query["to"], "to"));
    return Download("audio/wav", WriteWav(tape->Sound(cut.from, cut.to)));
  }
  const std::string name = path.size() == 3 && path[1] == "moments" ? DecodePercent(path[2]) : "";
  const auto moment = std::ranges::find(jam.moments, name, &jam::Moment::name);
  if (moment == jam.moments.end())
    throw Error(Fault::kNotFound, "This jam has no such kept moment.");
  const auto file = FileOf(studio.library.MomentsOf(household), *moment);
  if (!file) throw Error(Fault::kNotFound, "That file is no longer in the Kept moments folder.");
  http::Response response =
      Download(name.ends_with(".mid") ? "audio/midi" : "audio/wav", ReadFile(*file, 1024 * kMiB));
  response.headers.emplace_back("Content-Disposition",
                                "attachment; filename*=UTF-8''" + EncodePercent(name));
  return response;
}

}  // namespace

void AddJamRoutes(http::Router& router, http::Deferred& deferred, jam::Studio& studio,
                  const Switches& switches) {
  static constexpr std::string_view kPrefix = "/api/jams";
  router.Add(
      std::string(kPrefix),
      [&](const http::Request& request, const std::optional<Caller>& caller) -> http::Admission {
        const bool adds = request.method == "POST";
        if (auto refusal = http::RefusalWithout(adds ? Scope::kPropose : Scope::kRead, caller))
          return std::move(*refusal);
        if (switches.IsOffline(caller->household, jam::kSkill))
          throw Error(Fault::kForbidden, "The jam skill is switched offline.").Coded("offline");
        const std::vector<std::string> path = Split(request.path.substr(kPrefix.size()), '/');
        const http::Form query = http::ParseForm(request.query);
        if (adds && path.empty()) return AdmitUpload(deferred, studio, *caller, query);
        if (adds && path.size() == 2 && path[1] == "audio") {
          return deferred.WithText(kMaxMessageBytes,
                                   [&studio, caller, path, query](const std::string& pcm) {
                                     return AddSound(studio, *caller, path[0], query, pcm);
                                   });
        }
        if (request.method != "GET" || path.empty())
          throw Error(Fault::kNotFound, "There is no such route.");
        return deferred.WithText(0, [&studio, caller, path, query](const std::string&) {
          return ReadJam(studio, *caller, path, query);
        });
      });
}

}  // namespace kept
