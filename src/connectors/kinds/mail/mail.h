#pragma once

// Writing a mail, and reading the answer in a reply. Neither touches the network.

#include "connectors/messenger.h"

namespace kept::connectors {

bool IsMailAddress(std::string_view address);

std::string ComposeMail(const std::string& from, const Message& message);

// kNone for a mail that is not from `sender`, or that a machine wrote.
Reply ReadMailReply(std::string_view mail, const std::string& sender);

// What a person's own words say, above any quotation. Whatever could be read both ways is kUnclear.
Reply ReadAnswer(std::string_view text);

}  // namespace kept::connectors
