#pragma once

#include "tools/spine.h"

namespace kept {

struct ListArgs {
  Field<std::optional<int>, "How many; 20 by default.", 1, 1000> limit;
  Field<std::optional<std::string>, "A next_before, for older ones.", 1, 100> before;
};
BOOST_DESCRIBE_STRUCT(ListArgs, (), (limit, before))

struct ReceiptList {
  Field<std::vector<Receipt>, "Newest first. get_receipt adds each one's entries."> receipts;
  Field<std::optional<std::string>, "Present when there are older ones."> next_before;
  mcp::Speech speech;
};
BOOST_DESCRIBE_STRUCT(ReceiptList, (), (receipts, next_before, speech))

ReceiptList ListReceipts(Spine& spine, mcp::Call& call, const ListArgs& args);

// `checked_by_default` is the kind of action that check_receipt looks at when it is given no id.
struct Checks {
  Spine& spine;
  std::string checked_by_default;
};

void AddReceiptTools(mcp::Catalog& catalog, Checks& checks);

}  // namespace kept
