#include "connectors/connector.h"
#include "core/text.h"

namespace kept::connectors {
namespace {

std::string Dialled(std::string_view number) {
  std::string digits(number);
  std::erase_if(digits, [](char sign) { return sign != '+' && (sign < '0' || sign > '9'); });
  return digits;
}

class OwnPhone final : public Messenger {
 public:
  Abilities abilities() const override { return {.carrier = "your own phone", .is_by_hand = true}; }
  std::string Send(const Message& /*message*/, const std::stop_token& /*stop*/) override {
    return {};
  }
};

}  // namespace

// It needs no account. Without a number, the phone asks whom the text is for.
Connector Sms() {
  return {.kind = "sms",
          .medium = Medium{
              .via = "sms",
              .title = "Text, from your own phone",
              .address = {.label = "Phone number", .optional = true},
              .keyboard = "tel",
              .expects = "a phone number",
              .accepts =
                  [](const std::string& number) {
                    return number.empty() ||
                           (number.find_first_not_of("0123456789+-(). ") == number.npos &&
                            Dialled(number).size() >= 3);
                  },
              .by_hand =
                  [](std::string_view number, std::string_view text) {
                    return fmt::format("sms:{}?body={}", Dialled(number), EncodePercent(text));
                  }},
          .messenger = [](const Link&) { return std::make_unique<OwnPhone>(); }};
}

}  // namespace kept::connectors
