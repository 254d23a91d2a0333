#pragma once

#include "tools/spine.h"

namespace kept {

struct ListArgs {
  Field<std::optional<int>, "How many; 20 by default.", 1, 1000> limit;
  Field<std::optional<std::string>, "A next_before, for older ones.", 1, 100> before;
  Defaulted<std::string, "Only those with all of these words.", 0, 200> search;
  Field<std::optional<Verdict>, "Only those with this verdict."> verdict;
};
BOOST_DESCRIBE_STRUCT(ListArgs, (), (limit, before, search, verdict))

struct ReceiptList {
  Field<std::vector<Receipt>, "Newest first. get_receipt adds each one's entries."> receipts;
  Field<std::optional<std::string>, "Present when there are older ones."> next_before;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(ReceiptList, (), (receipts, next_before, speech))

ReceiptList ListReceipts(Spine& spine, mcp::Call& call, const ListArgs& args);

struct Checks {
  Spine& spine;
  // What check_receipt does when it is given no id.
  std::function<Receipt(mcp::Call&, const std::optional<int>& wait_ms)> check_backups;
};

void AddReceiptTools(mcp::Catalog& catalog, Checks& checks);

}  // namespace kept
