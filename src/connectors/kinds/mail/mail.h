#pragma once

// Writing a mail, and reading the answer in a reply. Neither touches the network.

#include "connectors/messenger.h"

namespace kept::connectors {

bool IsMailAddress(std::string_view address);

std::string ComposeMail(const std::string& from, const Message& message);

// kNone for a mail that a machine wrote. One from another address than the question's is kUnclear,
// so that the adults see it and nothing rests on it.
Answered ReadMailReply(std::string_view mail, const Message& question);

// Without quotations, footers and a signature, but with whatever was written below those.
std::string OwnWords(std::string_view text);

}  // namespace kept::connectors
