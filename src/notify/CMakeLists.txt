kept_layer(notify SOURCES contacts.cpp notifier.cpp phones.cpp USES kept_connectors kept_ledger)
