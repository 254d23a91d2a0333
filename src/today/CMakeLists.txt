kept_layer(today USES kept_departure kept_recovery)
