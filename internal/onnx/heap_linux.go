package onnx

// #include <malloc.h>
import "C"

// trimHeap gives back what the runtime has freed, which glibc would keep.
func trimHeap() { C.malloc_trim(0) }
