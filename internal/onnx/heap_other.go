//go:build !linux

package onnx

func trimHeap() {}
