//go:build !linux

package keystore

func reachable() error { return nil }

func locked() bool { return false }
