#include "app/routes/routes.h"

namespace kept {
namespace {

struct RecoveryForm : chores::OffSite {
  Defaulted<std::string, "The recovery phrase.", 0, 1000> phrase;
};
BOOST_DESCRIBE_STRUCT(RecoveryForm, (chores::OffSite), (phrase))

// Where desktops mount a disk, and whatever was granted when Kept was started.
Json CopiesAtHand(const Folders& folders) {
  std::vector<chores::HouseholdCopy> found;
  Texts places = {"/media", "/run/media", "/mnt"};
  for (const Folder& folder : folders.List(std::string(kHomeHousehold)))
    places.push_back(folder.path);
  for (const std::string& place : places) {
    for (const chores::HouseholdCopy& copy :
         chores::FindHouseholdCopies(place, place.ends_with("/media") ? 4 : 2)) {
      if (std::ranges::count(found, copy.path, &chores::HouseholdCopy::path) == 0)
        found.push_back(copy);
    }
  }
  return ToJson(found);
}

}  // namespace

void AddRecoveryRoute(http::Router& router, http::Deferred& deferred, Recovering& recovering) {
  router.Add(
      "/api/recover",
      [&](const http::Request& request, const std::optional<Caller>& caller) -> http::Admission {
        if (auto refusal = http::RefusalWithout(Scope::kAdmin, caller)) return std::move(*refusal);
        return deferred.WithJson([&recovering, caller,
                                  posts = request.method == "POST"](const Json& body) {
          const bool is_possible =
              caller->household == kHomeHousehold && IsUnused(*recovering.database.Read());
          if (!posts)
            return http::JsonResponse(
                200, {{"possible", is_possible},
                      {"found", is_possible ? CopiesAtHand(recovering.folders) : Json::array()}});
          const std::unique_lock lock(recovering.mutex, std::try_to_lock);
          if (!lock || recovering.ready)
            throw Error(Fault::kBusy, "A household is being restored already.");
          if (!is_possible)
            throw Error(Fault::kConflict,
                        "This Kept already has a household. Restore into a new data folder.");
          const auto form = FromJson<RecoveryForm>(body);
          auto replacement = std::make_unique<Replacement>(recovering.folders.data_folder());
          const Json result =
              PrepareRecovery(*replacement, {form, *form.phrase}, {recovering.restart.get_token()});
          recovering.ready = std::move(replacement);
          recovering.restart.request_stop();
          return http::JsonResponse(200, result);
        });
      });
}

}  // namespace kept
