kept_layer(notify USES kept_connectors kept_ledger)
