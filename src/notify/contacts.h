#pragma once

#include "connectors/messenger.h"
#include "core/changes.h"
#include "store/documents.h"

namespace kept {

// Someone whom Kept can write to. One who has a member's name is how that member is reached.
struct Contact {
  Field<std::string, "What the household calls them.", 1, 80> name;
  Field<connectors::Via, "How they are reached."> via;
  Field<std::string, "A mail address, ntfy topic, number or Home Assistant entity.", 1, 320>
      address;
  Defaulted<bool, "They have agreed to be asked for a pickup."> backup;
  Defaulted<int, "How soon they can be there.", 0, 600> minutes_away;
  Defaulted<double, "What their help costs.", 0, 100'000> cost;
  Defaulted<bool, "This reaches the whole household."> everyone;

  // The address as a preview or receipt may show it. An ntfy topic is a secret.
  std::string ShownAddress() const;
  // Changes when a message would go somewhere else.
  std::string Fingerprint() const;
};
BOOST_DESCRIBE_STRUCT(Contact, (), (name, via, address, backup, minutes_away, cost, everyone))

// Safe to share between threads.
class Contacts {
 public:
  Contacts(Database& database, OnChange on_change)
      : shelf_(database, "contacts"), on_change_(std::move(on_change)) {}

  std::vector<Contact> List(const std::string& household) const;
  // By name, in any case. Throws Error(kNotFound).
  Contact Get(const std::string& household, std::string_view name) const;
  // Throws Error(kInvalid), and then changes nothing.
  void Replace(const std::string& household, std::vector<Contact> contacts);

 private:
  Shelf shelf_;
  OnChange on_change_;
};

const Contact* FindContact(const std::vector<Contact>& contacts, std::string_view name);

// Opens the person's own phone with the text ready to send.
std::string SmsLink(std::string_view number, std::string_view text);

}  // namespace kept
