#include "connectors/kinds/mail/mail.h"

#include <gmime/gmime.h>

#include <algorithm>
#include <cctype>

#include "core/error.h"
#include "core/text.h"
#include "language/words.h"

namespace kept::connectors {
namespace {

constexpr std::size_t kMaxShownBytes = 300;

template <class T>
auto Owned(T* object) {
  return std::unique_ptr<T, decltype(&g_object_unref)>(object, g_object_unref);
}

std::string Taken(char* text) {
  const std::unique_ptr<char, decltype(&g_free)> owned(text, g_free);
  return text == nullptr ? "" : text;
}

void StartGMime() { [[maybe_unused]] static const bool kStarted = (g_mime_init(), true); }

std::string HeaderOf(GMimeMessage* mail, const char* name) {
  const char* value = g_mime_object_get_header(GMIME_OBJECT(mail), name);
  return FoldCase(Trim(value == nullptr ? "" : value));
}

// Their name and address; both empty unless there is just one.
std::pair<std::string, std::string> SenderOf(GMimeMessage* mail) {
  InternetAddressList* senders = g_mime_message_get_from(mail);
  if (internet_address_list_length(senders) != 1) return {};
  InternetAddress* address = internet_address_list_get_address(senders, 0);
  if (!INTERNET_ADDRESS_IS_MAILBOX(address)) return {};
  const char* name = internet_address_get_name(address);
  return {name == nullptr ? "" : name,
          internet_address_mailbox_get_addr(INTERNET_ADDRESS_MAILBOX(address))};
}

// "Ros+home@family.example" is ros@family.example's.
std::string MailboxOf(const std::string& address) {
  std::string mailbox = FoldCase(address);
  const std::size_t at = mailbox.rfind('@');
  if (const std::size_t tag = mailbox.find('+'); tag < at && at != mailbox.npos)
    mailbox.erase(tag, at - tag);
  return mailbox;
}

bool IsAutomatic(GMimeMessage* mail) {
  const std::string submitted = HeaderOf(mail, "Auto-Submitted");
  const std::string subject = HeaderOf(mail, "Subject");
  return (!submitted.empty() && submitted != "no") || !HeaderOf(mail, "X-Autoreply").empty() ||
         !HeaderOf(mail, "X-Autorespond").empty() || HeaderOf(mail, "Return-Path") == "<>" ||
         Words(HeaderOf(mail, "Precedence")).HasAny({"auto reply", "bulk", "junk"}) ||
         Words(subject.substr(0, subject.find(':')))
             .HasAny({"automatic reply", "auto reply", "autoreply", "auto", "out of office",
                      "out of the office"});
}

// Enough of HTML to find what was typed: a quotation is a line with ">", and blocks break lines.
std::string WithoutMarkup(const std::string& html) {
  std::string text;
  int quoted = 0;
  const std::size_t body = html.find("<body");
  for (std::size_t at = body == html.npos ? 0 : body; at < html.size(); ++at) {
    if (html[at] != '<') {
      if (quoted == 0) text += html[at] == '\n' || html[at] == '\r' ? ' ' : html[at];
      continue;
    }
    const std::size_t end = std::min(html.find('>', at), html.size());
    const Words tag(html.substr(at, std::min<std::size_t>(end - at, 12)));
    if (tag.Has("blockquote")) {
      quoted = std::max(0, quoted + (html.compare(at, 2, "</") == 0 ? -1 : 1));
      text += "\n>\n";
    }
    if (tag.HasAny({"br", "div", "p"})) text += '\n';
    at = end;
  }
  for (const auto& [entity, plain] :
       {std::pair{"&#39;", "'"}, {"&rsquo;", "'"}, {"&nbsp;", " "}, {"&lt;", "<"}, {"&gt;", ">"}}) {
    for (auto at = text.find(entity); at != text.npos; at = text.find(entity, at))
      text.replace(at, std::string_view(entity).size(), plain);
  }
  return text;
}

std::string TextOf(GMimeMessage* mail) {
  struct Texts {
    std::string plain;
    std::string html;
  } texts;
  g_mime_message_foreach(
      mail,
      [](GMimeObject* /*parent*/, GMimeObject* part, void* context) {
        if (!GMIME_IS_TEXT_PART(part) || g_mime_part_is_attachment(GMIME_PART(part)) != 0) return;
        const bool is_html =
            g_mime_content_type_is_type(g_mime_object_get_content_type(part), "text", "html") != 0;
        std::string& text =
            is_html ? static_cast<Texts*>(context)->html : static_cast<Texts*>(context)->plain;
        if (text.empty()) text = Taken(g_mime_text_part_get_text(GMIME_TEXT_PART(part)));
      },
      &texts);
  return texts.plain.empty() ? WithoutMarkup(texts.html) : texts.plain;
}

}  // namespace

bool IsMailAddress(std::string_view address) {
  const bool plain = std::ranges::none_of(address, [](unsigned char c) {
    return c <= ' ' ||
           std::string_view("<>(),;:\"\\\x7F").find(static_cast<char>(c)) != std::string_view::npos;
  });
  return plain && std::ranges::count(address, '@') == 1 && !address.starts_with('@') &&
         !address.ends_with('@');
}

std::string ComposeMail(const std::string& from, const Message& message) {
  StartGMime();
  const auto mail = Owned(g_mime_message_new(FALSE));
  g_mime_message_add_mailbox(mail.get(), GMIME_ADDRESS_TYPE_FROM, nullptr, from.c_str());
  g_mime_message_add_mailbox(mail.get(), GMIME_ADDRESS_TYPE_TO, nullptr, message.address.c_str());
  std::string subject = message.subject;
  std::ranges::replace_if(
      subject, [](unsigned char c) { return std::iscntrl(c) != 0; }, ' ');
  g_mime_message_set_subject(mail.get(), subject.c_str(), "utf-8");
  // A reply whose subject was changed still names this.
  const std::string code = message.reply_code.empty() ? "" : "." + message.reply_code;
  g_mime_message_set_message_id(mail.get(),
                                (message.id + code + from.substr(from.find('@'))).c_str());
  const std::unique_ptr<GDateTime, decltype(&g_date_time_unref)> now(g_date_time_new_now_local(),
                                                                     g_date_time_unref);
  g_mime_message_set_date(mail.get(), now.get());
  // Asks the other side's server not to send an out-of-office reply.
  g_mime_object_set_header(GMIME_OBJECT(mail.get()), "Auto-Submitted", "auto-generated", nullptr);
  const auto body = Owned(g_mime_text_part_new_with_subtype("plain"));
  const std::string text = message.text + "\n";
  const auto stream = Owned(g_mime_stream_mem_new_with_buffer(text.data(), text.size()));
  const auto content =
      Owned(g_mime_data_wrapper_new_with_stream(stream.get(), GMIME_CONTENT_ENCODING_DEFAULT));
  g_mime_text_part_set_charset(body.get(), "utf-8");
  g_mime_part_set_content(GMIME_PART(body.get()), content.get());
  g_mime_message_set_mime_part(mail.get(), GMIME_OBJECT(body.get()));
  g_mime_object_encode(GMIME_OBJECT(mail.get()), GMIME_ENCODING_CONSTRAINT_7BIT);
  const std::unique_ptr<GMimeFormatOptions, decltype(&g_mime_format_options_free)> format(
      g_mime_format_options_new(), g_mime_format_options_free);
  g_mime_format_options_set_newline_format(format.get(), GMIME_NEWLINE_FORMAT_DOS);
  return Taken(g_mime_object_to_string(GMIME_OBJECT(mail.get()), format.get()));
}

Answered ReadMailReply(std::string_view mail, const Message& question) {
  StartGMime();
  const auto stream = Owned(g_mime_stream_mem_new_with_buffer(mail.data(), mail.size()));
  const auto parser = Owned(g_mime_parser_new_with_stream(stream.get()));
  const auto parsed = Owned(g_mime_parser_construct_message(parser.get(), nullptr));
  if (!parsed || IsAutomatic(parsed.get())) return {};
  const auto [name, address] = SenderOf(parsed.get());
  const std::string words = OwnWords(TextOf(parsed.get()));
  std::string shown = Shorten(words, kMaxShownBytes);
  std::ranges::replace(shown, '\n', ' ');
  if (MailboxOf(address) != MailboxOf(question.address))
    return {.reply = Reply::kUnclear, .words = shown, .is_from_another = true};
  language::Asked asked = question.asked;
  asked.words.push_back(name);
  const auto agrees = language::ReadReply(words, asked);
  return {.reply = !agrees ? Reply::kUnclear : *agrees ? Reply::kYes : Reply::kNo, .words = shown};
}

}  // namespace kept::connectors
