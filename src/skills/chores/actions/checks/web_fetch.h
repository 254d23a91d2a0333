#pragma once

#include "ledger/action_kind.h"

namespace kept::chores {

struct FetchedPage {
  std::string final_url;
  int status = 0;
  int redirects = 0;
  std::int64_t latency_ms = 0;
  std::string body;
};

// Throws Error(kInvalid) unless it is an http or https address with no password in it.
std::string NormalisedUrl(const std::string& url);

// One GET, within caps on size and time. Every connection is checked just
// before it is made, so neither a redirect nor a DNS answer leads to an address that is not
// public, unless that hop's host is listed. Throws Error(kFailed) and Stopped.
FetchedPage Fetch(const std::string& url, const std::vector<std::string>& listed_hosts,
                  bool follow_redirects, const Work& work);

}  // namespace kept::chores
