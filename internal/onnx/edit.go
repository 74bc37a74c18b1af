package onnx

import "google.golang.org/protobuf/encoding/protowire"

// Node is an operator of a graph. One passed back unchanged keeps its attributes; a new one has none.
type Node struct {
	Domain, Op      string // set only in a new node
	Inputs, Outputs []string
	encoded         []byte
}

// Field numbers of onnx.proto.
const (
	modelGraph, graphNode, attributeGraph                    = 7, 1, 6
	nodeInput, nodeOutput, nodeOp, nodeAttribute, nodeDomain = 1, 2, 4, 5, 7
)

// editModel passes every node, those in the branches of an If too, through edit.
func editModel(model []byte, edit func(Node) []Node) []byte {
	var editGraph func(graph []byte) [][]byte
	editGraph = func(graph []byte) [][]byte {
		return [][]byte{replace(graph, graphNode, func(encoded []byte) (nodes [][]byte) {
			encoded = replace(encoded, nodeAttribute, func(attribute []byte) [][]byte {
				return [][]byte{replace(attribute, attributeGraph, editGraph)}
			})
			for _, node := range edit(decodeNode(encoded)) {
				nodes = append(nodes, node.encode())
			}
			return nodes
		})}
	}
	return replace(model, modelGraph, editGraph)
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

func decodeNode(encoded []byte) Node {
	names := func(field protowire.Number) (values []string) {
		replace(encoded, field, func(value []byte) [][]byte {
			values = append(values, string(value))
			return nil
		})
		return values
	}
	return Node{Inputs: names(nodeInput), Outputs: names(nodeOutput), encoded: encoded}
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
