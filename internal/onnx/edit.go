package onnx

import (
	"encoding/binary"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// Node is an operator of a graph. One passed back unchanged keeps its attributes; a new one has none.
type Node struct {
	Domain, Op      string // Domain is set only in a new node
	Inputs, Outputs []string
	encoded         []byte
}

// Field numbers of onnx.proto.
const (
	modelGraph, graphNode, attributeGraph                    = 7, 1, 6
	nodeInput, nodeOutput, nodeOp, nodeAttribute, nodeDomain = 1, 2, 4, 5, 7
	graphInput, graphOutput, graphValueInfo                  = 11, 12, 13
	valueType, typeTensor, typeElement, tensorShape          = 2, 1, 1, 2
	graphConstant                                            = 5
	attributeName, valueName                                 = 1, 1
	tensorDimension, tensorElement, tensorName, tensorData   = 1, 2, 8, 9
)

const floatElement = 1

// Edited passes every node of a model through edit, and adds constants of floats for new nodes to use.
func Edited(model []byte, edit func(Node) []Node, constants map[string]Tensor) []byte {
	return replace(editNodes(model, edit), modelGraph, func(graph []byte) [][]byte {
		graph = slices.Clip(graph) // the model goes on behind it
		for name, t := range constants {
			graph = appendField(graph, graphConstant, t.encode(name))
		}
		return [][]byte{graph}
	})
}

func (t Tensor) encode(name string) []byte {
	out := appendNumber(appendField(nil, tensorName, []byte(name)), tensorElement, floatElement)
	for _, size := range t.Shape {
		out = appendNumber(out, tensorDimension, size)
	}
	data, _ := binary.Append(nil, binary.LittleEndian, t.Data) // floats always encode
	return appendField(out, tensorData, data)
}

// eachGraph passes a model's graph, and the branches of every If, through edit.
func eachGraph(model []byte, edit func(graph []byte) []byte) []byte {
	var visit func(graph []byte) [][]byte
	visit = func(graph []byte) [][]byte {
		return [][]byte{edit(within(graph, visit, graphNode, nodeAttribute, attributeGraph))}
	}
	return replace(model, modelGraph, visit)
}

// editNodes passes every node through edit.
func editNodes(model []byte, edit func(Node) []Node) []byte {
	return eachGraph(model, func(graph []byte) []byte {
		return replace(graph, graphNode, func(encoded []byte) (nodes [][]byte) {
			for _, node := range edit(decodeNode(encoded)) {
				nodes = append(nodes, node.encode())
			}
			return nodes
		})
	})
}

// withoutShapes drops the shapes of an optimised model's tensors. Looking for buffers to share, the
// runtime compares each with every other as it loads, which is five sixths of the time for a voice.
func withoutShapes(model []byte) []byte {
	drop := func([]byte) [][]byte { return nil }
	return eachGraph(model, func(graph []byte) []byte {
		graph = within(graph, drop, graphInput, valueType, typeTensor, tensorShape)
		graph = within(graph, drop, graphOutput, valueType, typeTensor, tensorShape)
		return replace(graph, graphValueInfo, drop)
	})
}

// within is replace for a field of nested messages.
func within(message []byte, f func(value []byte) [][]byte, path ...protowire.Number) []byte {
	if len(path) == 1 {
		return replace(message, path[0], f)
	}
	return replace(message, path[0], func(inner []byte) [][]byte { return [][]byte{within(inner, f, path[1:]...)} })
}

// replace copies a message, putting f's results in place of each value of one field.
// What cannot be parsed is copied as it is, for the runtime to report.
func replace(message []byte, field protowire.Number, f func(value []byte) [][]byte) []byte {
	out := make([]byte, 0, len(message))
	for len(message) > 0 {
		number, kind, size := protowire.ConsumeField(message)
		if size < 0 {
			return append(out, message...)
		}
		if number == field && kind == protowire.BytesType {
			value, _ := protowire.ConsumeBytes(message[protowire.SizeTag(number):])
			for _, value := range f(value) {
				out = appendField(out, field, value)
			}
		} else {
			out = append(out, message[:size]...)
		}
		message = message[size:]
	}
	return out
}

func appendField(out []byte, field protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(out, field, protowire.BytesType), value)
}

func appendNumber(out []byte, field protowire.Number, value int64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(out, field, protowire.VarintType), uint64(value))
}

func decodeNode(encoded []byte) Node {
	names := func(field protowire.Number) (all []string) {
		for _, value := range values(encoded, field) {
			all = append(all, string(value))
		}
		return all
	}
	return Node{Op: text(encoded, nodeOp), Inputs: names(nodeInput), Outputs: names(nodeOutput), encoded: encoded}
}

func (n Node) encode() []byte {
	if n.encoded != nil {
		return n.encoded
	}
	out := appendField(appendField(nil, nodeOp, []byte(n.Op)), nodeDomain, []byte(n.Domain))
	for _, name := range n.Inputs {
		out = appendField(out, nodeInput, []byte(name))
	}
	for _, name := range n.Outputs {
		out = appendField(out, nodeOutput, []byte(name))
	}
	return out
}
