#include "app/routes/routes.h"
#include "recovery/cover/answers.h"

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

void AddAnswerRoute(http::Router& router, http::Deferred& deferred, const Households& households,
                    recovery::Answers& answers) {
  router.Add(std::string(kPrefix), [&](const http::Request& request, const std::optional<Caller>&) {
    return deferred.WithText(kKiB, [&households, &answers, request](const std::string& body) {
      // A link preview fetches the page, and only a press of a button posts.
      std::optional<bool> agrees;
      if (request.method == "POST" && (body == "answer=yes" || body == "answer=no"))
        agrees = body == "answer=yes";
      for (const Charter& household : households.List()) {
        if (const auto question =
                answers.FollowLink(household.id, request.path.substr(kPrefix.size()), agrees))
          return PageOf(question);
      }
      return PageOf(std::nullopt);
    });
  });
}

}  // namespace kept
