//go:build !linux

package keystore

func reachable() error { return nil }
