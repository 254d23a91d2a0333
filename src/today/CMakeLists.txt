kept_layer(today USES kept_chores kept_departure kept_recovery)
