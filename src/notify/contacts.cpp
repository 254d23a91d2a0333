#include "notify/contacts.h"

#include "connectors/mail.h"
#include "core/crypto.h"
#include "core/error.h"
#include "core/text.h"
#include "household/members.h"

namespace kept {
namespace {

using connectors::Via;

constexpr std::size_t kMaxContacts = 50;
constexpr std::string_view kLowerCaseAndDigits = "abcdefghijklmnopqrstuvwxyz0123456789";

bool HasOnly(std::string_view text, const std::string& allowed) {
  return !text.empty() && text.find_first_not_of(allowed) == text.npos;
}

std::string Dialled(std::string_view number) {
  std::string digits(number);
  std::erase_if(digits, [](char sign) { return sign != '+' && (sign < '0' || sign > '9'); });
  return digits;
}

void RequireAddress(const Contact& contact) {
  const std::string& address = *contact.address;
  const std::string letters(kLowerCaseAndDigits);
  const auto require = [&](bool holds, std::string_view what) {
    if (!holds) throw Error(Fault::kInvalid, "For {}, give {}.", *contact.name, what);
  };
  switch (*contact.via) {
    case Via::kEmail:
      return connectors::RequireMailAddress(address);
    case Via::kNtfy:
      return require(address.size() <= 64 && HasOnly(FoldCase(address), letters + "-_"),
                     "an ntfy topic: up to 64 letters, digits, - and _");
    case Via::kSms:
      return require(HasOnly(address, "0123456789+-(). ") && Dialled(address).size() >= 3,
                     "a phone number");
    case Via::kHomeAssistant:
      return require(HasOnly(address, letters + "._") && (address.starts_with("notify.") ||
                                                          address.starts_with("assist_satellite.")),
                     "a name that starts with notify. or assist_satellite.");
  }
}

}  // namespace

std::string Contact::ShownAddress() const {
  return *via == Via::kNtfy ? "their ntfy topic" : *address;
}

std::string Contact::Fingerprint() const {
  return Sha256Hex(fmt::format("{}\n{}\n{}", FoldCase(*name), NameOf(*via), *address))
      .substr(0, 24);
}

std::vector<Contact> Contacts::List(const std::string& household) const {
  const Json stored = shelf_.Get(household, "");
  return stored.is_null() ? std::vector<Contact>() : FromJson<std::vector<Contact>>(stored);
}

Contact Contacts::Get(const std::string& household, std::string_view name) const {
  const std::vector<Contact> all = List(household);
  if (const Contact* contact = FindContact(all, name)) return *contact;
  throw Error(Fault::kNotFound, "{} is not among the household's contacts.", Shorten(name, 80));
}

void Contacts::Replace(const std::string& household, std::vector<Contact> contacts) {
  if (contacts.size() > kMaxContacts)
    throw Error(Fault::kInvalid, "A household can have at most {} contacts.", kMaxContacts);
  for (Contact& contact : contacts) {
    contact.name = CleanName(*contact.name);
    contact.address = std::string(Trim(*contact.address));
    RequireAddress(contact);
    if (FindContact(contacts, *contact.name) != &contact)
      throw Error(Fault::kInvalid, "Two contacts are called {}.", *contact.name);
  }
  shelf_.Put(household, "", ToJson(contacts));
  on_change_(household, Topic::kRecovery);
}

const Contact* FindContact(const std::vector<Contact>& contacts, std::string_view name) {
  const std::string wanted = FoldCase(Trim(name));
  const auto found = std::ranges::find(
      contacts, wanted, [](const Contact& contact) { return FoldCase(*contact.name); });
  return found == contacts.end() ? nullptr : &*found;
}

std::string SmsLink(std::string_view number, std::string_view text) {
  return fmt::format("sms:{}?body={}", Dialled(number), EncodePercent(text));
}

}  // namespace kept
