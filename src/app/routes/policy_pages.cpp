#include "app/routes/routes.h"

namespace kept {

void AddPolicyPages(http::Router& router) {
  router.Add("/privacy", [](const http::Request&, const std::optional<Caller>&) {
    return http::PageResponse(200, "Privacy",
                              "<p>This Kept is run by one household, on its own computer. Its data "
                              "stays there, and reaches only the services "
                              "that the household connects.</p><p>A linked assistant is given what "
                              "it asks for, within what an adult allowed. "
                              "The household can unlink it at any time.</p>");
  });
  router.Add("/terms", [](const http::Request&, const std::optional<Caller>&) {
    return http::PageResponse(200, "Terms of use",
                              "<p>This Kept is for the household that runs it. It comes with no "
                              "warranty, and is no alarm, medical or safety system.</p>");
  });
}

}  // namespace kept
