//go:build !linux

package onnx

// TrimHeap has nothing to do outside Linux.
func TrimHeap() {}
