kept_layer(ledger USES kept_household)
