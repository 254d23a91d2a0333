kept_layer(ledger
  SOURCES action.cpp approval.cpp chain.cpp chain_audit.cpp envelope.cpp execution.cpp ledger.cpp
          manifests.cpp plan_store.cpp receipt.cpp receipt_export.cpp receipt_store.cpp
          receipts.cpp rules.cpp runner.cpp
  USES kept_household)
