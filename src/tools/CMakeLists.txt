kept_layer(tools USES kept_ledger kept_mcp)
