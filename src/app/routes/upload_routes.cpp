#include "app/routes/routes.h"
#include "core/limits.h"

namespace kept {
namespace {

constexpr std::int64_t kLargestPicked = 64'000'000'000;

struct Picking {
  Field<std::string, "A granted folder, or one inside it.", 1, kMaxPathLength> folder;
  Field<std::vector<std::int64_t>, "Of each file that was picked.", 1, 10'000> sizes;
};
BOOST_DESCRIBE_STRUCT(Picking, (), (folder, sizes))

chores::PickedFile PickedIn(http::Form query) {
  const double bytes = ParseNumber(query["bytes"], "bytes");
  if (bytes < 0 || bytes > kLargestPicked)
    throw Error(Fault::kInvalid, "A file can be at most {}.", HumanBytes(kLargestPicked));
  chores::PickedFile file{query["name"], std::llround(bytes)};
  if (query.contains("modified"))
    file.modified_ms =
        std::llround(std::clamp(ParseNumber(query["modified"], "modified"), 0.0, 8e12));
  return file;
}

http::Admitted AdmitPicked(http::Deferred& deferred, chores::Uploads& uploads, const Caller& caller,
                           const std::string& id, const chores::PickedFile& file) {
  const auto arrival = uploads.Open(caller, id, file);
  http::Admitted admitted = deferred.WithText(
      static_cast<std::size_t>(file.bytes),
      [&uploads, caller, id, file, arrival](const std::string&) {
        return http::JsonResponse(200, uploads.Finish(caller, id, file, *arrival));
      });
  admitted.sink = [arrival](std::string_view piece) { arrival->Write(piece); };
  return admitted;
}

}  // namespace

void AddUploadRoutes(http::Router& router, http::Deferred& deferred, chores::Uploads& uploads,
                     const Switches& switches) {
  static constexpr std::string_view kPrefix = "/api/uploads";
  router.Add(
      std::string(kPrefix),
      [&](const http::Request& request, const std::optional<Caller>& caller) -> http::Admission {
        if (auto refusal = http::RefusalWithout(Scope::kPropose, caller))
          return std::move(*refusal);
        if (switches.IsOffline(caller->household, chores::kSkill))
          throw Error(Fault::kForbidden, "The chores skill is switched offline.").Coded("offline");
        const Texts path = Split(request.path.substr(kPrefix.size()), '/');
        const std::string verb = request.method != "POST" ? ""
                                 : path.empty()           ? "begin"
                                 : path.size() == 2       ? path[1]
                                                          : "";
        const http::Form query = http::ParseForm(request.query);
        if (verb == "file")
          return AdmitPicked(deferred, uploads, *caller, path[0], PickedIn(query));
        if (!Contains({"begin", "known", "end"}, verb))
          throw Error(Fault::kNotFound, "There is no such route.");
        return deferred.WithText(256 * kKiB, [&uploads, caller, path, query,
                                              verb](const std::string& body) {
          if (path.empty()) {
            const auto picking = FromJson<Picking>(ParseJson(body));
            return http::JsonResponse(200, uploads.Begin(*caller, *picking.folder, *picking.sizes));
          }
          if (verb == "end")
            return http::JsonResponse(200, {{"receipt_id", uploads.End(*caller, path[0])}});
          return http::JsonResponse(
              200, {{"is_there", uploads.SkipIfThere(*caller, path[0], PickedIn(query),
                                                     TextMember(ParseJson(body), "sha256"))}});
        });
      });
}

}  // namespace kept
