#include "app/routes/routes.h"
#include "recovery/answers.h"

namespace kept {
namespace {

constexpr std::string_view kPrefix = "/answer/";
constexpr const char* kForm = R"(<form method="post" class="cluster">
<button class="button button-primary" name="answer" value="yes">I'll do it</button>
<button class="button button-plain" name="answer" value="no">I can't</button></form>)";

http::Response PageOf(const std::optional<recovery::Question>& question) {
  if (!question)
    return http::PageResponse(404, "This link has expired",
                              "<p>Please ask the family directly.</p>");
  return http::PageResponse(
      200, question->is_open ? "Can you help?" : "Thank you",
      fmt::format("<p>{}</p>{}", http::EscapeHtml(question->text), question->is_open ? kForm : ""));
}

}  // namespace

void AddAnswerRoute(http::Router& router, http::Deferred& deferred, recovery::Desk& desk) {
  router.Add(std::string(kPrefix), [&](const http::Request& request, const std::optional<Caller>&) {
    return deferred.WithText(kKiB, [&desk, request](const std::string& body) {
      // A link preview fetches the page, and only a press of a button posts.
      std::optional<bool> agrees;
      if (request.method == "POST" && (body == "answer=yes" || body == "answer=no"))
        agrees = body == "answer=yes";
      return PageOf(recovery::FollowLink(desk, request.path.substr(kPrefix.size()), agrees));
    });
  });
}

}  // namespace kept
