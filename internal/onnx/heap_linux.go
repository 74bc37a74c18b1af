package onnx

// #include <malloc.h>
import "C"

// TrimHeap gives back what the runtime has freed, which glibc would keep.
func TrimHeap() { C.malloc_trim(0) }
