//go:build !linux

package device

func silenceDrivers() {}
